"""The blocks that a phone's screen is made of, as the JSON values that its page is sent."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from yowzie.screens import theme
from yowzie.screens.actions import Action, Actions, Told
from yowzie.screens.frame import Look, Message
from yowzie.terminal.canvas import Ink, Row
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.keyed import by_touch
from yowzie.terminal.keys import Key
from yowzie.terminal.runs import runs

Block = dict[str, object]
Button = dict[str, object]

COLUMNS = 40  # of plain text
RICH = Look(color=True, graphics=True)

_ERASE_LINE = "\x15"
_AS_TYPED: dict[str, str] = {
    Key.ENTER: "\r",
    Key.TAB: "\t",
    Key.BACKSPACE: "\b",
    Key.ESC: "\x1b",
    Key.CTRL_C: "\x03",
    Key.UP: "\x1b[A",
    Key.DOWN: "\x1b[B",
    Key.RIGHT: "\x1b[C",
    Key.LEFT: "\x1b[D",
}


def typed_by(key: str) -> str:
    """What a terminal sends for a key."""
    return _AS_TYPED.get(key, key)


def button(
    label: str, key: str | None, detail: str = "", ink: Ink = theme.TEXT, on: bool = False
) -> Button:
    """A button that presses a key.

    With no key it is only there to be read. `ink` is the detail's, and `on` lights it up.
    """
    keys = key and typed_by(key)
    return {"label": label, "keys": keys, "detail": detail, "ink": ink, "on": on}


def answer(label: str, typed: str, on: bool = False) -> Button:
    """A button that gives a whole answer, where a line is asked for."""
    return button(label, f"{_ERASE_LINE}{typed}\r", on=on)


def name_button(label: str, name: str, detail: str, ink: Ink) -> Button:
    """A button that puts a name into the field's list, or takes it out again."""
    return {**button(label, "", detail, ink), "name": name}


@lru_cache(maxsize=256)
def buttons_for(actions: Actions) -> tuple[Button, ...]:
    """A button for each action, or for each of its keys where they do different things."""
    return tuple(each for action in actions for each in _buttons(action))


def _buttons(action: Action) -> list[Button]:
    label = action.label[0].upper() + action.label[1:]
    if action.told is Told.BY_THE_SCREEN or Key.CTRL_C in action.keys:
        return []
    if not action.each:
        usual = action.keys[0] in (Key.ENTER, " ") or action.keys == ("y", Key.ENTER)
        return [button(label, action.keys[0], on=usual)]
    return [button(name, key) for name, key in zip(action.each, action.keys, strict=False)]


def buttons(items: Iterable[Button], look: str = "list") -> Block:
    """A group of buttons. `look` is list (one to a row), card (two), or small (as many as fit)."""
    return {"kind": "buttons", "look": look, "buttons": list(items)}


def small_buttons(items: Iterable[Button]) -> Block:
    return buttons(items, "small")


def text(words: str, ink: Ink = theme.TEXT, look: str = "plain") -> Block:
    """A paragraph. `look` is plain, heading, large, aside or fixed (in columns).

    Three more keep one height whatever they hold: progress, line and notice.
    """
    return {"kind": "text", "look": look, "text": by_touch(words), "ink": ink}


def term(name: str, meaning: str) -> Block:
    return {"kind": "term", "name": by_touch(name), "text": by_touch(meaning)}


def told(message: Message) -> Block:
    return text(message.text, message.ink)


def dice(faces: Sequence[int], tags: Sequence[str], held: Sequence[bool], live: bool) -> Block:
    """Five dice. If they are `live`, each is the button for its position."""
    each = enumerate(zip(faces, tags, held, strict=True), 1)
    shown = [
        {"face": face, "tag": tag, "held": is_held, "keys": str(position) if live else None}
        for position, (face, tag, is_held) in each
    ]
    return {"kind": "dice", "dice": shown}


def table(rows: Iterable[tuple[Sequence[str], Ink]], wide_column: int = 0) -> Block:
    """Rows of cells, each with an ink. One column is words, and the others are figures."""
    return {"kind": "table", "wide": wide_column, "rows": list(rows)}


def chart(label: str, values: Sequence[float], top: float, at: int | None = None) -> Block:
    """Bars, of which one may be pointed out."""
    bars = [round(100 * value / top) for value in values]
    return {"kind": "chart", "label": label, "bars": bars, "at": at}


def picture(rows: Iterable[Row], columns: int, label: str) -> Block:
    """Rows of the color screen, drawn to fit the phone's width. `label` says what they show."""
    drawn = [runs(row, False, Charset.UTF8, columns) for row in rows]
    return {"kind": "picture", "label": label, "columns": columns, "rows": drawn}
