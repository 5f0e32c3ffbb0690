"""Who a browser is: its cookie, and the form by which it signs in."""

import re
import secrets
from contextlib import suppress
from typing import NamedTuple

from yowzie.dialog.page_keyboard import entry_of
from yowzie.features.caller import Caller
from yowzie.features.passwords import UNENCRYPTED, WRONG_PASSWORD
from yowzie.features.signin import (
    NAME_NOT_ALLOWED,
    NAME_RULE,
    WRONG_SIGN_UP_CODE,
    NameRefused,
    explaining_refusals,
    how_to_prove,
    no_player,
    owners_of,
)
from yowzie.game import password_rules
from yowzie.game.services import Services
from yowzie.store import credentials, guests
from yowzie.store.credentials import Device, Kind
from yowzie.store.errors import StoreError
from yowzie.store.guests import Guest
from yowzie.store.names import Player, may_be_typed, tidy_typed, without_odd_spaces
from yowzie.store.players import Banned, Claim
from yowzie.ui.html.document import Site
from yowzie.ui.html.sign_in import Form, sign_in_document

_COOKIE_BYTES = 32
_COOKIE_LENGTH = 43
# As a User-Agent has them. Most browsers also name those that come later in these lists.
_BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "Firefox|FxiOS": "Firefox",
    "Chrome|CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = "Android", "iPhone", "iPad", "Windows", "Mac", "Linux"


class Cookie(NamedTuple):
    secret: str
    seconds: int | None  # for which the browser is to keep it; None until it is closed


class _Typed(NamedTuple):
    """The fields of the form that are never shown again."""

    password: str
    again: str | None  # None if it was not asked for


class _NeedsANewPassword(NameRefused):
    """The form must ask for a password twice."""


def device_of(cookie: str, user_agent: str) -> Device:
    """A browser, with a label that holds none of its own text."""
    browser = next((name for sign, name in _BROWSERS.items() if re.search(sign, user_agent)), "")
    system = next((name for name in _SYSTEMS if name in user_agent), "")
    return Device(Kind.BROWSER, cookie, " on ".join(filter(None, [browser, system])))


async def renewed_cookie(services: Services, browser: Device) -> Cookie:
    """The cookie that a browser is to have from now on. Raises StoreError."""
    if len(browser.secret) != _COOKIE_LENGTH:
        return Cookie(_new_secret(), guests.KEPT_SECONDS)
    return await _cookie_of(services, browser) or Cookie(browser.secret, guests.KEPT_SECONDS)


async def is_signed_in(services: Services, browser: Device) -> bool:
    return await services.storage.read(credentials.login_of, browser) is not None


def sign_in_page(services: Services, site: Site, caller: Caller, going_to: str) -> str:
    return _page(services, site, caller, Form(going_to))


async def sign_in(
    services: Services, site: Site, caller: Caller, browser: Device, fields: dict[str, str]
) -> Cookie | str:
    """Act on the sign-in form. Returns a new cookie, or else the page that says why not."""
    name, code = entry_of(fields.get("name", "")), entry_of(fields.get("sign_up_code", ""))
    form = Form(fields.get("next", ""), name, "shared" in fields, sign_up_code=code)
    typed = _Typed(
        without_odd_spaces(entry_of(fields.get("password", ""))),
        without_odd_spaces(entry_of(fields["again"])) if "again" in fields else None,
    )
    # The cookie is a new one, so that one which somebody has planted never comes to prove a name.
    # It follows from the form, so that a form which is sent twice does not find its name taken.
    nonce = fields.get("nonce", "")
    seed = f"{nonce if len(nonce) == _COOKIE_LENGTH else _new_secret()} {form.name}"
    kind = Kind.SHARED_BROWSER if form.shared else Kind.BROWSER
    device = Device(kind, credentials.digest(seed)[:_COOKIE_LENGTH], browser.label)
    try:
        with explaining_refusals():
            if await _has_the_name_already(services, browser, form):
                device = browser
            else:
                was = Guest(credentials.digest(browser.secret))
                await _sign_in(services, caller._replace(device=device), form, typed, was)
    except NameRefused as why:
        form = form._replace(refusal=str(why), asks_twice=isinstance(why, _NeedsANewPassword))
    except Banned:
        return _page(services, site, caller, form._replace(refusal=NAME_NOT_ALLOWED))
    with suppress(StoreError):
        if cookie := await _cookie_of(services, device):
            return cookie
    return _page(services, site, caller, form)


