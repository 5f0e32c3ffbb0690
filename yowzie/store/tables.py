"""Tables: making them, sitting, declining, talking, and closing them when they are due."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from yowzie import dates
from yowzie.rules.game import Game
from yowzie.rules.rule_sets import rule_set
from yowzie.store import players, saved_games, score_file, stakes
from yowzie.store.database import LISTS, Database
from yowzie.store.errors import StoreError
from yowzie.store.modes import Mode
from yowzie.store.names import LONGEST_TALK, Player, Realm, tidy_talk
from yowzie.store.players import Login
from yowzie.store.records import Record, new_id
from yowzie.store.saved_games import SavedGame
from yowzie.store.table import (
    DUEL,
    MOST_SEATS,
    NEVER,
    RANDOM_DIGITS,
    SECRET_DIGITS,
    Said,
    Seat,
    Stakes,
    Table,
    id_from,
    made_at,
)

# One seat may say so many lines in so many seconds, and a table keeps so many in all.
LINES_AT_ONCE, TALK_SECONDS = 3, 10
MOST_LINES = 300
# A table that is first found this long after its deadline may be the victim of a wrong clock.
LONG_OVERDUE = timedelta(days=180)
# A rated duel with no deadline gets this one once both have begun, or the loser could just stop.
TIME_TO_FINISH = timedelta(days=7)
NO_SEAT = "You no longer have a seat at that table."
_SET_BY_THE_CUP = "A game in the cup cannot be called off. If it is not played, it is lost."
SETTLED_AT_ONCE = 50
_EPOCH = datetime.fromtimestamp(0, UTC)  # on Windows, `fromtimestamp` cannot reach NEVER
_NEW_RESULT = "UPDATE seats SET new_result = TRUE WHERE table_id = ?1"


class Refused(StoreError):
    """The table does not allow that. The text is a sentence for the caller."""


class NoSuchTable(StoreError):
    def __init__(self) -> None:
        super().__init__("that table is gone")


class Closed(StoreError):
    def __init__(self) -> None:
        super().__init__("the table has closed")


class Unposted(NamedTuple):
    """A game at a table whose line is still to be added to the score file."""

    table_id: str
    saved: SavedGame


def topic_of(table_id: str) -> str:
    """The topic of everything that happens at a table."""
    return f"table {table_id}"


def invitations_of(player: Player) -> str:
    """The topic of an invitation that a player gets or loses."""
    return f"invited {player.key}"


def taken_away(table_id: str, guest: str) -> str:
    """SQL for whether a table's offer of a seat to somebody is void. The arguments are SQL too.

    It is if its maker is banned, if their game there is removed, or if the guest has muted them.
    Nothing is stored, so this holds for tables of any age, and ends when its cause does.
    A seat at a cup's duel is nobody's offer, so it is never void.
    """
    return f"""EXISTS (
        SELECT 1 FROM seats AS first JOIN players AS maker ON maker.id = first.player
        WHERE first.table_id = {table_id} AND first.seat = 0 AND (
            maker.banned OR first.table_id || '-0' IN removed
            OR EXISTS (SELECT 1 FROM mutes WHERE mutes.player = {guest} AND muted = maker.id)
        ) AND (SELECT stakes FROM tables AS its WHERE its.id = first.table_id) != '{Stakes.CUP}'
    )"""


_TABLE = f"""
    SELECT seed, rules, bonus_at, deadline, people, stakes, listed, closed_at,
        for_anybody AND (closed_at IS NOT NULL OR NOT {taken_away("tables.id", "NULL")})
    FROM tables WHERE id = ?
"""
_SEATS = f"""
    SELECT realm, name, seats.opponent, freed, new_result, declined OR (
        seats.player IS NOT NULL AND closed_at IS NULL AND game.id IS NULL
        AND (banned OR {taken_away("?1", "seats.player")})
    ), {", ".join(f"game.{column}" for column in saved_games.COLUMNS.split(", "))}
    FROM seats LEFT JOIN players ON players.id = seats.player
    LEFT JOIN saved_games AS game USING (table_id, seat)
    WHERE seats.table_id = ?1 ORDER BY seats.seat
"""
_TALK = "SELECT seat, text, at FROM talk WHERE table_id = ? AND line >= ? ORDER BY line"
_UNHEARD = """
    SELECT hearer.seat, speaker.seat FROM seats AS hearer JOIN seats AS speaker USING (table_id)
    JOIN players ON id = speaker.player WHERE table_id = ? AND (
        banned OR EXISTS (SELECT 1 FROM mutes WHERE player = hearer.player AND muted = id)
    )
