"""A table that callers in this process are at: its state, its computers' games, and who is on."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from yowzie import dates, words
from yowzie.changes import Changes
from yowzie.coach.opponents import OPPONENTS, Opponent
from yowzie.coach.review import Review
from yowzie.game.coach_runner import CoachRunner
from yowzie.game.following import Followed
from yowzie.game.presence import Presence
from yowzie.game.seats import Seated, Where
from yowzie.rules.game import Game
from yowzie.store.errors import Newer
from yowzie.store.modes import Stakes
from yowzie.store.names import Player, fold
from yowzie.store.table import Seat, Table
from yowzie.store.visibility import Viewer, visible


def names_at(table: Table) -> list[str]:
    """What to call each seat. Namesakes get their realm."""
    names = [seat.player.name if seat.player else computer_at(seat).name for seat in table.seats]
    folded = [fold(name) for name in names]
    return [
        words.name_of(seat.player, folded.count(fold(name)) > 1) if seat.player else name
        for seat, name in zip(table.seats, names, strict=True)
    ]


def computer_at(seat: Seat) -> Opponent:
    if seat.opponent not in OPPONENTS:
        raise Newer
    return OPPONENTS[seat.opponent]


def _outline(table: Table) -> object:
    """A summary of a table, for comparing: it changes with everything but a roll."""
    seats = [(seat.player, seat.declined, seat.saved and seat.turns) for seat in table.seats]
    return (
        seats,
        table.talk,
        table.unheard,
        table.has_room,
        table.closed,
        table.deadline,
        table.stakes,
    )


class LiveTable:
    def __init__(self, followed: Followed[Table], presence: Presence, coach: CoachRunner) -> None:
        self.changes = Changes()
        # For each seat's player while they play, when no other seat's rolls can be seen.
        self.changes_for: defaultdict[int, Changes] = defaultdict(Changes)
        self.followed = followed
        self.edition = 0  # rises with every change but a roll
        self._presence, self._coach = presence, coach
        self._computers: dict[str, Game] = {}
        self._reviews: dict[Game, Review] = {}
        self._wheres = self._where_everyone_is()
        self._before, self._outline = self.table, _outline(self.table)
        followed.changes.always_tell(self._moved)

    @property
    def table(self) -> Table:
        return self.followed.value

    @cached_property
    def id(self) -> str:
        return self.table.id

    def close(self) -> None:
        self.followed.changes.forget(self._moved)

    def look_who_is_on(self) -> None:
        """Announce a change if somebody with a seat here has come or gone."""
        if (wheres := self._where_everyone_is()) != self._wheres:
            self._announce_to_all(wheres)

    async def seen_by(self, player: Player | None) -> list[Seated]:
        """Each seat, with as much of its game as a player may see."""
        for seat in self.table.seats:
            if seat.player is None and seat.opponent not in self._computers:
                turns = await self._coach.run(computer_at(seat).play_out(self.table.start))
                self._computers[seat.opponent] = turns[-1]
        table, viewer = self.table, Viewer(player, dates.today())
        mine, seated = table.seat_of(player), []
        for number, (seat, name) in enumerate(zip(table.seats, names_at(table), strict=True)):
            game = seat.saved.game if seat.saved else self._computers.get(seat.opponent)
            seated.append(
                Seated(
                    name,
                    game and visible(game, seat.player, table, viewer),
                    turns=game.card.filled if game else None,
                    where=self._wheres[number],
                    mine=number == mine,
                    declined=seat.declined,
                    closed=table.closed,
                    freed=seat.freed,
                    in_the_cup=table.stakes is Stakes.CUP,
                )
            )
        return seated

    async def review_of(self, finished: Game) -> Review:
        if finished not in self._reviews:
            self._reviews[finished] = await self._coach.review(finished)
        return self._reviews[finished]

    def _moved(self) -> None:
        before, table, outline = self._before, self.table, self._outline
        self._before, self._outline = table, _outline(table)
        if outline == self._outline:
            pairs = enumerate(zip(before.seats, table.seats, strict=True))
            self._announce([number for number, (was, now) in pairs if was != now])
        else:
            self._announce_to_all(self._where_everyone_is())

    def _announce_to_all(self, wheres: list[Where]) -> None:
        self._wheres = wheres
        self.edition += 1
        self._announce(range(len(wheres)))

    def _announce(self, seats: Iterable[int]) -> None:
        self.changes.announce()
        for number in seats:
            self.changes_for[number].announce()

    def _where_everyone_is(self) -> list[Where]:
        everyone, wheres = self._presence.everyone, []
        for seat in self.table.seats:
            if seat.player is None:
                wheres.append(Where.COMPUTER)
            elif everyone.is_at(seat.player, self.id):
                wheres.append(Where.HERE)
            else:
                wheres.append(Where.ON if everyone.is_on(seat.player) else Where.AWAY)
        return wheres
