"""Past games, on a phone: the boards, My games, the news and the lines to paste."""

from yowzie.screens import board_rows, theme, words
from yowzie.screens.board_layouts import LAYOUTS
from yowzie.screens.boards import WHICH_GAME, ScoreBoard
from yowzie.screens.history import (
    GO_TO,
    NO_GAMES,
    NO_RIVALS,
    PASSWORD,
    RECORDS,
    WHICH_PAGE,
    MyGames,
    Records,
    kind_and_result,
    page_number,
)
from yowzie.screens.news import story_text
from yowzie.screens.newspaper import QUIET_WEEK, Newspaper
from yowzie.screens.progress import figures_listed
from yowzie.screens.sharing import ADVICE, LEGEND, Sharing
from yowzie.screens.touch import blocks
from yowzie.screens.touch.blocks import Block, button, buttons_for, text
from yowzie.screens.touch.pad import Pad, pad_of
from yowzie.store.boards import Board, Entry, Results
from yowzie.store.history import Leaf

_STRIDES = (1, 2, 3, 4, 5, 10, 20, 50, 100, 200, 500, 1000, 5000)


@pad_of.register
def _board(screen: ScoreBoard) -> Pad:
    board = screen.board
    if screen.picking:
        games = (
            button(words.player(entry), key, f"{entry.best}, {words.month_and_day(entry.day)}")
            for key, entry in screen.lettered.items()
        )
        asking = [text(WHICH_GAME, look="heading"), blocks.buttons(games)]
        return Pad.of(board_rows.title_of(board), asking, buttons_for(screen.actions[1:]))
    tabs = (
        button(LAYOUTS[kind].title, str(number), on=kind is board.kind)
        for number, kind in enumerate(board.kinds, 1)
    )
    parts = [
        blocks.small_buttons(tabs),
        blocks.told(screen.told()),
        _rows(board) if board.entries else text(board_rows.when_empty(board)),
        text(f"{board_rows.about(board)} {board_rows.rules_of(board)}.", theme.QUIET),
        text(board_rows.what_counts(board), theme.QUIET),
        blocks.small_buttons(buttons_for(screen.leafing())),
    ]
    actions = *buttons_for(screen.replays()), button("Menu", "q", on=True)
    return Pad.of(board_rows.title_of(board), parts, actions)


def _rows(board: Board) -> Block:
    layout = LAYOUTS[board.kind]
    first, *figures = layout.columns
    figures = figures[: layout.figures_on_a_phone]

    def cells(entry: Entry) -> list[str]:
        name = (">" if entry.mine else "") + board_rows.who(entry, words.LONGEST_NAME)
        return [str(first.value(entry)), name, *(str(each.value(entry)) for each in figures)]

    head = [first.head, layout.who, *(each.head for each in figures)]
    rows = ((cells(entry), board_rows.ink_of(entry)) for entry in board.entries)
    return blocks.table([(head, theme.QUIET), *rows], wide_column=1)


@pad_of.register
def _my_games(screen: MyGames) -> Pad:
    (games, leaf), figures = screen.past, screen.figures
    if screen.page_typed is not None:
        _, never_mind = screen.actions
        parts = [text(WHICH_PAGE, theme.KEY, "heading"), _pages(leaf)]
        return Pad.of("My games", parts, buttons_for((never_mind,)))
    listed = []
    for number, game in enumerate(games, 1):
        kind, ink = kind_and_result(game)
        score = [] if game.conceded else [str(game.total)]
        detail = ", ".join([*score, *screen.notes_on(game)])
        label = f"{words.month_and_day(game.day)}: {kind}"
        listed.append(button(label, str(number), detail, ink))
    aside = tuple(action for action in screen.actions if action in (GO_TO, RECORDS, PASSWORD))
    parts = [
        blocks.small_buttons(buttons_for(aside)),
        blocks.told(screen.message),
        text(f"Tap a game to replay it. {page_number(leaf)}" if games else NO_GAMES, theme.QUIET),
        blocks.buttons(listed),
    ]
    if figures:
        scores, costs = zip(*figures.stretches, strict=True)
        parts += [
            blocks.table((row, theme.STRONG) for row in figures_listed(figures)),
            blocks.chart(f"Score since {figures.since:%b %Y}", scores, max(1, *scores)),
            blocks.chart("What choices cost", costs, max(1, *costs)),
        ]
    others = tuple(action for action in screen.actions if not action.each and action not in aside)
    return Pad.of("My games", parts, buttons_for(others))


def _pages(leaf: Leaf) -> Block:
    """Both ends, the pages nearby, and ever longer strides to either side."""
    here = leaf.number + 1
    near = (here + stride * way for stride in _STRIDES for way in (-1, 1))
    numbers = sorted({1, here, leaf.pages, *(page for page in near if 1 <= page <= leaf.pages)})
    pages = (blocks.answer(str(page), str(page), on=page == here) for page in numbers)
    return blocks.small_buttons(pages)


@pad_of.register
def _records(screen: Records) -> Pad:
    def table(title: str, records: list[tuple[str, Results]]) -> Block:
        rows = (([name, *map(str, results)], theme.STRONG) for name, results in records)
        return blocks.table([([title, "Won", "Lost", "Drawn"], theme.QUIET), *rows])

    people = screen.against_people()
    parts = [
        table("The computer", screen.against_the_computer()),
        table("Head to head", people) if people else text(NO_RIVALS),
    ]
    return Pad.of("My records", parts, buttons_for(screen.actions))


@pad_of.register
def _news(screen: Newspaper) -> Pad:
    rows = [([screen.when(story), story_text(story)], theme.STRONG) for story in screen.shown()]
    page = blocks.table(rows, wide_column=1) if rows else text(QUIET_WEEK)
    return Pad.of("News", [page], buttons_for(screen.actions[: 1 if screen.is_last else 2]))


@pad_of.register
def _sharing(screen: Sharing) -> Pad:
    lines = text("\n".join(screen.lines()), theme.STRONG, "fixed whole")
    parts = [text(ADVICE, theme.LABEL), lines, text(LEGEND.replace("`", ""), theme.QUIET)]
    return Pad.of("Daily dice", parts, buttons_for(screen.actions))