"""


def exists(db: Database, table_id: str) -> bool:
    return db.value("SELECT 1 FROM tables WHERE id = ?", table_id) is not None


def load(db: Database, table_id: str, known: Table | None = None) -> Table:
    """A table as it stands. `known` saves reading and replaying what it has already."""
    row = db.row(_TABLE, table_id)
    if row is None:
        if db.value("SELECT 1 FROM seats WHERE table_id = ?", table_id):
            raise db.damaged("a table has only its seats")
        raise NoSuchTable
    seed, rules, bonus_at, deadline, people, its_stakes, listed, closed_at, for_anybody = row
    talk = known.talk if known else ()
    for seat, text, at in db.rows(_TALK, table_id, len(talk)):
        talk += (Said(seat, text, datetime.fromtimestamp(at, UTC)),)
    return Table(
        id=table_id,
        start=known.start if known else Game.new(seed, rule_set(rules, bonus_at)),
        deadline=_EPOCH + timedelta(seconds=deadline),
        for_anybody=bool(for_anybody),
        seats=_load_seats(db, table_id, known.seats if known else ()),
        talk=talk,
        closed=closed_at is not None,
        people=people,
        stakes=Stakes(its_stakes),
        unheard=frozenset(db.rows(_UNHEARD, table_id) if talk else ()),
        listed=bool(listed),
    )


def _load_seats(db: Database, table_id: str, known: Sequence[Seat]) -> tuple[Seat, ...]:
    seats = []
    for number, row in enumerate(db.rows(_SEATS, table_id)):
        realm, name, opponent, freed, new_result, declined, *game = row
        player = Player(Realm(realm), name) if realm else None
        before = known[number].saved if number < len(known) else None
        saved = saved_games.from_row(game, before) if game[0] else None
        seats.append(Seat(player, opponent, bool(declined), saved, bool(freed), bool(new_result)))
    return tuple(seats)


def add(db: Database, table: Table) -> None:
    """Store a table of release 2.0 and its seats, without their games.

    That release rated every table. One that is still open stays rated only if it is a duel.
    """
    people = MOST_SEATS if table.for_anybody else sum(bool(seat.player) for seat in table.seats)
    rated = table.closed or people == DUEL
    _insert(db, table._replace(people=people, stakes=Stakes.RATED if rated else Stakes.NO_DUEL))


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
                review_those_of(db, guest)
            if players.is_banned(db, guest) or maker.player.key in players.muted_by(db, guest):
                seat = seat._replace(declined=True)
            else:
                db.announce(invitations_of(guest))
        seats.append(seat)
    table_id = id_from(now) + new_id(RANDOM_DIGITS)
    table = Table(table_id, start, _deadline_after(days), not guests, tuple(seats))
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
    table = Table(table_id, start, _deadline_after(days), True, (Seat(maker.player),))
    _insert(db, table._replace(people=DUEL, stakes=its_stakes, listed=listed))
    db.announce(LISTS)
    return table_id


def play_first(db: Database, table_id: str, login: Login) -> None:
    """Let a challenge's maker see its dice before it is taken, which leaves it unrated.

    Otherwise they could offer only their good games, and have a friend take the bad ones.
    """
    players.admit(db, login)
    table = load(db, table_id)
    if table.stakes is Stakes.UNDECIDED and table.seat_of(login.player) == 0:
        established = stakes.is_established(db, login.player)
        _decide(db, table_id, Stakes.HEAD_START if established else Stakes.NEW_MAKER)


def withdraw(db: Database, table_id: str, login: Login) -> None:
    """Take back a challenge of one's own that nobody has taken.

    Unless its dice were seen, it no longer counts among the day's games.
    """
    players.admit(db, login)
    table = load(db, table_id)
    if table.seat_of(login.player) != 0 or len(table.seats) > 1 or not table.is_a_challenge:
        raise Refused("A challenge cannot be withdrawn once it has been taken.")
    if not table.closed:
        close(db, table_id, dates.now(), with_losses=False)
        if table.stakes is Stakes.UNDECIDED and (saved := table.seats[0].saved):
            saved_games.refund(db, login.player, saved)
    mark_seen(db, table_id, login.player)


def close_to_newcomers(db: Database, table_id: str, login: Login) -> None:
    """Let nobody else join a table of one's own that was made for three or more."""
    players.admit(db, login)
    table = load(db, table_id)
    if table.seat_of(login.player) != 0 or table.people <= DUEL:
        raise Refused("Only the maker of a table for three or more can close it to newcomers.")
    if table.has_room:
        db.run("UPDATE tables SET for_anybody = FALSE WHERE id = ?", table_id)
        db.announce(topic_of(table_id))
        db.announce(LISTS)
        close_if_due(db, table_id)


