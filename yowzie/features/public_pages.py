"""The page at each address before its script runs: what a guest may see, and a way to play.

Link previews, search engines and browsers without a script get no more than this.
"""

import asyncio
import json
from contextlib import suppress
from datetime import date
from functools import partial
from typing import NamedTuple
from uuid import UUID

from yowzie.features import addresses, game_page, player_page
from yowzie.features.news import read_view
from yowzie.features.offers import PARTY_ADDRESS
from yowzie.features.passwords import PITCHES
from yowzie.features.puzzles import puzzles
from yowzie.features.tables import challenge, linked
from yowzie.game.accounts import Account
from yowzie.game.services import Services
from yowzie.reports import cup as cup_parts
from yowzie.reports import feed
from yowzie.reports.boards import about, dateline, table_of, title_of, what_counts
from yowzie.reports.scores_json import scores_json
from yowzie.store import cups, score_progress, site
from yowzie.store.boards import Board, Kind
from yowzie.store.cup import Cup
from yowzie.store.errors import StoreError
from yowzie.store.modes import Mode
from yowzie.store.results import player_pages
from yowzie.store.results.club_news import headlines
from yowzie.store.results.news import announcements
from yowzie.store.results.queries import Boards
from yowzie.store.table import is_a_tables_id
from yowzie.store.table_status import a_cup_round_has_ended
from yowzie.ui.fitting import as_text
from yowzie.ui.html.document import Site, manifest, page_document
from yowzie.ui.parts import MOTTO, Centered, Masthead, Panel, SideBySide
from yowzie.ui.text import Text, Tone
from yowzie.ui.view import View

_ABOUT_THE_GAME = (
    f"{MOTTO} Daily dice, tables with friends, and a coach that tells luck from skill."
)
_CUP_ROWS = 50


class Shown(NamedTuple):
    view: View
    description: str


class PublicPage(NamedTuple):
    html: str
    found: bool


class _Scores(NamedTuple):
    sources: tuple[date, str]
    boards: list[Board]
    cup: Cup | None
    json: str
    html: str


class PublicPages:
    """Makes the pages and feeds. Each method raises StoreError, also while scores are sorted."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self.site = Site(services.config.board_name, services.config.web_url, services.config.cup)
        self.manifest = manifest(self.site)
        self._ask = services.scoreboard.ask_briefly
        self._turn = asyncio.Lock()  # so that a crawler takes no more than one caller's share
        self._latest: _Scores | None = None

    async def page(self, address: str, depth: int) -> PublicPage:
        """The page at an address, whose path has so many slashes after the first."""
        async with self._turn:
            if address == "scores":
                return PublicPage((await self._scores()).html, True)
            shown = await self._shown_at(address)
        if shown is None:
            return PublicPage(self.notice("There is nothing here. Check the link.", depth), False)
        return PublicPage(page_document(self.site, depth, *shown, address), True)

    def notice(self, text: str, depth: int) -> str:
        """A page that only says why there is no other."""
        view = View("", [Masthead(self.site.board_name), Panel("", (Centered(text),))], ())
        return page_document(self.site, depth, view, text, live=False)

    async def scores_json(self) -> str:
        async with self._turn:
            return (await self._scores()).json

    async def news_feed(self) -> bytes:
        def read(boards: Boards) -> bytes:
            stories = headlines(boards, self._services.config.cup)
            items = feed.items(announcements(boards.db), stories)
            return feed.atom(
                items,
                self.site.board_name,
                self.site.url,
                UUID(bytes=site.public_id(boards.db), version=4),
            )

        async with self._turn:
            await self._end_any_cup_round()
            return await self._ask(read)

    async def _shown_at(self, address: str) -> Shown | None:
        services, board_name = self._services, self.site.board_name
        match address.split("/"):
            case ["daily"]:
                offer = addresses.mode_offer(Mode.DAILY, board_name)
                today = next(b for b in (await self._scores()).boards if b.kind is Kind.DAILY)
                view = offer._replace(parts=[*offer.parts, _panel(today)])
                return Shown(view, addresses.ABOUT_THE_DAILY_DICE)
            case ["cup"]:
                return cup_page(cup) if (cup := (await self._scores()).cup) else None
            case ["news"]:
                await self._end_any_cup_round()
                view = await self._ask(lambda boards: read_view(boards, services.config.cup, 0))
                return Shown(view, "This week's records, wins and new players.")
            case ["t", code] if is_a_tables_id(code.lower()):
                return await self._table(code.lower())
            case ["games", game_id]:
                await self._ask(_sources)  # which does not wait for a long recount
                game = await game_page.look_up(services, Account(services, None), game_id)
                return game and Shown(*game)
            case ["players", player_id]:
                if not (page := await self._ask(partial(player_pages.find, player_id=player_id))):
                    return None
                view = player_page.player_view(page, services.config.rules)
                return Shown(view, f"Best score {page.best}, and an average of {page.average:.0f}.")
        if address in (
            "",
            PARTY_ADDRESS,
            challenge.ADDRESS,
            *addresses.MODES,
            *addresses.SCREENS,
            *addresses.FEATURES_BY_ADDRESS,
            *puzzles.ADDRESSES,
        ):
            return Shown(View("", [Masthead(board_name, pitches=PITCHES)], ()), _ABOUT_THE_GAME)
        return None

    async def _table(self, table_id: str) -> Shown | None:
        if not await self._services.tables.exists(table_id):
            return None
        table = await self._services.tables.load(table_id)
        description = linked.why_not(table, None) or linked.HOW_TABLES_WORK
        return Shown(linked.offer_view(table, None), description)

    async def _end_any_cup_round(self) -> None:
        services = self._services
        if services.config.cup and await services.storage.read(a_cup_round_has_ended):
            with suppress(StoreError):  # then the cup is shown as it last stood
                await services.tables.settle()

    async def _scores(self) -> _Scores:
        """Every board, and the cup. They are read again only when they may have changed."""
        services = self._services
        await self._end_any_cup_round()
        sources = await self._ask(_sources)
        if self._latest is None or self._latest.sources != sources:
            boards = await self._ask(_every_board)
            parts = Text(dateline(boards), Tone.QUIET), SideBySide(tuple(map(_panel, boards)))
            view = View("Score board", parts, ())
            html = page_document(self.site, 0, view, "The best games and players.", "scores")
            cup = await services.storage.read(cups.load) if services.config.cup else None
            as_json = json.dumps(scores_json(boards, cup)) + "\n"
            self._latest = _Scores(sources, boards, cup, as_json, html)
        return self._latest


def cup_page(cup: Cup) -> Shown:
    state, lists = cup_parts.state(cup), cup_parts.panels(cup, _CUP_ROWS)
    view = View(cup_parts.heading(cup), (state, Text(cup_parts.ABOUT, Tone.QUIET), *lists), ())
    return Shown(view, f"{cup_parts.ABOUT} {as_text(state)}")


def _sources(boards: Boards) -> tuple[date, str]:
    return boards.today, score_progress.edition(boards.db)


def _every_board(boards: Boards) -> list[Board]:
    return [player_pages.linked(boards, board) for board in boards.every_board()]


def _panel(board: Board) -> Panel:
    caption = f"{about(board)} {what_counts(board)}".strip()
    return Panel(title_of(board), (table_of(board),), caption=caption, anchor=board.kind)
