"""A table's files: what happened at it, a line for each event, and a journal for each seat.

Events are added under the table's lock. A move takes only its player's own lock, so nobody ever
waits for a rival. Each change is a single write, after any entries in the lists that lead to it.
A death at any point therefore leaves a whole table, or an entry that leads nowhere.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from yowzie import dates
from yowzie.rules.game import Game
from yowzie.store import bans, files, friends, journal, jsonlines, players, table_lists
from yowzie.store.files import Stamp
from yowzie.store.folder import Folder, PlayerFiles, TableFiles
from yowzie.store.journal import SavedGame
from yowzie.store.jsonlines import Fault
from yowzie.store.modes import Mode
from yowzie.store.names import LONGEST_TALK, Player, tidy
from yowzie.store.records import (
    Damaged,
    Format,
    Record,
    StoreError,
    field,
    list_field,
    new_id,
    player_field,
    seed_field,
    text_field,
)
from yowzie.store.table import (
    MOST_SEATS,
    NEVER,
    RANDOM_DIGITS,
    TIME_DIGITS,
    Said,
    Seat,
    Table,
)
from yowzie.system.new_files import make_folder

FORMAT = Format()

# One seat may say so many lines in so many seconds, and a table keeps so many in all.
LINES_AT_ONCE, TALK_SECONDS = 3, 10
MOST_LINES = 300
_LARGEST_FILE = 256 * 1024
_MAKING_SECONDS = 3600


class Refused(StoreError):
    """The table does not allow that. The text is a sentence for the caller."""


class Unreadable(StoreError):
    def __init__(self) -> None:
        super().__init__("that table's files are damaged or gone")


def load(folder: Folder, table_id: str, known: Table | None = None) -> Table:
    """A table as it stands. `known` saves replaying the moves that it has already."""
    at = folder.table(table_id)
    try:
        table = parse(files.read(at.events, _LARGEST_FILE) or b"", table_id)
        for number, seat in enumerate(table.seats):
            if seat.player and (data := files.read(at.journal(number))) is not None:
                before = known.seats[number].saved if known and number < len(known.seats) else None
                saved = journal.parse(data, before)
                if saved.game.seed != table.start.seed:
                    raise Damaged("a journal of other dice")
                table = table.with_seat(number, seat._replace(saved=saved))
    except Damaged:
        raise Unreadable from None
    return table


def of(folder: Folder, player: Player) -> Iterator[Table]:
    """Those of a player's open and recent tables that can be read."""
    ids = table_lists.of(folder, player)
    for table_id in (*ids.current, *ids.done):
        with suppress(Unreadable):
            yield load(folder, table_id)


def game_ids(folder: Folder, player: Player) -> list[str]:
    """The ids of a player's games at those tables. One left unfinished is posted at the close."""
    games = (table.game_of(player) for table in of(folder, player))
    return [saved.id for saved in games if saved]


def stamps(folder: Folder, table: Table) -> list[Stamp]:
    """Something that changes whenever the table does."""
    at = folder.table(table.id)
    moving = (n for n, seat in enumerate(table.seats) if seat.to_play)
    return [Stamp.at(path) for path in (at.events, *map(at.journal, moving))]


def parse(data: bytes, table_id: str) -> Table:
    """A table's events, without its journals."""
    values = (value for line in data.split(b"\n") for value in jsonlines.on_line(line))
    records = [FORMAT.upgraded(value) for value in values if value is not Fault.TORN]
    if not records:
        raise Damaged("no table")
    header, *events = records
    table = Table(
        id=table_id,
        start=Game.new(seed_field(header, "seed"), journal.rules_in(header)),
        deadline=_moment(header, "deadline"),
        for_anybody=field(header, "for_anybody", bool),
        seats=tuple(map(_seat, list_field(header, "seats", dict))),
    )
    for event in events:
        table = _after(table, event)
    if not (0 < len(table.seats) <= MOST_SEATS and table.seats[0].player):
        raise Damaged("wrong seats")
    return table


def make(folder: Folder, maker: PlayerFiles, guests: Sequence[Seat], start: Game, days: int) -> str:
    """Make a table and invite some players to it or, with none, anybody. Returns its id."""
    with players.held(maker):  # so that a rename finds every table of theirs
        return _make(folder, maker, guests, start, days)


def _make(
    folder: Folder, maker: PlayerFiles, guests: Sequence[Seat], start: Game, days: int
) -> str:
    now = dates.now()
    table_id = f"{int(now.timestamp()):0{TIME_DIGITS}x}{new_id(RANDOM_DIGITS)}"  # sorts by age
    deadline = now + timedelta(days) if days else NEVER
    seats = [Seat(maker.player)]
    for seat in guests:
        declined = seat.player is not None and _never_hears(folder, seat.player, maker.player)
        seats.append(seat._replace(declined=declined))
    header = {
        "seed": start.seed.hex(),
        "rules": start.rules.name,
        "bonus_at": start.rules.bonus_at,
        "deadline": deadline.isoformat(timespec="seconds"),
        "for_anybody": not guests,
        "seats": [_seat_record(seat) for seat in seats],
    }
    at = folder.table(table_id)
    make_folder(at.path)
    for seat in seats:
        if seat.player and not seat.declined:
            table_lists.add(folder, seat.player, table_id)
    if not guests:
        table_lists.add(folder, None, table_id)
    files.replace(at.events, FORMAT.encode(header))
    table_lists.ring(folder)
    return table_id