def mark_seen(db: Database, table_id: str, player: Player) -> None:
    """Note that a player has seen a table's result, as far as it has come in."""
    seen = "UPDATE seats SET new_result = FALSE WHERE table_id = ? AND player = ? AND new_result"
    if db.run(seen, table_id, players.find(db, player)):
        db.announce(topic_of(table_id))
        db.announce(LISTS)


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
    _add_seat(db, table_id, 1, seat)
    closed_at = "SELECT closed_at FROM tables WHERE id = ?1"  # the computer's comes after closing
    db.run(f"UPDATE seats SET closed_at = ({closed_at}) WHERE table_id = ?1", table_id)
    db.announce(topic_of(table_id))


def a_cup_round_has_ended(db: Database) -> bool:
    return db.value("SELECT 1 FROM cups WHERE ends_at <= ?", dates.now().timestamp()) is not None


def review_those_of(db: Database, player: Player) -> None:
    """Bring a player's tables up to date on every screen, after a ban, a mute or a removal."""
    theirs = """
        SELECT table_id FROM seats WHERE player = ? AND (closed_at IS NULL OR EXISTS (
            SELECT 1 FROM talk WHERE talk.table_id = seats.table_id AND talk.seat = seats.seat
        ))
    """
    unseated = """id IN (
        SELECT player FROM seats WHERE table_id = ?1 AND closed_at IS NULL
        AND seat NOT IN (SELECT seat FROM saved_games WHERE table_id = ?1)
    )"""
    for table_id in db.column(theirs, players.find(db, player)):
        db.announce(topic_of(table_id))
        for guest in players.where(db, unseated, table_id):
            db.announce(invitations_of(guest))
    db.announce(LISTS)


def rematch_to_join(db: Database, table_id: str, player: Player) -> str | None:
    """The rematch that somebody has made of a table, if the player can still play there."""
    if (rematch := db.value("SELECT rematch FROM tables WHERE id = ?", table_id)) is None:
        return None
    table = load(db, rematch)
    number = table.seat_of(player)
    may_play = number is not None and table.seats[number].to_play
    return table.id if may_play and not _is_over(table) else None


def rematch(
    db: Database, login: Login, start: Game, days: int, table_id: str, other_rules: bool = False
) -> str:
    """Make a table for the same players, unless one of them just has. Returns its id."""
    if made := rematch_to_join(db, table_id, login.player):
        return made
    table = load(db, table_id)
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


def sit(db: Database, table_id: str, login: Login, number_today: int, rated: bool = False) -> None:
    """Begin a player's game at a table, taking a seat first if they have none.

    Whoever takes a challenge says whether they were told that it would be `rated`.
    """
    me, table = players.register(db, login), load(db, table_id)
    if table.game_of(login.player):
        return  # in another call
    if _is_over(table):
        raise Refused("That table has closed.")
    number = table.seat_of(login.player)
    if number is None:
        maker = table.seats[0].player
        # The same words for both, so that a mute is not given away.
        if not table.has_room or (maker and login.player.key in players.muted_by(db, maker)):
            raise Refused("Somebody has just taken the last seat at that table.")
        if table.is_a_challenge:
            table = _take_challenge(db, table, login.player, rated)
        number = len(table.seats)
        _add_seat(db, table_id, number, Seat(login.player))
    elif table.seats[number].declined:
        raise Refused(NO_SEAT)
    game_id = f"{table_id}-{number}"
    saved = SavedGame(game_id, Mode.TABLE, dates.today(), number_today, "", table.start)
    saved_games.add(db, me, saved, table_id, number)
    if table.stakes is Stakes.RATED and table.is_binding:
        _limit_the_time(db, table_id)
    db.announce(topic_of(table_id))
    db.announce(LISTS)


def decline(db: Database, table_id: str, login: Login) -> None:
    """Give up a seat whose dice one has not seen. For its maker, that cancels a duel."""
    players.admit(db, login)
    table = load(db, table_id)
    number = table.seat_of(login.player)
    if table.stakes is Stakes.CUP:
        raise Refused(_SET_BY_THE_CUP)
    if number is None or table.seats[number].saved:
        raise Refused("Only an invitation whose dice you have not seen can be declined.")
    cancels = number == 0 and table.people == DUEL
    if cancels and table.is_binding:
        raise Refused("A duel cannot be cancelled once its dice have been seen.")
    if not table.closed:
        for each in range(len(table.seats)) if cancels else [number]:
            _vacate(db, table, each, freed=each != number)


