"""Asking who is playing, where no BBS has said."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from yowzie.dialog.ending import CallEnded, Ending
from yowzie.features.passwords import PasswordDialog, Question, question_view
from yowzie.game.accounts import Account, means_a_guest
from yowzie.game.quota import TooSoon
from yowzie.game.registry import Proof, Registry, Reserved
from yowzie.store.errors import StoreError
from yowzie.store.lookalikes import Lookalike
from yowzie.store.names import (
    LONGEST_TYPED_NAME,
    Player,
    Realm,
    fold,
    may_be_typed,
    tidy,
    tidy_typed,
    without_odd_spaces,
)
from yowzie.store.players import Claim, Login, Renamed, SignedOut, Taken
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.actions import Action
from yowzie.ui.text import SILENCE, Text
from yowzie.ui.view import Field, Purpose, View

NAME_RULE = f"A name is 1 to {LONGEST_TYPED_NAME} letters, digits, spaces and . _ - '"
NAME_NOT_ALLOWED = "That name is not allowed here. Try another."
WRONG_SIGN_UP_CODE = "That is not the sign-up code. Ask the sysop for it."
NAME = Question("Your name?", Field(Purpose.NAME, if_empty="Be a guest"))

_SIGN_UP_CODE = Question("Sign-up code:", Field())
_AS_A_GUEST = Question("Play as a guest? (Y/N)", Field())
_GUEST_OR_NOT = Action("Y", "be a guest", ("y", Key.ENTER)), actions.letter("n", "take a name")
_BY_INVITATION = Text("New players here need a code from the sysop.", keys="Enter goes back.")
_ALSO_AN_ALIAS = Text(
    "If you call the BBS by this name, give your password, or a code from the door.",
    keys="If not, press Enter.",
)
_NO_PASSWORD = Text("A name needs a password here. A guest needs none, but gets on no board.")
# Greetings of other protocols, and the accounts that break-in scripts try. (A TLS greeting
# has a Ctrl-C for its second byte, which ends the call by itself.)
_NO_PLAYERS = (
    (re.compile(r".* http/\d.*|(get|head|post) /.{50,}"), Ending.BROWSER),  # the latter cut short
    (re.compile(r"ssh-\d.*|.* (rtsp|sip)/\d.*"), Ending.OTHER_PROTOCOL),
    (re.compile(r"root|admin|default|support|ubnt|user"), Ending.SCANNER),
)


class NameRefused(Exception):
    """This name cannot be had, for the reason given. The caller may try another."""


def no_player(name: str) -> Ending | None:
    """How a call should end if that was typed for a name by something other than a player."""
    return next((ending for typed, ending in _NO_PLAYERS if typed.fullmatch(fold(name))), None)


@contextmanager
def explaining_refusals() -> Iterator[None]:
    """Turn each of the registry's reasons for refusing a name into a NameRefused."""
    try:
        yield
    except Reserved:
        raise NameRefused(NAME_NOT_ALLOWED) from None
    except Lookalike as alike:
        other = alike.other.name
        raise NameRefused(f"That looks too like {other}, who plays here. Try another.") from None
    except Taken:
        raise NameRefused("Somebody has just taken that name.") from None
    except (SignedOut, Renamed):
        raise NameRefused(
            "That no longer signs in to this name. Ask the sysop for a code."
        ) from None
    except TooSoon as error:
        raise NameRefused(f"Sorry, {error}, or be a guest.") from None
    except StoreError as error:
        raise NameRefused(f"You cannot sign in just now: {error}.") from None


async def owners_of(registry: Registry, typed: str) -> list[Player]:
    """Those whom a typed name may mean. One that was stored without its odd spaces still does."""
    return await registry.owners(
        tidy_typed(typed), tidy(typed), tidy_typed(without_odd_spaces(typed))
    )


async def how_to_prove(registry: Registry, owners: list[Player]) -> str:
    """What to tell a caller who has given a name that is in use."""
    if any([await registry.has_password(each) for each in owners]):
        return "This name has a password."
    if all(each.realm is Realm.BBS for each in owners):
        return "This name is a BBS caller's. Get a code for it in the door, under You."
    return "This name is taken. Get a code for it under You, or from the sysop."


def guest_view(board_name: str) -> View:
    """The offer to a caller who has given a new name, and no password for it."""
    view = question_view(board_name, _AS_A_GUEST, _NO_PASSWORD, SILENCE)
    return view._replace(actions=_GUEST_OR_NOT, field=None)


class SignIn(PasswordDialog):
    def _advice(self) -> Text:
        return Text("Give a name to keep your scores.", keys="Or just press Enter to be a guest.")

    async def account(self) -> Account:
        """Ask until the caller has a name that is theirs, or chooses to be a guest."""
        while True:
            typed = await self._ask(NAME, self._advice())
            try:
                with explaining_refusals():
                    return await self._account_of(typed)
            except NameRefused as why:
                self._refuse(str(why))

    async def _account_of(self, typed: str) -> Account:
        """Sign in under a typed name, with whatever proof it needs. Raises NameRefused."""
        name, caller = tidy_typed(typed), self._caller
        if not name or means_a_guest(name):
            return Account(self._services, None)
        owners = [] if caller.vouched_for else await owners_of(self._registry, typed)
        if owners and await self._registry.claim(owners[0]) is Claim.OPEN:
            unclaimed, *bbs_callers = owners
            if bbs_callers and (proof := await self.check_password(bbs_callers, _ALSO_AN_ALIAS)):
                return Account(self._services, await self._enter(proof))
            return Account(self._services, await self._take(unclaimed))
        if owners:
            return Account(self._services, await self._prove(owners))
        if not caller.vouched_for and (ending := no_player(name)):
            raise CallEnded(ending)
        if not may_be_typed(name):
            raise NameRefused(NAME_RULE)
        player = Player(caller.realm, name)
        if caller.vouched_for:
            return Account(self._services, Login(player), on_file=False)
        await self._registry.check_new_name(player, caller.address)
        if self._services.config.sign_up_code:
            code = await self._ask(_SIGN_UP_CODE, _BY_INVITATION)
            if not (code and await self._registry.is_the_sign_up_code(code, caller.place)):
                raise NameRefused(WRONG_SIGN_UP_CODE)
        return Account(self._services, await self._take(player))

    async def _take(self, player: Player) -> Login | None:
        """Put the caller's key on a name, or else a password. Gives None if they choose neither."""
        password, caller = "", self._caller
        while not (caller.device or (password := await self.new_password(player))):
            if await self._call.hotkey(guest_view(self._services.config.board_name)) != "n":
                return None
        self._registry.new_names.take(caller.address, player.key)
        return await self._registry.take_name(player, password, caller.device, caller.place)

    async def _prove(self, owners: list[Player]) -> Login:
        """Ask for a name's password or code, and sign in with it."""
        leave = "If it isn't yours, press Enter and choose another."
        advice = Text(await how_to_prove(self._registry, owners), keys=leave)
        if (proof := await self.check_password(owners, advice)) is None:
            raise NameRefused("That name needs its password, or a code.")
        return await self._enter(proof)

    async def _enter(self, proof: Proof) -> Login:
        """Link the caller's key to a proven name or, if it needs one, have them set a password."""
        registry, device = self._registry, self._caller.device
        password, player = "", proof.login.player
        needs_one = not device and await registry.would_be_locked_out(player)
        if needs_one and not (password := await self.new_password(player)):
            raise NameRefused("That name needs a new password. Your code is still good.")
        return await registry.enter(proof, password, device)
