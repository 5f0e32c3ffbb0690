"""Lists that come in pages: numbered ones to choose from, and others to read."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from yowzie.changes import Changes
from yowzie.features.visit import Visit
from yowzie.store.history import Pagination
from yowzie.store.results.queries import Boards
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.actions import Action, Actions
from yowzie.ui.parts import BLANK, Choice, Choices, Panel, Part
from yowzie.ui.text import SILENCE, Text, trouble
from yowzie.ui.view import View

T = TypeVar("T")
Page = tuple[View, Pagination, list[T]]  # with what each of its rows stands for

PER_PAGE = 9
BACK = actions.go_on("back"), actions.leave("back").unlisted
# These lists go round, and leave the letters to their own actions.
_PAGES_TURNED = {key: step for key, step in actions.PAGE_STEPS.items() if key != "b"}

_PANEL_ROWS = 15


def page_of(items: Sequence[T], number: int) -> tuple[Pagination, list[T]]:
    """A page of a list, from 0, and the items on it."""
    page = Pagination.of(number, len(items), PER_PAGE)
    first = page.number * PER_PAGE
    return page, list(items[first : first + PER_PAGE])


def view(
    title: str,
    choices: Sequence[Choice],
    prompt: str,
    picking: str,
    page: Pagination = Pagination(),  # noqa: B008
    more: Actions = (),
    when_empty: Text = SILENCE,
) -> View:
    """One page of a list. The digits pick its choices, and `picking` is their label."""
    numbered = [choice._replace(key=str(number)) for number, choice in enumerate(choices, 1)]
    offered = (actions.numbers(len(choices), picking), *more) if choices else more
    if page.pages == 1:
        offered += (actions.leave("back", Key.ENTER),)
    else:
        offered += Action("Enter", "more", tuple(_PAGES_TURNED)), actions.leave("back")
    return View(title, in_a_panel(numbered, page.label, when_empty), offered, prompt)


def in_a_panel(
    choices: Sequence[Choice], title: str = "", when_empty: Text = SILENCE
) -> tuple[Part, ...]:
    inside = (Choices(tuple(choices)),) if choices else (BLANK, when_empty)
    return BLANK, Panel(title, inside, rows=_PANEL_ROWS)


async def read_pages(visit: Visit, page_view: Callable[[Boards, int], View]) -> None:
    """Show pages of something from the scores, numbered from 0, until the caller goes back.

    A page has the actions of `page_actions`.
    """
    number = 0

    def make_view(boards: Boards) -> View:
        return page_view(boards, number)

    while True:
        key, shown = await visit.choose(lambda: visit.ask(make_view))
        if key not in actions.PAGE_STEPS or shown.actions == BACK:
            return
        number += actions.PAGE_STEPS[key]


def page_actions(page: Pagination, onward: str, back: str) -> Actions:
    """The actions of a page to read, given the labels for turning it either way."""
    return BACK if page.pages == 1 else (*actions.turning(onward, back), actions.leave("back"))


class LiveList(Generic[T]):
    """A list that changes while it is on show, and the page of it that the caller is on."""

    def __init__(
        self, visit: Visit, id_of: Callable[[T], str], changes: Changes | None = None
    ) -> None:
        self._visit, self._id_of, self._changes = visit, id_of, changes
        self.page = Pagination()
        self.shown: list[T] = []

    def picked(self, digit: str) -> T:
        return self.shown[int(digit) - 1]

    async def choose(
        self, read_page: Callable[[int], Awaitable[Page[T]]], message: Text, binding: bool = True
    ) -> str:
        """Turn pages until some other key is pressed, and return that key.

        If a choice is `binding`, a digit whose row has changed since the last key is refused once:
        the caller may have read the old row.
        """
        seen: dict[str, set[str]] = defaultdict(set)  # by digit, the ids that its row has had

        async def make_view() -> View:
            view, self.page, self.shown = await read_page(self.page.number)
            for number, item in enumerate(self.shown, 1):
                seen[str(number)].add(self._id_of(item))
            return view._replace(message=message)

        while True:
            seen.clear()
            key, _ = await self._visit.choose(make_view, self._changes)
            if key in _PAGES_TURNED and self.page.pages > 1:
                self.page = self.page._replace(number=self.page.number + _PAGES_TURNED[key])
                message = SILENCE
            elif binding and len(seen[key]) > 1:
                message = trouble("The list has changed. Please choose again.")
            else:
                return key