def free_seat(db: Database, table_id: str, login: Login, number: int) -> None:
    """Take back an invitation to a table of one's own making, so that it waits no longer."""
    players.admit(db, login)
    table = load(db, table_id)
    if table.stakes is Stakes.CUP:
        raise Refused(_SET_BY_THE_CUP)
    if table.seat_of(login.player) != 0:
        raise Refused("Only the maker of a table can free a seat.")
    if table.is_binding:
        raise Refused("A seat at a duel cannot be freed once its dice have been seen.")
    if table.closed or not (0 < number < len(table.seats) and table.seats[number].invited):
        raise Refused("Only a seat whose holder has yet to see the dice can be freed.")
    _vacate(db, table, number, freed=True)


def say(db: Database, table_id: str, login: Login, text: str) -> None:
    players.admit(db, login)
    if len(text := tidy_talk(text)) > LONGEST_TALK:
        raise Refused(f"That was not sent: a line is {LONGEST_TALK} characters at most.")
    table = load(db, table_id)
    number, now = table.seat_of(login.player), dates.now()
    ages = ((now - said.at).total_seconds() for said in table.talk if said.seat == number)
    if sum(0 <= age < TALK_SECONDS for age in ages) >= LINES_AT_ONCE:
        raise Refused("That was not sent: too fast. Wait a few seconds.")
    if len(table.talk) >= MOST_LINES:
        raise Refused(f"That was not sent: a table keeps {MOST_LINES} lines at most.")
    if number is not None:
        add_talk(db, table_id, len(table.talk), Said(number, text, now))
        db.announce(topic_of(table_id))


def add_talk(db: Database, table_id: str, line: int, said: Said) -> None:
    row = table_id, line, said.seat, said.text, said.at.timestamp()
    db.run("INSERT INTO talk VALUES (?, ?, ?, ?, ?)", *row)


def move(db: Database, table_id: str, login: Login, old: SavedGame, new: SavedGame) -> None:
    """Store a move at a table that is still open. Raises Overtaken or StoreError."""
    is_open = "SELECT closed_at IS NULL AND deadline > ? FROM tables WHERE id = ?"
    if not db.value(is_open, dates.now().timestamp(), table_id):
        raise Closed
    saved_games.save(db, login, old, new, topic_of(table_id))
    if new.game.over:
        finished = "SELECT seat FROM saved_games WHERE table_id = ?1 AND over"
        if len(db.column(finished, table_id)) > 1:
            db.run(f"{_NEW_RESULT} AND seat IN ({finished})", table_id)
            db.announce(LISTS)
        playing = "SELECT 1 FROM saved_games JOIN seats USING (table_id, seat) WHERE table_id = ?"
        if not db.value(f"{playing} AND NOT (over OR declined)", table_id):
            close_if_due(db, table_id)


def overdue(db: Database) -> list[str]:
    """Some of the open tables whose time is up."""
    due = "SELECT id FROM tables WHERE closed_at IS NULL AND deadline <= ? LIMIT ?"
    return db.column(due, dates.now().timestamp(), SETTLED_AT_ONCE)


def close_overdue(db: Database) -> None:
    for table_id in overdue(db):
        close_if_due(db, table_id)


def close_if_due(db: Database, table_id: str) -> None:
    """Close a table if its time is up, or there is nothing more to wait for."""
    table, now = load(db, table_id), dates.now()
    if not table.closed and table.is_due(now):
        no_contest = table.is_deserted or (table.is_a_challenge and table.has_room)
        _close(db, table, now, not no_contest and now - table.deadline <= LONG_OVERDUE)


def close(db: Database, table_id: str, at: datetime, with_losses: bool) -> None:
    """Close a table. Without losses, its unfinished games never reach the score file."""
    _close(db, load(db, table_id), at, with_losses)


