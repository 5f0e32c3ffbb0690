"""One person's turn, as a GameSource. It is called off once its box is filled."""

from yowzie.changes import Changes
from yowzie.features.pass_and_play import views
from yowzie.features.pass_and_play.saved_party import SavedParty
from yowzie.features.play.sources import GameState, Hints, Rival, Saving
from yowzie.rules.game import Move
from yowzie.rules.turns import last_turn


class PartyTurn:
    def __init__(self, saved: SavedParty) -> None:
        self.changes = Changes()
        self.moved_elsewhere = False  # the latest move was made in another call
        self._saved, self._began = saved, saved.party

    @property
    def is_over(self) -> bool:
        party, began = self._saved.party, self._began
        return (party.id, party.turns_played) != (began.id, began.turns_played)

    async def state(self) -> GameState:
        party = self._began if self.is_over else self._saved.party
        name, before = party.members[party.up].name, party.games[party.up - 1]
        return GameState(
            party.games[party.up],
            f"{name}'s turn",
            Hints.FREE,
            rival=Rival(party.members[party.up - 1].name, before.card, last_turn(before)),
            side=views.standings_of(party),
            player=name,
            called_off=self.is_over,
        )

    async def submit(self, move: Move) -> Saving:
        saving = await self._saved.play(move)
        self.moved_elsewhere = saving is Saving.CAUGHT_UP
        self.changes.announce()
        return saving

    async def held(self) -> frozenset[int] | None:
        return self._saved.party.held

    async def hold(self, dice: frozenset[int]) -> None:
        await self._saved.hold(dice)

    async def pay_for_hints(self) -> Saving:
        """They are free."""
        return Saving.SAVED
