"""A player's settings. Their keys work at the menu, and under You."""

from yowzie.dialog.display import Display
from yowzie.features.visit import Visit
from yowzie.store.errors import StoreError
from yowzie.store.players import Change, Profile
from yowzie.terminal.detect import Ansi
from yowzie.ui.parts import Choice
from yowzie.ui.text import SILENCE, Text, Tone, trouble

KEYS = ("c", "b", "t", "a", "k", "r")
ON_THE_MENU = ("c", "b", "t")
FOR_TERMINALS = ("t", "a", "k")
_NEXT_ANSI = {Ansi.COLOR: Ansi.MONO, Ansi.MONO: Ansi.OFF, Ansi.OFF: Ansi.COLOR}


def apply(display: Display, profile: Profile) -> None:
    """Set the display as the player chose with A and T, on this kind of terminal."""
    detected = display.detected
    ansi = profile.ansi.get(display.kind)
    display.chosen = detected._replace(
        ansi=next((kind for kind in Ansi if kind == ansi), detected.ansi),
        graphics=profile.graphics.get(display.kind, detected.graphics),
    )


def holds_dice(visit: Visit) -> bool:
    """Whether the player has cursor keys now. In a browser, dice are always held."""
    display = visit.call.display
    return display.in_browser or (visit.account.profile.cursor_keys and display.fixed)


def tumbles(visit: Visit) -> bool:
    return visit.account.profile.tumble and _why_not(visit, "r") is None


def listed(visit: Visit, keys: tuple[str, ...] = KEYS) -> tuple[Choice, ...]:
    """Some settings with their states. One that has no meaning now has no state."""
    profile, display = visit.account.profile, visit.call.display
    on_a_pc = not display.detected.computer
    states = {
        "c": ("Score checking", _switch(profile.checking)),
        "b": ("Score check bell", _switch(profile.bell) if profile.checking else ""),
        "t": ("IBM graphics" if on_a_pc else "Graphics", _switch(display.chosen.graphics)),
        "a": ("ANSI screen" if on_a_pc else "Screen", display.ansi.value),
        "k": ("Keys", "cursor" if holds_dice(visit) else "classic"),
        "r": ("Rolling dice", "" if _why_not(visit, "r") else _switch(profile.tumble)),
    }
    settings = []
    for key in keys:
        label, state = states[key]
        if key in FOR_TERMINALS and (display.in_browser or display.detected.text_only):
            continue
        tone = Tone.TEXT if state == "off" else Tone.GOOD
        settings.append(Choice(key, label, state, tone))
    return tuple(settings)


async def change(visit: Visit, key: str) -> Text:
    """Change the setting that a key stands for. Returns what the menu should say."""
    account, display = visit.account, visit.call.display
    if why := _why_not(visit, key):
        return trouble(why)
    try:
        await account.remember(_toggle(display, account.profile, key))
    except StoreError as error:
        return trouble(f"That holds for this call only: {error}.")
    finally:
        apply(display, account.profile)
    return SILENCE


def state_in_words(visit: Visit, key: str) -> Text:
    """How a setting stands, for a screen that does not show it."""
    states = (f"{each.label}: {each.state}." for each in listed(visit, (key,)))
    return Text(next(states, ""), Tone.GOOD)


def _switch(on: bool) -> str:
    return "on" if on else "off"


def _why_not(visit: Visit, key: str) -> str | None:
    """Why a setting cannot be changed now, if it cannot."""
    display = visit.call.display
    if key == "b" and not visit.account.profile.checking:
        return "The bell needs score checking: press C."
    if key in FOR_TERMINALS and display.in_browser:
        return "That setting is for a terminal."
    if key in FOR_TERMINALS and display.detected.text_only:
        return "This terminal gets plain text only."
    if key == "k" and not display.fixed:
        return "Cursor keys need an ANSI screen: press A."
    if key == "a" and display.too_small:
        return "An ANSI screen needs a window of 39 by 20."
    if key == "r" and not (display.ansi is Ansi.COLOR and visit.caller.fast_line):
        return "Dice roll only on a color screen and a fast line."
    return None


def _toggle(display: Display, now: Profile, key: str) -> Change:
    kind, chosen = display.kind, display.chosen
    changes: dict[str, Change] = {
        "c": lambda p: p._replace(checking=not now.checking),
        "b": lambda p: p._replace(bell=not now.bell),
        "k": lambda p: p._replace(cursor_keys=not now.cursor_keys),
        "r": lambda p: p._replace(tumble=not now.tumble),
        "t": lambda p: p._replace(graphics={**p.graphics, kind: not chosen.graphics}),
        "a": lambda p: p._replace(ansi={**p.ansi, kind: _NEXT_ANSI[chosen.ansi]}),
    }
    return changes[key]
