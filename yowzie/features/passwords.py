"""Asking for passwords: while signing in, and to set or change one later."""

from typing import NamedTuple

from yowzie.dialog.call import Call
from yowzie.dialog.ending import CallEnded, Ending
from yowzie.features.caller import Caller
from yowzie.features.visit import Visit
from yowzie.game import password_rules
from yowzie.game.registry import Proof
from yowzie.game.services import Services
from yowzie.store.errors import StoreError
from yowzie.store.names import Player, without_odd_spaces
from yowzie.ui import actions
from yowzie.ui.parts import Masthead, Pitch
from yowzie.ui.text import SILENCE, Text, good, trouble
from yowzie.ui.view import Field, Purpose, View

# A caller gets this many refusals, of all kinds together.
TRIES = 5
WRONG_PASSWORDS = 3

WRONG_PASSWORD = "That is not the password. If you have lost it, ask the sysop for a code."
UNENCRYPTED = "This line is not encrypted, so use no password that matters elsewhere."

_UNCHANGED = good("Nothing was changed.")
PITCHES = (
    Pitch(1, "Daily dice", ("The same dice for", "everyone, once a day.")),
    Pitch(3, "Three rivals", ("From a puppy to", "perfect play.")),
    Pitch(6, "A coach", ("Was it bad luck, or", "was it you?")),
)


class Question(NamedTuple):
    prompt: str
    field: Field


_PASSWORD = Question("Password:", Field(Purpose.PASSWORD, if_empty="Back"))
_AGAIN = Question("Password again:", Field(Purpose.NEW_PASSWORD))
_FIRST_PASSWORD = Question("New password:", Field(Purpose.NEW_PASSWORD, if_empty="Back"))
_NEW_PASSWORD = Question(
    "New password, or Enter to keep the old:",
    Field(Purpose.NEW_PASSWORD, label="New password:", if_empty="Keep the old one"),
)
_OLD_ONE_FIRST = Text("First give the password that you have now.", keys="Enter alone keeps it.")


def question_view(board_name: str, question: Question, advice: Text, message: Text) -> View:
    parts = [Masthead(board_name, pitches=PITCHES)]
    offered = actions.go_on("go on"), actions.CTRL_C
    return View("", parts, offered, question.prompt, message, advice, question.field)


class PasswordDialog:
    """Asks for passwords under the masthead, and ends the call after too many refusals."""

    def __init__(
        self, call: Call, services: Services, caller: Caller, message: Text = SILENCE
    ) -> None:
        self._call, self._services, self._caller = call, services, caller
        self._registry = services.registry
        self._message = message
        self._refusals = 0

    async def check_password(
        self, owners: list[Player], advice: Text, or_code: bool = True
    ) -> Proof | None:
        """Take the password of one of some players. Gives None if the caller presses only Enter."""
        for _ in range(WRONG_PASSWORDS):
            if not (typed := await self._ask(_PASSWORD, advice)):
                return None
            if proof := await self._registry.prove(owners, typed, self._caller.place, or_code):
                return proof
            self._message = trouble(WRONG_PASSWORD)
        raise CallEnded(Ending.REFUSED)

    async def new_password(self, player: Player, question: Question = _FIRST_PASSWORD) -> str:
        """The password that the caller chooses, or "" for none."""
        caution = "" if self._caller.encrypted else UNENCRYPTED
        rule = f"A password of {password_rules.SHORTEST} characters or more keeps this name yours."
        advice = Text(f"{rule}\n{caution}".strip())
        while password := await self._ask(question, advice):
            if fault := password_rules.fault_of(password, player.name):
                self._refuse(fault)
            elif await self._ask(_AGAIN, advice) != password:
                self._refuse("Those two were not the same.")
            else:
                break
        return password

    async def _ask(self, question: Question, advice: Text) -> str:
        view = question_view(self._services.config.board_name, question, advice, self._message)
        self._message = SILENCE
        typed = await self._call.entry(view) or ""
        return without_odd_spaces(typed) if question.field.is_secret else typed

    def _refuse(self, why: str) -> None:
        self._refusals += 1
        if self._refusals >= TRIES:
            raise CallEnded(Ending.REFUSED)
        self._message = trouble(why)


async def change_password(visit: Visit, why: str = "") -> Text:
    """Have a player set a password, after giving the old one if there is one. Says how it went."""
    dialog = PasswordDialog(visit.call, visit.services, visit.caller, Text(why))
    player, registry = visit.account.login.player, visit.services.registry
    try:
        if not (had_one := await registry.has_password(player)):
            password = await dialog.new_password(player)
        elif await dialog.check_password([player], _OLD_ONE_FIRST, or_code=False):
            password = await dialog.new_password(player, _NEW_PASSWORD)
        else:
            password = ""
        if not password:
            return _UNCHANGED
        await registry.set_password(visit.account.login, password)
    except StoreError as error:
        return trouble(f"The password was not saved: {error}.")
    if had_one:
        return good("Your password is changed, and your other devices are signed out.")
    return good("Your password is set. With it you can sign in anywhere.")
