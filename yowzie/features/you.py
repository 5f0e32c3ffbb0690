"""You: a caller's name, password, devices, muted players and settings."""

from yowzie.features import devices, muted, options
from yowzie.features.naming import take_a_name
from yowzie.features.passwords import change_password
from yowzie.features.visit import Visit
from yowzie.store.credentials import Kind
from yowzie.store.names import Realm
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.actions import Action
from yowzie.ui.parts import BLANK, Choice, Choices, Panel, Part
from yowzie.ui.text import SILENCE, Text, Tone, good
from yowzie.ui.view import View

TAKE_A_NAME = Choice("n", "Take a name", about="A name keeps your scores.")
SET_A_PASSWORD = Choice(
    "p", "Set a password", "none yet", Tone.KEY, about="With one you can play anywhere."
)
_CHANGE_PASSWORD = Choice(SET_A_PASSWORD.key, "Change your password")
_REMOVE_PASSWORD = Choice("x", "End password", about="It signs you in on the web, telnet and SSH.")
GET_A_CODE = Choice("g", "Get a code", about="Signs you in on a phone or another device.")
YOUR_DEVICES = Choice("d", "Your devices", about="See your browsers and keys, or end one.")
MUTED_PLAYERS = Choice("m", "Muted players", about="See whom you have muted, or unmute one.")
SIGN_OUT = Choice("x", "Sign out", about="This browser will forget you.")
_ABOUT = {
    "c": "Shows what each open box would pay.",
    "b": "With checking on, rings for a pattern that pays.",
    "t": "Turn it off if lines look like letters.",
    "a": "Color, mono for a slow line, or off for text.",
    "k": "Classic: type the dice. Cursor: hold them.",
    "r": "Thrown dice tumble for a moment, on a fast line.",
}


async def run(visit: Visit) -> Text:
    message = SILENCE
    while True:
        view = you_view(visit.account.shown_name, await _about_the_name(visit), _settings(visit))
        key = await visit.call.hotkey(view._replace(message=message))
        if key in options.KEYS:
            message = await options.change(visit, key)
        elif key == SET_A_PASSWORD.key:
            message = await change_password(visit)
        elif key == GET_A_CODE.key:
            message = await devices.show_a_code(visit)
        elif key == YOUR_DEVICES.key:
            message = await devices.run(visit)
        elif key == MUTED_PLAYERS.key:
            message = await muted.run(visit)
        elif key == _REMOVE_PASSWORD.key and visit.caller.vouched_for:
            await visit.services.registry.end_everything(visit.account.login)
            message = good("Your password and all your devices are ended.")
        elif key == SIGN_OUT.key and (login := visit.account.login).credential:
            message = await devices.end(visit, login.credential, login.player.realm is Realm.PORT)
        elif key == TAKE_A_NAME.key:
            named = await take_a_name(visit, "to keep your scores")
            message = good(f"Welcome, {visit.account.shown_name}!") if named else SILENCE
        else:
            return SILENCE


def you_view(name: str, about_the_name: list[Choice], settings: list[Choice]) -> View:
    parts: list[Part] = [BLANK]
    parts += [Panel(name, (Choices(tuple(about_the_name)),))] if about_the_name else []
    parts.append(Panel("Settings", (Choices(tuple(settings)),)))
    keys = tuple(each.key for each in (*about_the_name, *settings) if each.key)
    offered = Action("", "", keys).unlisted, actions.leave("menu", Key.ENTER)
    return View("You", parts, offered, "Change what?")


async def _about_the_name(visit: Visit) -> list[Choice]:
    if (player := visit.account.player) is None:
        return [TAKE_A_NAME]
    choices, has_one = [], await visit.services.registry.has_password(player)
    if not visit.caller.vouched_for:
        choices.append(_CHANGE_PASSWORD if has_one else SET_A_PASSWORD)
    elif has_one:  # perhaps set by somebody who saw a code
        choices.append(_REMOVE_PASSWORD)
    if player.realm in (Realm.PORT, Realm.BBS):  # a league's callers are their BBS's to vouch for
        choices += GET_A_CODE, YOUR_DEVICES
    choices.append(MUTED_PLAYERS)
    if (device := visit.caller.device) and device.kind is not Kind.KEY:
        choices.append(SIGN_OUT)
    return choices


def _settings(visit: Visit) -> list[Choice]:
    return [each._replace(about=_ABOUT[each.key]) for each in options.listed(visit)]
