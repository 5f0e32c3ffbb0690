"""Keeps a caller's party: in the database, or only in their account for a terminal's guest."""

from collections.abc import Iterator
from contextlib import suppress

from yowzie.coach.opponents import OPPONENTS
from yowzie.features.play.sources import Saving
from yowzie.game.accounts import Account
from yowzie.game.services import Services
from yowzie.rules.game import Move
from yowzie.store import parties, seeds
from yowzie.store.database import Database
from yowzie.store.errors import StoreError
from yowzie.store.parties import Member, Party
from yowzie.store.players import Login
from yowzie.store.saved_games import Overtaken


class _Latest:
    """A caller's latest party. For a guest of whom nothing is stored, it is the only copy."""

    party: Party | None = None

    def store(self, db: Database, login: Login) -> None:
        if self.party:
            parties.begin(db, login, self.party, None)


class SavedParty:
    """A caller's latest game of pass and play, and the changes to it.

    A change is saved together with the computers' turns that follow it, so a person is next.
    Whatever changes the party raises StoreError, having changed nothing, if that is not saved.
    """

    def __init__(self, services: Services, account: Account) -> None:
        self._services, self._storage, self._account = services, services.storage, account
        self._latest = _Latest() if account.owner else account.unstored(_Latest)

    @property
    def last_loaded(self) -> Party | None:
        return self._latest.party

    @property
    def party(self) -> Party:
        if self._latest.party is None:
            raise StoreError("it is no longer on file")
        return self._latest.party

    async def load(self) -> Party | None:
        """The latest party, as it is on file now."""
        if owner := self._account.owner:
            self._keep(await self._storage.read(parties.load, owner))
        return self._latest.party

    async def begin(self, members: tuple[Member, ...]) -> Saving:
        """Begin a game in place of the party that was last loaded."""
        new = Party.new(members, seeds.fresh(), self._services.config.rule_set)
        new = await self._after_the_computers(new)
        try:
            await self._account.store_new(parties.begin, new, self._latest.party)
        except Overtaken:
            await self.load()
            return Saving.CAUGHT_UP
        self._keep(new)
        return Saving.SAVED

    async def play(self, move: Move) -> Saving:
        old = self.party
        new = await self._after_the_computers(old.after([move]))
        try:
            if owner := self._account.owner:
                await self._storage.write(parties.save, owner, old, new)
        except Overtaken:
            await self.load()
            return Saving.CAUGHT_UP
        self._keep(new)
        return Saving.SAVED

    async def hold(self, dice: frozenset[int]) -> None:
        self._keep(self.party._replace(held=dice))
        if owner := self._account.owner:
            with suppress(StoreError):  # the next move will tell of it
                await self._storage.write(parties.hold, owner, self.party)

    def _keep(self, party: Party | None) -> None:
        self._latest.party, self._account.party_turn = party, party.turn if party else 0

    async def _after_the_computers(self, party: Party) -> Party:
        if not _waits_for_a_computer(party):
            return party
        *_, party = await self._services.coach.run(_computers_turns(party))
        return party


def _waits_for_a_computer(party: Party) -> bool:
    return bool(party.members[party.up].opponent) and not party.over


def _computers_turns(party: Party) -> Iterator[Party]:
    while _waits_for_a_computer(party):
        game = party.games[party.up]
        played = OPPONENTS[party.members[party.up].opponent].play_turn(game)
        party = party.after(played.moves[len(game.moves) :])
        yield party
