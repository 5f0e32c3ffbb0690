"""Taking a seat at a table, and the ways of giving one up: declining, freeing and withdrawing."""

from datetime import timedelta

from yowzie import dates
from yowzie.store import players, saved_games, stakes, table_making, tables
from yowzie.store.database import LISTS, Database
from yowzie.store.modes import DUEL, Mode, Stakes
from yowzie.store.names import Player
from yowzie.store.players import Login
from yowzie.store.saved_games import SavedGame
from yowzie.store.table import NEVER, Seat, Table, made_at
from yowzie.store.table_status import invitations_of
from yowzie.store.tables import Refused, topic_of

# A rated duel with no deadline gets this one once both have begun, or the loser could just stop.
TIME_TO_FINISH = timedelta(days=7)
NO_SEAT = "You no longer have a seat at that table."
_SET_BY_THE_CUP = "A game in the cup cannot be called off. If it is not played, it is lost."


def sit(db: Database, table_id: str, login: Login, number_today: int, rated: bool = False) -> None:
    """Begin a player's game at a table, taking a seat first if they have none.

    Whoever takes a challenge says whether they were told that it would be `rated`.
    """
    me, table = players.register(db, login), tables.load(db, table_id)
    if table.game_of(login.player):
        return  # in another call
    if table.is_over(dates.now()):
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
        table_making.add_seat(db, table_id, number, Seat(login.player))
    elif table.seats[number].declined:
        raise Refused(NO_SEAT)
    game_id = f"{table_id}-{number}"
    saved = SavedGame(game_id, Mode.TABLE, dates.today(), number_today, "", table.start)
    saved_games.add(db, me, saved, table_id, number)
    if table.stakes is Stakes.RATED and table.is_binding:
        _limit_the_time(db, table_id)
    db.announce(topic_of(table_id))
    db.announce(LISTS)


def play_first(db: Database, table_id: str, login: Login) -> None:
    """Let a challenge's maker see its dice before it is taken, which leaves it unrated.

    Otherwise they could offer only their good games, and have a friend take the bad ones.
    """
    players.admit(db, login)
    table = tables.load(db, table_id)
    if table.stakes is Stakes.UNDECIDED and table.seat_of(login.player) == 0:
        established = stakes.is_established(db, login.player)
        _decide(db, table_id, Stakes.HEAD_START if established else Stakes.NEW_MAKER)


def decline(db: Database, table_id: str, login: Login) -> None:
    """Give up a seat whose dice one has not seen. For its maker, that cancels a duel."""
    players.admit(db, login)
    table = tables.load(db, table_id)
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
    table = tables.load(db, table_id)
    if table.stakes is Stakes.CUP:
        raise Refused(_SET_BY_THE_CUP)
    if table.seat_of(login.player) != 0:
        raise Refused("Only the maker of a table can free a seat.")
    if table.is_binding:
        raise Refused("A seat at a duel cannot be freed once its dice have been seen.")
    if table.closed or not (0 < number < len(table.seats) and table.seats[number].invited):
        raise Refused("Only a seat whose holder has yet to see the dice can be freed.")
    _vacate(db, table, number, freed=True)


def withdraw(db: Database, table_id: str, login: Login) -> None:
    """Take back a challenge of one's own that nobody has taken.

    Unless its dice were seen, it no longer counts among the day's games.
    """
    players.admit(db, login)
    table = tables.load(db, table_id)
    if table.seat_of(login.player) != 0 or len(table.seats) > 1 or not table.is_a_challenge:
        raise Refused("A challenge cannot be withdrawn once it has been taken.")
    if not table.closed:
        tables.close(db, table_id, dates.now(), with_losses=False)
        if table.stakes is Stakes.UNDECIDED and (saved := table.seats[0].saved):
            saved_games.refund(db, login.player, saved)
    tables.mark_seen(db, table_id, login.player)


def close_to_newcomers(db: Database, table_id: str, login: Login) -> None:
    """Let nobody else join a table of one's own that was made for three or more."""
    players.admit(db, login)
    table = tables.load(db, table_id)
    if table.seat_of(login.player) != 0 or table.people <= DUEL:
        raise Refused("Only the maker of a table for three or more can close it to newcomers.")
    if table.has_room:
        db.run("UPDATE tables SET for_anybody = FALSE WHERE id = ?", table_id)
        db.announce(topic_of(table_id))
        db.announce(LISTS)
        tables.close_if_due(db, table_id)


def _take_challenge(db: Database, table: Table, taker: Player, rated: bool) -> Table:
    """Fix a challenge's stakes, and give both players its whole time from now."""
    table = table._replace(stakes=stakes.if_taken_by(db, table, taker))
    if rated != (table.stakes is Stakes.RATED):
        raise Refused("The stakes of that challenge have just changed. Look at it again.")
    _decide(db, table.id, table.stakes)
    if table.deadline != NEVER:
        deadline = table_making.deadline_after((table.deadline - made_at(table.id)) / timedelta(1))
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
    tables.close_if_due(db, table.id)