def sit(folder: Folder, table_id: str, mine: PlayerFiles, number_today: int) -> None:
    """Begin a player's game at a table, taking a seat first if they have none."""
    with players.held(mine), _changing(folder, table_id) as (at, table):
        if table.game_of(mine.player):
            return  # in another call
        _refuse_if_over(table)
        number = table.seat_of(mine.player)
        if number is None:
            if not table.has_room:
                raise Refused("Somebody has just taken the last seat at that table.")
            number = len(table.seats)
            table_lists.add(folder, mine.player, table_id)
            _add(at, {"event": "join", **_seat_record(Seat(mine.player))})
        elif table.seats[number].declined:
            raise Refused("You have declined that table.")
        game_id = f"{table_id}-{number}"
        saved = SavedGame(game_id, Mode.TABLE, dates.today(), number_today, "", table.start).begun()
        files.replace(at.journal(number), saved.journal)


def decline(folder: Folder, table_id: str, mine: PlayerFiles) -> None:
    players.confirm(mine)
    with _changing(folder, table_id) as (at, table):
        number = table.seat_of(mine.player)
        if number is None or table.seats[number].saved:
            raise Refused("Only an invitation whose dice you have not seen can be declined.")
        if not (table.closed or table.seats[number].declined):
            _add(at, {"event": "decline", "seat": number})


def say(folder: Folder, table_id: str, mine: PlayerFiles, text: str) -> None:
    players.confirm(mine)
    if len(text := tidy(text)) > LONGEST_TALK:
        raise Refused(f"That was not sent: a line is {LONGEST_TALK} characters at most.")
    with _changing(folder, table_id) as (at, table):
        number, now = table.seat_of(mine.player), dates.now()
        ages = ((now - said.at).total_seconds() for said in table.talk if said.seat == number)
        if sum(0 <= age < TALK_SECONDS for age in ages) >= LINES_AT_ONCE:
            raise Refused("That was not sent: too fast. Wait a few seconds.")
        if len(table.talk) >= MOST_LINES:
            raise Refused(f"That was not sent: a table keeps {MOST_LINES} lines at most.")
        if number is not None:
            _add(at, {"event": "say", "seat": number, "text": text, "at": now.isoformat()})


def rename(folder: Folder, table_id: str, old: Player, new: Player) -> None:
    """Put a renamed player's seat in their new name."""
    with _changing(folder, table_id) as (at, table):
        for number, seat in enumerate(table.seats):
            if seat.player and seat.player.is_same(old) and seat.player != new:
                _add(at, {"event": "rename", "seat": number, **_seat_record(Seat(new))})


def close(folder: Folder, table_id: str) -> Table:
    """Close a table if it is due, and return it."""
    with _changing(folder, table_id) as (at, table):
        if table.closed or not table.is_due(dates.now()):
            return table
        _add(at, {"event": "close"})
        return table._replace(closed=True)


def was_never_made(folder: Folder, table_id: str) -> bool:
    """Whether a list's entry leads nowhere, and has done for too long to be one in the making."""
    age = dates.now().timestamp() - int(table_id[:TIME_DIGITS], 16)
    return age > _MAKING_SECONDS and not folder.table(table_id).events.exists()


def every_id(folder: Folder) -> list[str]:
    names = os.listdir(folder.tables) if folder.tables.is_dir() else []
    return sorted(name for name in names if folder.table(name).events.exists())


@contextmanager
def _changing(folder: Folder, table_id: str) -> Iterator[tuple[TableFiles, Table]]:
    at = folder.table(table_id)
    if not at.events.exists():
        raise Unreadable
    with files.locked(at.lock):
        yield at, load(folder, table_id)


def _never_hears(folder: Folder, invited: Player, maker: Player) -> bool:
    return bans.is_banned(folder, invited) or maker.key in friends.load(folder.of(invited)).muted


def _refuse_if_over(table: Table) -> None:
    if table.closed or dates.now() >= table.deadline:
        raise Refused("That table has closed.")


def _add(at: TableFiles, event: Record) -> None:
    files.append_line(at.events, FORMAT.encode(event))


def _after(table: Table, event: Record) -> Table:
    kind = field(event, "event", str)
    if kind == "join":
        return table._replace(seats=(*table.seats, _seat(event)))
    if kind == "close":
        return table._replace(closed=True)
    number = field(event, "seat", int)
    if not 0 <= number < len(table.seats):
        raise Damaged("no such seat")
    if kind == "decline":
        return table.with_seat(number, table.seats[number]._replace(declined=True))
    if kind == "rename":
        return table.with_seat(number, table.seats[number]._replace(player=_seat(event).player))
    said = Said(number, text_field(event, "text", tidy)[:LONGEST_TALK], _moment(event, "at"))
    return table._replace(talk=(*table.talk, said))


def _seat(record: Record) -> Seat:
    if "opponent" in record:
        return Seat(None, field(record, "opponent", str))
    player = player_field(record)
    return Seat(player, declined=record.get("declined") is True)


def _seat_record(seat: Seat) -> Record:
    if seat.player is None:
        return {"opponent": seat.opponent}
    declined = {"declined": True} if seat.declined else {}
    return {"via": seat.player.realm, "name": seat.player.name, **declined}


def _moment(record: Record, key: str) -> datetime:
    moment = text_field(record, key, datetime.fromisoformat)
    if moment.tzinfo is None:
        raise Damaged(f"wrong {key}")
    return moment
