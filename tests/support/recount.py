"""The boards counted the slow and obvious way, from the scores, removals and renames alone."""

import json
import unicodedata
from contextlib import closing, suppress
from datetime import date, datetime, timedelta
from math import fsum

from yowzie.store.database import Database


def _records(path):
    for line in path.read_bytes().splitlines() if path.exists() else []:
        with suppress(ValueError):
            yield json.loads(line)


def _who(name, realm):
    return unicodedata.normalize("NFKC", name).casefold(), realm


def _amendments(folder):
    """Each player's spelling, the removed ids, and the player of each uid and renamed game."""
    with closing(Database(folder, folder.database)) as db:
        db.wait_when_busy()
        everyone = db.rows("SELECT uid, name, realm FROM players")
        renamed = db.rows("SELECT o.id, name, realm FROM owners o JOIN players p ON player = p.id")
        removed = set(db.column("SELECT id FROM removed"))
    names = {_who(name, realm): name for _, name, realm in everyone}
    return names, removed, {key: _who(name, realm) for key, name, realm in everyone + renamed}


def recount(folder, today, me, ranked=("solo", "daily", "versus")):
    """The rows of each board as `me` sees it, the headline, and the results of their matches."""
    names, seen, owners = _amendments(folder)
    games, me = [], _who(me.name, me.realm)
    for game in _records(folder.scores):
        if game["id"] not in seen:
            seen.add(game["id"])
            owner = owners.get(game["id"]) or owners.get(game.get("player"))
            game["who"] = owner or _who(game["name"], game["via"])
            ended = datetime.fromisoformat(game["ended"]).astimezone().date()
            game["on"] = date.fromisoformat(game["day"]) if game["mode"] == "daily" else ended
            games += [] if game["practice"] else [game]

    lasting = [game for game in games if game["v"] < 3 or game["mode"] in ("solo", "versus")]
    contest = [game for game in lasting if game["mode"] in ranked]

    def of(who, some=games):
        return [game for game in some if game["who"] == who]

    def best_first(some):
        bests = {}
        for game in sorted(some, key=lambda game: -game["total"]):
            bests.setdefault(game["who"], game)
        return list(bests.values())

    def shown(rows, shared=False):
        rows = list(rows)
        return [
            (
                1 + sum(row[1] > figures[0] for row in rows) if shared else rank,
                names[who],
                who[1],
                *figures,
            )
            for rank, (who, *figures) in enumerate(rows, 1)
            if rank <= 10 or who == me
        ]

    def by_best(some):
        for best in best_first(some):
            totals = [game["total"] for game in of(best["who"], some)]
            yield best["who"], best["total"], best["on"], len(totals), sum(totals) / len(totals)

    def tries(day):
        daily = [game for game in games if game["mode"] == "daily" and game["on"] == day]
        return [game for game in daily if game is of(game["who"], daily)[0]]

    def streak(who, day):
        return 1 + streak(who, day - timedelta(1)) if of(who, tries(day)) else 0

    def in_month(first):
        return [
            game for game in contest if game["on"].replace(day=1) == first and not game.get("late")
        ]

    losses = {who: [game["lost"] for game in of(who, lasting)][-10:] for who in sorted(names)}
    skill = [(who, fsum(last) / len(last), len(last)) for who, last in losses.items() if last[4:]]
    months = sorted(
        {game["on"].replace(day=1) for game in contest if not game.get("late")}, reverse=True
    )
    champions = [best_first(in_month(first))[0] for first in months if first < today.replace(day=1)]
    record, lost_in = None, None
    for game in contest:
        if record is None or game["total"] > record["total"]:
            lost_in = game["id"] if record and record["who"] == me else lost_in
            lost_in = None if game["who"] == me else lost_in
            record = game
    yesterday = best_first(tries(today - timedelta(1)))
    winner = [game for game in yesterday if game["total"] == yesterday[0]["total"]]
    matches = {}
    for game in of(me):
        if game["mode"] == "versus":
            lead = game["total"] - game["opponent_total"]
            matches.setdefault(game["opponent"], [0, 0, 0])[(lead <= 0) + (lead == 0)] += 1
    return {
        "month": shown(by_best(in_month(today.replace(day=1)))),
        "all_time": shown(by_best(contest)),
        "daily": shown(
            (
                (game["who"], game["total"], streak(game["who"], today))
                for game in best_first(tries(today))
            ),
            shared=True,
        ),
        "skill": shown(sorted(skill, key=lambda row: row[1])),
        "champions": [(1, names[g["who"]], g["who"][1], g["total"], g["on"]) for g in champions],
        "headline": (
            record and record["total"],
            max((game["total"] for game in of(me, contest)), default=None),
            lost_in,
            winner[0]["total"] if of(me, winner) else None,
            bool(of(me, tries(today))),
        ),
        "matches": {opponent: tuple(results) for opponent, results in matches.items()},
    }


_FIGURES = {
    "month": ("best", "day", "games", "average"),
    "all_time": ("best", "day", "games", "average"),
    "daily": ("best", "streak"),
    "skill": ("lost", "games"),
    "champions": ("best", "day"),
}


def as_recounted(boards):
    """The store's answers, in the same form."""
    record, *headline = boards.headline()[:5]
    return {
        **{
            board.kind: [
                tuple(getattr(e, name) for name in ("rank", "name", "realm", *_FIGURES[board.kind]))
                for e in board.entries
                if not e.unfinished
            ]
            for board in boards.every_board()
            if board.kind in _FIGURES  # tests/e2e/tables recounts the ladder
        },
        "headline": (record and record.best, *headline),
        "matches": boards.matches(),
    }
