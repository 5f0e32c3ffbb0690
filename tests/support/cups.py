"""Weekly cups on a moved calendar, played through the store, and counted again from scratch."""

import sys
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction

from yowzie import dates
from yowzie.coach.opponents import OPPONENTS
from yowzie.game import cup
from yowzie.rules.boxes import BOXES
from yowzie.rules.rule_sets import rule_set
from yowzie.store import table_seats, tables
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login

MONDAY = date(2027, 3, 1)
MON, TUE, WED, THU, FRI, SAT, SUN = range(7)
CLASSIC = rule_set("classic", 63)


class Calendar:
    """The date and time, for this process and for those that a site starts."""

    def __init__(self, site, monkeypatch):
        self._file = site.path / "now"
        site.program = [sys.executable, "-m", "tests.support.dated", self._file]
        site.configure(time_zone="UTC")
        self.go_to(MON)
        monkeypatch.setattr(dates, "now", lambda: self.now)

    def go_to(self, day, hours=12):
        midnight = datetime(*MONDAY.timetuple()[:3], tzinfo=UTC)
        self.now = midnight + timedelta(day, hours=hours)
        draft = self._file.with_suffix(".new")
        draft.write_text(self.now.isoformat())
        draft.replace(self._file)


def named(name):
    return Player(Realm.BBS, name)


def enter(db, *names):
    for name in names:
        cup.enter(db, Login(named(name)), CLASSIC)


def table_of(db, name):
    """The id of a player's latest table in a cup."""
    return db.value(
        "SELECT table_id FROM cup_duels JOIN seats USING (table_id)"
        " JOIN players ON players.id = player WHERE name = ? ORDER BY cup_duels.id DESC",
        name,
    )


def play(db, name, boxes=BOXES):
    """Score the opening throws of a player's latest cup game in these boxes. Returns the total."""
    table_id, login = table_of(db, name), Login(named(name))
    table_seats.sit(db, table_id, login, 1)
    old = new = tables.load(db, table_id).game_of(login.player)
    for box in boxes:
        new = new.after(box)
    tables.move(db, table_id, login, old, new)
    return new.game.card.total


def seating(db):
    """By round, the names at each of its tables, with None for the computer."""
    rounds = defaultdict(list)
    for number, table_id in db.rows("SELECT round, table_id FROM cup_duels ORDER BY id"):
        seats = tables.load(db, table_id).seats
        rounds[number].append([seat.player and seat.player.name for seat in seats])
    return dict(rounds)


def recount(db):
    """The standings and the champion of a site's only cup, from nothing but its tables' moves."""
    points, sums = defaultdict(Fraction), defaultdict(int)
    rivals, played = defaultdict(list), set()
    for table_id in db.column("SELECT table_id FROM cup_duels ORDER BY id"):
        table, scores = tables.load(db, table_id), {}
        for seat in table.seats:
            if seat.player is None:
                scores[None] = list(OPPONENTS["shark"].play_out(table.start))[-1].card.total
            else:
                scores[seat.player.name] = seat.saved.game.card.total if seat.finished else -1
        one, other = scores
        for name, rival in (one, other), (other, one):
            if name:
                mine, theirs = scores[name], scores[rival]
                points[name] += Fraction((mine > theirs) + (mine >= max(theirs, 0)), 2)
                sums[name] += max(mine, 0)
                rivals[name] += [rival] if rival else []
                played |= {name} if mine >= 0 else set()
    rows = [(n, points[n], sum(points[rival] for rival in rivals[n]), sums[n]) for n in points]
    rows.sort(key=lambda row: row[1:], reverse=True)
    champion = next(row[0] for row in rows if row[0] in played) if len(played) > 1 else None
    return sorted(rows, key=lambda row: row[0] != champion), champion