async def _has_the_name_already(services: Services, browser: Device, form: Form) -> bool:
    """Raises NameRefused if the browser is all that proves another name, which would be lost."""
    if (login := await services.storage.read(credentials.login_of, browser)) is None:
        return False
    if any(map(login.player.is_same, await owners_of(services.registry, form.name))):
        return not form.shared
    if await services.registry.would_be_locked_out(login.player, login.credential):
        raise NameRefused(f"This browser is {login.player.name}'s. Sign out first, under You.")
    return False


async def _sign_in(
    services: Services, caller: Caller, form: Form, typed: _Typed, was: Guest
) -> None:
    """Link the caller's device to the name in the form. Raises NameRefused."""
    registry, name = services.registry, tidy_typed(form.name)
    owners = await owners_of(registry, form.name)
    if owners and (
        await registry.claim(owners[0]) is not Claim.OPEN
        or await _is_from_a_bbs_caller(services, owners, typed)
    ):
        await _prove(services, caller, owners, form, typed.password)
        return
    player = owners[0] if owners else Player(caller.realm, name)
    if not owners:
        if not may_be_typed(name):
            raise NameRefused(NAME_RULE)
        if no_player(name):
            raise NameRefused(NAME_NOT_ALLOWED)
        await registry.check_new_name(player, caller.address)
        if not await registry.is_the_sign_up_code(form.sign_up_code, caller.place):
            raise NameRefused(WRONG_SIGN_UP_CODE)
    _check_new_password(form, name, typed)
    registry.new_names.take(caller.address, player.key)
    await registry.take_name(player, typed.password, caller.device, caller.place, was)


async def _is_from_a_bbs_caller(services: Services, owners: list[Player], typed: _Typed) -> bool:
    """Whether the form is to prove a BBS alias, and not to claim the port name spelled like it."""
    if len(owners) == 1 or not typed.password or typed.again is not None:
        return False
    is_a_code = bool(credentials.as_a_code(typed.password))
    return is_a_code or await services.registry.has_password(owners[1])


async def _prove(
    services: Services, caller: Caller, owners: list[Player], form: Form, password: str
) -> None:
    registry = services.registry
    if not password:
        raise NameRefused(f"{await how_to_prove(registry, owners)} If it isn't yours, try another.")
    if not (proof := await registry.prove(owners, password, caller.place)):
        raise NameRefused(WRONG_PASSWORD)
    if form.shared and await registry.would_be_locked_out(proof.login.player):
        raise NameRefused("A shared computer forgets you, so use this code on your own.")
    await registry.enter(proof, "", caller.device)


def _check_new_password(form: Form, name: str, typed: _Typed) -> None:
    if not typed.password:
        if form.shared:
            raise _NeedsANewPassword("A shared computer forgets you, so choose a password.")
    elif typed.again is None:
        raise _NeedsANewPassword("That name is free. To take it with a password, type one twice.")
    elif fault := password_rules.fault_of(typed.password, name):
        raise _NeedsANewPassword(fault)
    elif typed.again != typed.password:
        raise _NeedsANewPassword("Those two were not the same.")


async def _cookie_of(services: Services, device: Device) -> Cookie | None:
    """The cookie of a browser that proves a name."""
    if (credential := await services.storage.read(credentials.find, device)) is None:
        return None
    is_shared = credential.kind is Kind.SHARED_BROWSER
    return Cookie(device.secret, None if is_shared else int(credential.seconds))


def _page(services: Services, site: Site, caller: Caller, form: Form) -> str:
    form = form._replace(asks_for_a_code=services.config.sign_up_code is not None)
    return sign_in_document(site, form, _new_secret(), "" if caller.encrypted else UNENCRYPTED)


def _new_secret() -> str:
    return secrets.token_urlsafe(_COOKIE_BYTES)
