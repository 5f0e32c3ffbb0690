"""Screens that are leafed through: help and the score boards."""

from functools import partial

from yowzie.screens.boards import ScoreBoard, pages_of
from yowzie.screens.help import HELP_PAGES, Help
from yowzie.session.call import LEAVE, Call
from yowzie.session.seat import Seat
from yowzie.store.boards import Boards, Kind
from yowzie.terminal.keys import Key

_STEPS: dict[str, int] = {Key.LEFT: -1, Key.RIGHT: 1}
_KINDS = list(Kind)
_NUMBERED = {str(number): kind for number, kind in enumerate(_KINDS, 1)}


async def help_pages(call: Call, bonus_at: int) -> None:
    number = 0
    while number < HELP_PAGES:
        key = await call.hotkey(Help(number, bonus_at), (Key.ENTER, *_STEPS, *LEAVE))
        if key in LEAVE:
            return
        number = (number + _STEPS[key]) % HELP_PAGES if key in _STEPS else number + 1


async def score_boards(call: Call, seat: Seat, first: Kind = Kind.MONTH, remark: str = "") -> None:
    """The remark goes with the first board."""
    kind = first
    while True:
        pages = pages_of(await seat.house.boards(seat.player, partial(Boards.board, kind=kind)))
        for page in pages:
            screen = ScoreBoard(page, remark * (kind is first), more=page is not pages[-1])
            key = await call.hotkey(screen, (Key.ENTER, *_STEPS, *_NUMBERED, *LEAVE))
            if key != Key.ENTER:
                break
        if key == Key.ENTER or key in LEAVE:
            return
        kind = _NUMBERED.get(key) or _KINDS[(_KINDS.index(kind) + _STEPS[key]) % len(_KINDS)]
