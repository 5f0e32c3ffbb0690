"""A guest takes a name, and keeps their games under it."""

from yowzie.dialog.ending import CallEnded, Ending
from yowzie.features.offers import mode_of
from yowzie.features.signin import NAME_NOT_ALLOWED, NameRefused, SignIn, no_player, owners_of
from yowzie.features.visit import Visit
from yowzie.game.accounts import Account, means_a_guest
from yowzie.store.errors import StoreError
from yowzie.store.names import Player, tidy_typed
from yowzie.store.players import Banned, Claim
from yowzie.store.saved_games import Overtaken
from yowzie.ui.text import Text


class _NewName(SignIn):
    """Refuses names in use, so that no player can play as a guest and keep only the good games."""

    def __init__(self, visit: Visit, why: str) -> None:
        super().__init__(visit.call, visit.services, visit.caller)
        self._why = why

    def _advice(self) -> Text:
        return Text(f"Choose a new name {self._why}.", keys="Enter alone stays a guest.")

    async def _account_of(self, typed: str) -> Account:
        name = tidy_typed(typed)
        if not name or means_a_guest(name):
            return await super()._account_of(typed)
        if no_player(name):
            raise NameRefused(NAME_NOT_ALLOWED)
        try:
            is_new = await self._registry.claim(Player(self._caller.realm, name)) is Claim.NEW
            if not is_new or (
                not self._caller.vouched_for and await owners_of(self._registry, typed)
            ):
                raise NameRefused("That name is taken. If it is yours, call again and give it.")
            return await super()._account_of(typed)
        except Banned:
            raise NameRefused(NAME_NOT_ALLOWED) from None


async def take_a_name(visit: Visit, why: str) -> bool:
    """Ask a guest for a name, "to play at a table" or the like. Returns whether they took one.

    A browser leaves the call for its sign-in form, and comes back to the same address. Raises
    StoreError if the name cannot be stored, or a finished game cannot be posted under it.
    """
    if visit.call.display.open_sign_in_form():
        return False
    named = visit.half_named or await _ask(visit, why)
    if named is None or named.player is None:
        return False
    visit.half_named = named  # if the disk fails now, asking again would find the name taken
    try:
        await named.register()
        await visit.account.become(named)
    except Overtaken:
        visit.half_named = None
        raise StoreError("somebody has just taken that name") from None
    await visit.took_a_name()
    for mode, saved in list(visit.account.games.items()):
        if saved.game.over:
            await mode_of(visit, mode).post(saved)
    return True


async def _ask(visit: Visit, why: str) -> Account | None:
    try:
        return await _NewName(visit, why).account()
    except CallEnded as ended:
        if ended.ending is not Ending.REFUSED:
            raise
        return None  # too many refusals cost the name, and not the call
