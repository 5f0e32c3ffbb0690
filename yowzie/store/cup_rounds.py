"""Runs the weekly cup: entering it, ending a round, pairing the next, and naming the champion.

An entrant is somebody with a seat at one of the cup's tables, so no list of them is kept.
"""

from collections.abc import Callable, Sequence
from datetime import date

from yowzie import dates
from yowzie.rules.game import Game
from yowzie.rules.rule_sets import RuleSet, rule_set
from yowzie.store import (
    cups,
    players,
    score_file,
    score_progress,
    seeds,
    stakes,
    table_making,
    tables,
)
from yowzie.store.boards import Named
from yowzie.store.cup import (
    ROUNDS,
    STAND_IN,
    contenders,
    day_after,
    paired,
    round_on,
    standings_of,
    takes_entries_on,
    week_of,
)
from yowzie.store.database import Database
from yowzie.store.names import Player
from yowzie.store.players import Login
from yowzie.store.table import Seat

TOO_LATE = "It is too late to join this week's cup. The next begins on Monday."

# Plays a game out as the stand-in does, and returns its score. The store knows no coach.
StandIn = Callable[[Game], int]

_WITH_AN_EMPTY_SEAT = """
    SELECT table_id FROM cup_duels WHERE week = ? AND round = ?
    AND NOT EXISTS (SELECT 1 FROM seats WHERE table_id = cup_duels.table_id AND seat = 1)
"""
_TO_JOIN = f"""{_WITH_AN_EMPTY_SEAT} AND EXISTS (
    SELECT 1 FROM seats JOIN players ON players.id = player
    WHERE table_id = cup_duels.table_id AND closed_at IS NULL AND NOT banned
)"""
_SEATED = """
    SELECT 1 FROM seats JOIN cup_duels USING (table_id) WHERE week = ? AND round = ? AND player = ?
"""


def enter(db: Database, login: Login, rules: RuleSet, stand_in: StandIn) -> None:
    """Give a player a seat in the round that is being played, unless they have one.

    A cup keeps the rules with which its first entrant came. Raises Refused.
    """
    me = players.register(db, login)
    advance(db, stand_in)
    today = dates.today()
    week, first = week_of(today), round_on(today)
    db.run(
        "INSERT OR IGNORE INTO cups VALUES (?, ?, ?, ?, ?, NULL, 0, 0)",
        *(week.toordinal(), rules.name, rules.bonus_at, first, _end_of(week, first)),
    )
    number = db.value("SELECT round FROM cups WHERE week = ? AND ends_at", week.toordinal())
    if db.value(_SEATED, week.toordinal(), number, me):
        return
    if number is None or not takes_entries_on(today):
        raise tables.Refused(TOO_LATE)
    if table_id := db.value(_TO_JOIN, week.toordinal(), number):
        table_making.fill_cup_seat(db, table_id, Seat(login.player))
    else:
        _make_duels(db, week, number, [[login.player]])
    score_progress.new_edition(db)


def advance(db: Database, stand_in: StandIn) -> None:
    """End each round whose time is up, and pair the one that is due or else name the champion.

    A round that went by with nobody calling has no duels, so it is lost by everybody.
    """
    now = dates.now().timestamp()
    for ordinal, ended in db.rows("SELECT week, round FROM cups WHERE ends_at <= ?", now):
        week = date.fromordinal(ordinal)
        _end_round(db, week, ended, stand_in)
        if due := next((n for n in range(ended + 1, ROUNDS + 1) if _end_of(week, n) > now), None):
            update = "UPDATE cups SET round = ?, ends_at = ? WHERE week = ?"
            db.run(update, due, _end_of(week, due), ordinal)
            _make_duels(db, week, due, _pairs(db, week))
        else:
            db.run("UPDATE cups SET round = ?, ends_at = NULL WHERE week = ?", ROUNDS, ordinal)
            _name_the_champion(db, week)
        score_progress.new_edition(db)


def recount(db: Database, player: Player) -> None:
    """Name the champions of a player's past cups again, after a removal of their games."""
    for week in cups.entered_by(db, player):
        if db.value("SELECT ends_at IS NULL FROM cups WHERE week = ?", week.toordinal()):
            _name_the_champion(db, week)