def _close(db: Database, table: Table, at: datetime, with_losses: bool) -> None:
    table_id, seats = table.id, [seat for seat in table.seats if not seat.declined]
    if len(seats) < DUEL or any(seat.to_play for seat in seats):  # else closing changes no result
        begun = "SELECT seat FROM saved_games WHERE table_id = ?1"
        db.run(f"{_NEW_RESULT} AND seat IN ({begun})", table_id)
    db.run("UPDATE tables SET closed_at = ? WHERE id = ?", at.timestamp(), table_id)
    db.run("UPDATE seats SET closed_at = ? WHERE table_id = ?", at.timestamp(), table_id)
    db.run("UPDATE saved_games SET table_closed = TRUE WHERE table_id = ?", table_id)
    if not with_losses:
        db.run("UPDATE saved_games SET posted = TRUE WHERE table_id = ? AND NOT over", table_id)
    db.announce(topic_of(table_id))
    db.announce(LISTS)


def unposted(db: Database, player: Player | None) -> list[Unposted]:
    """Some games still to be posted: any at closed tables, and a player's finished ones."""
    rows = db.rows(
        f"SELECT table_id, {saved_games.COLUMNS} FROM saved_games INDEXED BY games_to_post"
        " WHERE table_id IS NOT NULL AND NOT posted AND (over OR table_closed)"
        " AND (table_closed OR player = ?) ORDER BY table_id, seat LIMIT ?",
        players.find(db, player) if player else None,
        SETTLED_AT_ONCE,
    )
    return [Unposted(table_id, saved_games.from_row(columns)) for table_id, *columns in rows]


def post(db: Database, lines: Sequence[Record]) -> None:
    """Post the lines of some games at tables, but for those that another process just has."""
    owner = "SELECT player FROM saved_games WHERE id = ? AND NOT posted"
    rated = f"SELECT 1 FROM tables WHERE id = ? AND stakes = '{Stakes.RATED}'"
    owned = [
        (number, line | {"counts": ["ladder"] if db.value(rated, line["table"]) else []})
        for line in lines
        if (number := db.value(owner, line["id"]))
    ]
    if owned:
        score_file.post(db, owned)
    for table_id in {line["table"] for line in lines}:
        db.announce(topic_of(table_id))


def _insert(db: Database, table: Table) -> None:
    rules = table.start.rules
    db.run(
        "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
        *(table.id, table.start.seed, rules.name, rules.bonus_at),
        *(table.deadline.timestamp(), table.for_anybody, table.people, table.stakes, table.listed),
    )
    for number, seat in enumerate(table.seats):
        _add_seat(db, table.id, number, seat)


def _deadline_after(days: float) -> datetime:
    return dates.now().replace(microsecond=0) + timedelta(days) if days else NEVER


def _take_challenge(db: Database, table: Table, taker: Player, rated: bool) -> Table:
    """Fix a challenge's stakes, and give both players its whole time from now."""
    table = table._replace(stakes=stakes.if_taken_by(db, table, taker))
    if rated != (table.stakes is Stakes.RATED):
        raise Refused("The stakes of that challenge have just changed. Look at it again.")
    _decide(db, table.id, table.stakes)
    if table.deadline != NEVER:
        deadline = _deadline_after((table.deadline - made_at(table.id)) / timedelta(1))
        db.run("UPDATE tables SET deadline = ? WHERE id = ?", deadline.timestamp(), table.id)
    if maker := table.seats[0].player:
        db.announce(invitations_of(maker))
    return table


def _decide(db: Database, table_id: str, its_stakes: Stakes) -> None:
    db.run("UPDATE tables SET stakes = ? WHERE id = ?", its_stakes, table_id)
    db.announce(topic_of(table_id))
    db.announce(LISTS)


def _limit_the_time(db: Database, table_id: str) -> None:
    limit = dates.now().replace(microsecond=0) + TIME_TO_FINISH
    update = "UPDATE tables SET deadline = ? WHERE id = ? AND deadline = ?"
    db.run(update, limit.timestamp(), table_id, NEVER.timestamp())


def _vacate(db: Database, table: Table, number: int, freed: bool) -> None:
    if (player := table.seats[number].player) is None:
        return
    update = "UPDATE seats SET declined = TRUE, freed = ? WHERE table_id = ? AND seat = ?"
    db.run(update, freed, table.id, number)
    for topic in topic_of(table.id), invitations_of(player), LISTS:
        db.announce(topic)
    close_if_due(db, table.id)


def _add_seat(db: Database, table_id: str, number: int, seat: Seat) -> None:
    player = players.find_or_add(db, seat.player) if seat.player else None
    row = table_id, number, player, seat.opponent, seat.declined
    db.run("INSERT INTO seats VALUES (?, ?, ?, ?, ?, FALSE, NULL, FALSE)", *row)


def _is_over(table: Table) -> bool:
    return table.closed or dates.now() >= table.deadline
