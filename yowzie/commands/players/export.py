"""yowzie players games --json: what is kept about one player, fit to be handed to them.

It has no hash of a credential, and no seed of dice that anybody can still play.
"""

import json
from datetime import UTC, datetime

from yowzie import dates
from yowzie.coach import review, values
from yowzie.rules.card import Card
from yowzie.store import (
    credentials,
    cups,
    parties,
    players,
    puzzles,
    renaming,
    score_file,
    slips,
    talk,
    visits,
)
from yowzie.store.database import Database
from yowzie.store.errors import Damaged
from yowzie.store.modes import Mode
from yowzie.store.names import Player
from yowzie.store.records import Record, rules_in
from yowzie.store.results.roster import Posted


def data_of(db: Database, player: Player, posted: list[Posted]) -> Record:
    number = players.find(db, player)
    stored, banned = db.row("SELECT settings, banned FROM players WHERE id = ?", number)
    settings = json.loads(players.Profile.from_json(stored or "{}").as_json())
    del settings["heard"]  # which is no choice of theirs
    muted = players.where(db, "id IN (SELECT muted FROM mutes WHERE player = ?)", number)
    calls = visits.of_player(db, player)
    return {
        **_named(player),
        "former_names": [_named(old) for old, new in renaming.past(db) if new.is_same(player)],
        "banned": bool(banned),
        "has_password": players.password_of(db, player) is not None,
        "settings": settings,
        "devices": [
            {"kind": each.kind, "label": each.label, "seen": _moment(each.seen)}
            for each in credentials.devices_of(db, player)
        ],
        "addresses": sorted({origin.address for _, origin, _ in calls if origin.address}),
        "calls": [{"day": str(day), **origin._asdict(), "calls": n} for day, origin, n in calls],
        "muted": [_named(each) for each in muted],
        "talk": [
            {"at": _moment(each.at.timestamp()), "table": each.table, "text": each.text}
            for each in talk.latest(db, player)
        ],
        "pass_and_play": parties.exported(db, number),
        "puzzles": puzzles.exported(db, number),
        "slips": slips.exported(db, number),
        "games": [_finished(db, game) for game in posted],
        "cups": cups.exported(db, player),
        "unfinished": [
            dict(zip(("id", "mode", "rules", "moves"), row, strict=True))
            for row in db.rows(
                "SELECT id, mode, rules, moves FROM saved_games WHERE player = ? AND NOT posted",
                number,
            )
        ],
    }


def luck_in(line: Record) -> float | None:
    """The luck that the game's review shows, or None if it was given up or its rules are lost."""
    if line["v"] > 1 and line.get("conceded") is True:
        return None
    try:
        expected = values.card_to_come(Card(rules_in(line)))
    except Damaged:
        return None
    return review.rounded_luck(line["total"], expected, round(line["lost"], 1))


def _finished(db: Database, game: Posted) -> Record:
    line = score_file.line_of(db, game.id)
    if game.mode == Mode.DAILY:
        in_play = not dates.has_closed(game.day, dates.today())
    else:
        is_open = "SELECT closed_at IS NULL FROM tables WHERE id = ?"
        in_play = game.mode == Mode.TABLE and db.value(is_open, line["table"])
    more = {"day": str(game.day), "luck": luck_in(line), "removed": bool(game.removed)}
    return {**line, **more, "seed": None if in_play else line.get("seed")}


def _named(player: Player) -> Record:
    return {"name": player.name, "via": player.realm}


def _moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"