def draw_if_cut_short(db: Database, table_id: str) -> None:
    """Make a draw of a cup's duel closed by a rebuild or a restore while it had time left."""
    in_time = "SELECT 1 FROM cup_duels JOIN tables ON tables.id = table_id WHERE table_id = ?"
    if not db.value(f"{in_time} AND deadline > ?", table_id, dates.now().timestamp()):
        return
    seats = db.column("SELECT seat FROM seats WHERE table_id = ?", table_id)
    if any(cups.final_total(db, f"{table_id}-{seat}") is None for seat in seats):
        db.run("UPDATE cup_duels SET cut_short = TRUE WHERE table_id = ?", table_id)
        # Or the menu would tell of a win by default.
        db.run("UPDATE seats SET new_result = FALSE WHERE table_id = ?", table_id)


def _end_of(week: date, round_number: int) -> float:
    return dates.start_of(day_after(week, round_number)).timestamp()


def _end_round(db: Database, week: date, number: int, stand_in: StandIn) -> None:
    """Close the round's tables, seat the stand-in, and keep their scores."""
    empty = db.column(_WITH_AN_EMPTY_SEAT, week.toordinal(), number)
    for table_id, closed_at in db.rows(
        "SELECT table_id, closed_at FROM cup_duels JOIN tables ON tables.id = table_id"
        " WHERE week = ? AND round = ?",
        *(week.toordinal(), number),
    ):
        first, second = (cups.final_total(db, f"{table_id}-{seat}") for seat in (0, 1))
        if closed_at is None:  # while a seat is still empty, so that its result counts as new
            tables.close_if_due(db, table_id)
        if table_id in empty:
            table_making.fill_cup_seat(db, table_id, Seat(None, STAND_IN))
            second = stand_in(tables.load(db, table_id).start)
        update = "UPDATE cup_duels SET first_total = ?, second_total = ? WHERE table_id = ?"
        db.run(update, first, second, table_id)


def _pairs(db: Database, week: date) -> list[list[Player]]:
    """Who meets whom next. An odd player comes last, alone. The banned are left out."""
    banned = set(players.where(db, "banned"))
    entrants = [e for e in standings_of(cups.duels(db, week)) if e.who.player not in banned]
    # The empty seat is paired like a player in last place, so nobody gets the stand-in twice.
    ranked: list[Named | None] = [*(e.who for e in entrants), *[None] * (len(entrants) % 2)]
    met = {(e.who, p.rival.who) for e in entrants for p in e.pairings.values() if p.rival}
    pairs = paired(ranked, lambda one, other: (one, other) in met)
    return sorted(([who.player for who in pair if who] for pair in pairs), key=len, reverse=True)


def _make_duels(db: Database, week: date, number: int, pairs: Sequence[Sequence[Player]]) -> None:
    rules = rule_set(*db.row("SELECT rules, bonus_at FROM cups WHERE week = ?", week.toordinal()))
    ends_at = db.value("SELECT ends_at FROM cups WHERE week = ?", week.toordinal())
    for people in pairs:
        table_id = table_making.make_cup_duel(db, Game.new(seeds.fresh(), rules), ends_at, people)
        insert = "INSERT INTO cup_duels (week, round, table_id) VALUES (?, ?, ?)"
        db.run(insert, week.toordinal(), number, table_id)


def _name_the_champion(db: Database, week: date) -> None:
    """Store who has won. Brand-new names alone win no title: they may all be one person's."""
    score_file.take_in_all(db)
    standings, sunday = standings_of(cups.duels(db, week)), day_after(week, ROUNDS)
    played = contenders(standings)
    champion, points = None, 0.0
    if any(stakes.is_established(db, each.who.player, by=sunday) for each in played):
        champion, points = players.find(db, played[0].who.player), played[0].points
    update = "UPDATE cups SET champion = ?, points = ?, entrants = ? WHERE week = ?"
    db.run(update, champion, points, len(standings), week.toordinal())
