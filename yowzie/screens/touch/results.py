"""How a game came out, on a phone: the finish, the review and a table's cards."""

from yowzie.screens import theme, words
from yowzie.screens.finish import Finish
from yowzie.screens.game import rival_text
from yowzie.screens.review import LABELS, TITLE, HowYouPlayed
from yowzie.screens.table_end import TableEnd
from yowzie.screens.talk import SAY
from yowzie.screens.touch import blocks, card
from yowzie.screens.touch.blocks import button, buttons_for, text
from yowzie.screens.touch.pad import Pad, pad_of
from yowzie.store.names import LONGEST_TALK

_SEATS_ABREAST = 3
_NAME_COLUMNS = 7  # so that three names of the widest letters fit at 320 px


@pad_of.register
def _finish(screen: Finish) -> Pad:
    parts = [
        text(screen.honor(), theme.KEY, "heading"),
        text(f"Final score: {screen.game.card.total}", theme.KEY, "large"),
        text(screen.standing(), theme.STRONG, "heading"),
        text(screen.remark(), screen.remark_ink(), "heading"),
        card.boxes(screen.game.card),
        text(rival_text(screen.rival), theme.QUIET),
        card.rivals_boxes(screen.rival),
    ]
    return Pad.of(screen.label or "Game over", parts, buttons_for(screen.actions))


@pad_of.register
def _review(screen: HowYouPlayed) -> Pad:
    costs, (go_on, *others) = screen.review.costs_by_turn, screen.actions
    inks = (
        theme.LABEL,
        theme.GOOD if screen.review.luck >= 0 else theme.BAD,
        theme.BAD,
        theme.STRONG,
    )
    parts = [
        blocks.table(zip(zip(LABELS, screen.figures(), strict=True), inks, strict=True)),
        text(f"{screen.found()} {screen.scale()}"),
        text(screen.verdict(), theme.KEY),
        blocks.small_buttons(buttons_for(tuple(others))),
        blocks.chart("Cost by turn", costs, max(10, *costs)),
        text(screen.heading(), look="heading"),
        *map(text, screen.slips()),
    ]
    return Pad.of(TITLE, parts, buttons_for((go_on,)))


@pad_of.register
def _table_end(screen: TableEnd) -> Pad:
    said = (
        [text(each.text, theme.STRONG) for each in screen.talk.paragraphs()] if screen.talk else []
    )
    if screen.saying is not None:
        return Pad.of("The table", said, buttons_for(screen.actions), SAY, LONGEST_TALK)
    seats = [
        button(seat.name, str(number) if seat.game else None, seat.progress(), theme.QUIET)
        for number, seat in enumerate(screen.seats, 1)
    ]
    names = [words.narrow(name, _NAME_COLUMNS) for name in screen.names()]
    cards = []
    for first in range(0, len(names), _SEATS_ABREAST):
        some = slice(first, first + _SEATS_ABREAST)
        rows = [([line.label, *line.cells[some]], line.ink) for line in screen.lines()]
        cards.append(blocks.table([(["", *names[some]], theme.LABEL), *rows]))
    parts = [
        blocks.told(screen.told()),
        text(screen.link, theme.KEY),
        *said,
        *cards,
        text("Watch or replay a game", look="heading"),
        blocks.buttons(seats),
    ]
    others = tuple(action for action in screen.actions if not (action.each or "q" in action.keys))
    return Pad.of("The table", parts, buttons_for(others))
