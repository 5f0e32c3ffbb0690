"""A player's browsers and keys: ending one, and a code for signing in on another."""

from datetime import UTC, datetime

from yowzie import dates, words
from yowzie.features import lists
from yowzie.features.passwords import change_password
from yowzie.features.visit import Visit
from yowzie.store import credentials
from yowzie.store.credentials import Credential, Kind
from yowzie.store.history import Pagination
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.actions import Action
from yowzie.ui.parts import BLANK, Choice, Verbatim
from yowzie.ui.text import SILENCE, Text, Tone, good, trouble
from yowzie.ui.view import View

_TITLE = "Your devices"
_NO_DEVICES = Text("No browser or SSH key can sign in as you.")
_END_OR_KEEP = actions.letter("y", "end it"), Action("N", "keep it", ("n", "q", Key.ENTER, Key.ESC))


async def run(visit: Visit) -> Text:
    login, message = visit.account.login, SILENCE
    devices = lists.LiveList[Credential](visit, lambda device: str(device.id))

    async def read_page(number: int) -> lists.Page[Credential]:
        found = await visit.services.storage.read(credentials.devices_of, login.player)
        page, shown = lists.page_of(found, number)
        return devices_view(shown, login.credential, page), page, shown

    while (key := await devices.choose(read_page, message)).isdigit():
        device, message = devices.picked(key), SILENCE
        if await visit.call.hotkey(ending_view(device, login.credential)) == "y":
            message = await end(visit, device.id)
    return SILENCE


def devices_view(devices: list[Credential], this_one: int | None, page: Pagination) -> View:
    choices = [_choice(each, this_one) for each in devices]
    return lists.view(_TITLE, choices, "End which?", "end", page, (), _NO_DEVICES)


def ending_view(device: Credential, this_one: int | None) -> View:
    parts = lists.in_a_panel([_choice(device, this_one)])
    advice = Text("It will no longer sign in as you, and any call on it ends now.")
    return View(_TITLE, parts, _END_OR_KEEP, "End it? (Y/N)", advice=advice, confirms=True)


async def end(visit: Visit, credential: int, needs_a_password: bool = False) -> Text:
    """End a device, once the player has another way in. Says how it went."""
    login, registry = visit.account.login, visit.services.registry
    is_needed = needs_a_password or await registry.would_be_locked_out(login.player, credential)
    if is_needed and not await registry.has_password(login.player):
        outcome = await change_password(visit, "First set a password, to come back with.")
        if not await registry.has_password(login.player):
            lost = trouble("That needs a password first, or your name would be lost.")
            return outcome if outcome.is_trouble else lost
    await registry.end_device(login, credential)
    return good("That device is ended.")


async def show_a_code(visit: Visit) -> Text:
    account = visit.account
    await account.register()
    code = await visit.services.storage.write_synced(credentials.make_own_code, account.login)
    await visit.call.hotkey(code_view(account.name, code, visit.site_url))
    return SILENCE


def code_view(name: str, code: str, site_url: str) -> View:
    minutes = words.count(round(credentials.SECONDS[Kind.OWN_CODE] / 60), "minute")
    where = f"At {site_url}" if site_url else "On the other device"
    parts = (
        BLANK,
        Text(f"{where}, sign in as {name}, and give this for the password.", Tone.LABEL),
        Verbatim((f"Code: {code}",)),
        Text(f"It works once, within {minutes}. Whoever has it can play as you, so tell nobody."),
    )
    return View("Your code", parts, (actions.go_on("back", *actions.LEAVE),))


def _choice(device: Credential, this_one: int | None) -> Choice:
    if device.kind is Kind.KEY:
        label = f"SSH key: {device.label}" if device.label else "SSH key"
    else:
        label = device.label or "A browser"
    if device.kind is Kind.SHARED_BROWSER:
        label += ", shared"
    if device.id == this_one:
        return Choice("", label, "this one", Tone.GOOD)
    day = dates.day_of(datetime.fromtimestamp(device.seen, UTC))
    return Choice("", label, f"used {words.month_and_day(day)}, {day.year}")
