"""Makes tables: by invitation or for anybody, challenges, rematches and the cup's duels."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from yowzie import dates
from yowzie.rules.game import Game
from yowzie.store import players, stakes, tables
from yowzie.store.database import LISTS, Database
from yowzie.store.modes import DUEL, Stakes
from yowzie.store.names import Player
from yowzie.store.players import Login
from yowzie.store.records import new_id
from yowzie.store.table import MOST_SEATS, NEVER, RANDOM_DIGITS, SECRET_DIGITS, Seat, Table, id_from
from yowzie.store.table_status import invitations_of
from yowzie.store.tables import Refused, topic_of


def make(
    db: Database,
    maker: Login,
    start: Game,
    days: int,
    guests: Sequence[Seat],
    other_rules: bool = False,
) -> str:
    """Make a table and invite some players to it or, with none, anybody. Returns its id.

    `other_rules` says that the game's rules are not those of the site's ladder.
    """
    now, me = dates.now(), players.register(db, maker)
    seats = [Seat(maker.player)]
    for seat in guests:
        if guest := seat.player:
            # To invite somebody is to want to hear from them again.
            if guest.key in players.muted_by(db, maker.player):
                players.unmute(db, me, guest)
                tables.review_those_of(db, guest)
            if players.is_banned(db, guest) or maker.player.key in players.muted_by(db, guest):
                seat = seat._replace(declined=True)
            else:
                db.announce(invitations_of(guest))
        seats.append(seat)
    table_id = id_from(now) + new_id(RANDOM_DIGITS)
    table = Table(table_id, start, deadline_after(days), not guests, tuple(seats))
    if guests:
        people = [seat.player for seat in seats if seat.player]
        table = table._replace(people=len(people), stakes=stakes.of_a_table_for(db, people))
    _insert(db, table._replace(stakes=Stakes.OTHER_RULES) if other_rules else table)
    db.announce(LISTS)
    return table.id


def make_challenge(
    db: Database, maker: Login, start: Game, days: int, listed: bool, other_rules: bool = False
) -> str:
    """Make a duel whose other seat goes to the first who takes it. Returns its id."""
    players.register(db, maker)
    table_id = id_from(dates.now()) + new_id(RANDOM_DIGITS if listed else SECRET_DIGITS)
    its_stakes = Stakes.OTHER_RULES if other_rules else Stakes.UNDECIDED
    table = Table(table_id, start, deadline_after(days), True, (Seat(maker.player),))
    _insert(db, table._replace(people=DUEL, stakes=its_stakes, listed=listed))
    db.announce(LISTS)
    return table_id


def rematch_to_join(db: Database, table_id: str, player: Player) -> str | None:
    """The rematch that somebody has made of a table, if the player can still play there."""
    if (rematch := db.value("SELECT rematch FROM tables WHERE id = ?", table_id)) is None:
        return None
    table = tables.load(db, rematch)
    number = table.seat_of(player)
    may_play = number is not None and table.seats[number].to_play
    return table.id if may_play and not table.is_over(dates.now()) else None


def rematch(
    db: Database, login: Login, start: Game, days: int, table_id: str, other_rules: bool = False
) -> str:
    """Make a table for the same players, unless one of them just has. Returns its id."""
    if made := rematch_to_join(db, table_id, login.player):
        return made
    table = tables.load(db, table_id)
    mine = table.seat_of(login.player)
    others = [
        Seat(seat.player, seat.opponent)
        for number, seat in enumerate(table.seats)
        if number != mine and not seat.declined
    ]
    if not others and not table.for_anybody:  # with no guests, the new one would be for anybody
        raise Refused("Everyone has declined, so there is nobody for a rematch.")
    made = make(db, login, start, days, others, other_rules)
    db.run("UPDATE tables SET rematch = ? WHERE id = ?", made, table_id)
    return made


def make_cup_duel(db: Database, start: Game, ends_at: float, people: Sequence[Player]) -> str:
    """Make a duel of the cup, for two or for one whose rival is still to come. Returns its id."""
    table_id, deadline = (
        id_from(dates.now()) + new_id(RANDOM_DIGITS),
        datetime.fromtimestamp(ends_at, UTC),
    )
    seats = tuple(map(Seat, people))
    _insert(db, Table(table_id, start, deadline, False, seats, people=DUEL, stakes=Stakes.CUP))
    for player in people:
        db.announce(invitations_of(player))
    return table_id


def fill_cup_seat(db: Database, table_id: str, seat: Seat) -> None:
    """Give the empty seat of a cup's duel to a player, or to the computer."""
    add_seat(db, table_id, 1, seat)
    closed_at = "SELECT closed_at FROM tables WHERE id = ?1"  # the computer's comes after closing
    db.run(f"UPDATE seats SET closed_at = ({closed_at}) WHERE table_id = ?1", table_id)
    db.announce(topic_of(table_id))


def add(db: Database, table: Table) -> None:
    """Store a table of release 2.0 and its seats, without their games.

    That release rated every table. One that is still open stays rated only if it is a duel.
    """
    people = MOST_SEATS if table.for_anybody else sum(bool(seat.player) for seat in table.seats)
    rated = table.closed or people == DUEL
    _insert(db, table._replace(people=people, stakes=Stakes.RATED if rated else Stakes.NO_DUEL))


def add_seat(db: Database, table_id: str, number: int, seat: Seat) -> None:
    player = players.find_or_add(db, seat.player) if seat.player else None
    row = table_id, number, player, seat.opponent, seat.declined
    db.run("INSERT INTO seats VALUES (?, ?, ?, ?, ?, FALSE, NULL, FALSE)", *row)


def deadline_after(days: float) -> datetime:
    """The deadline so many days from now. With 0 there is none."""
    return dates.now().replace(microsecond=0) + timedelta(days) if days else NEVER


def _insert(db: Database, table: Table) -> None:
    rules = table.start.rules
    db.run(
        "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
        *(table.id, table.start.seed, rules.name, rules.bonus_at),
        *(table.deadline.timestamp(), table.for_anybody, table.people, table.stakes, table.listed),
    )
    for number, seat in enumerate(table.seats):
        add_seat(db, table.id, number, seat)
