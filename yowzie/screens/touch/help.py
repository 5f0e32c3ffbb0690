"""Help, on a phone. Two pages about buttons stand in for the two about keys."""

from yowzie.screens import theme
from yowzie.screens.help import CLASSIC_KEYS_PAGE, CURSOR_KEYS_PAGE, HELP_PAGES, Help, Term, pages
from yowzie.screens.touch import blocks
from yowzie.screens.touch.blocks import Block, buttons_for, text
from yowzie.screens.touch.pad import Pad, pad_of
from yowzie.terminal.keyed import by_touch

_IN_PLACE_OF_KEYS: dict[int, tuple[str, tuple[str | Term, ...]]] = {
    CLASSIC_KEYS_PAGE: (
        "The coach",
        (
            Term("Hint", "The best choice now. It makes a game practice, and loses a match."),
            Term("How you played", "After a game: what the dice gave, and what your choices cost."),
            Term("Replay", "Steps through a game, with the coach's ranking of each choice."),
            Term("Try", "Puts you back at a choice, to make it again. Your score stands."),
        ),
    ),
    CURSOR_KEYS_PAGE: (
        "Your turn",
        (
            Term("Hold", "Tap a die to hold it. Tap it again to let it go."),
            Term("Roll", "Throws the dice that are not held, twice a turn at most."),
            Term("Score", "Tap an open box to see its pay, and then Score to fill it."),
            Term("Their dice", "Shows your rival's last turn."),
            Term("Menu", "Leaves the game. It is kept for you."),
        ),
    ),
}


@pad_of.register
def _help(screen: Help) -> Pad:
    usual = list(pages(screen.rules).items())[screen.number]
    title, items = _IN_PLACE_OF_KEYS.get(screen.number, usual)
    turning, leaving, _ = screen.actions
    return Pad.of(
        f"Help, {screen.number + 1} of {HELP_PAGES}",
        [text(title, theme.KEY, "heading"), *map(_item, items)],
        buttons_for((turning, leaving)),
    )


def _item(item: str | Term) -> Block | None:
    if isinstance(item, str):
        return text(item)
    return blocks.term(item.name, item.meaning) if by_touch(item.name) else None
