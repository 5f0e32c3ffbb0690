"""The weekly cup: joining it, going to one's game, and looking through its results."""

from contextlib import suppress
from datetime import date

from yowzie.features.beginning import message_from
from yowzie.features.cup import views
from yowzie.features.cup.duel import show_duel
from yowzie.features.cup.views import TABS, CupPage, cup_view
from yowzie.features.naming import take_a_name
from yowzie.features.tables.joining import sit_at
from yowzie.features.visit import Visit
from yowzie.game.cup import enter
from yowzie.store import cups, tables
from yowzie.store.cup import week_of
from yowzie.store.database import Database
from yowzie.store.errors import StoreError
from yowzie.store.names import Player
from yowzie.store.who import Doing
from yowzie.ui.actions import SIDE_STEPS
from yowzie.ui.text import SILENCE, Text, good, trouble
from yowzie.ui.view import View

NO_CUP = "There is no weekly cup here."


async def run(visit: Visit) -> Text:
    if not visit.services.config.cup:
        return trouble(NO_CUP)
    week: date | None = None  # this week's, also after midnight on Sunday
    tab, number, message = views.STANDINGS, 0, SILENCE
    page: CupPage

    async def view() -> View:
        nonlocal page
        player = visit.account.player
        with suppress(StoreError):  # then the round is ended another time
            await visit.services.tables.settle(player)
        page = await visit.services.storage.read(_read, player, week)
        page = page._replace(tab=tab, number=number)
        return cup_view(page)._replace(message=message)

    while True:
        with visit.doing(Doing("looking at the cup")):
            key, _ = await visit.choose(view)
        message = SILENCE
        if key in views.JOIN.keys:
            message = await message_from(_join(visit))
        elif key in views.PLAY.keys and page.pairing:
            message = await message_from(sit_at(visit, page.pairing.duel.table_id))
        elif key in views.REPLAY.keys:
            if duel := page.replays.get(await visit.call.hotkey(cup_view(page, picking=True))):
                message = await message_from(show_duel(visit, duel))
        elif key in views.NEXT_PAGE.keys:
            number = page.pagination.number + 1
        elif key in views.PREVIOUS_PAGE.keys:
            number = page.pagination.number - 1
        elif key in views.EARLIER.keys:
            week, number = page.earlier, 0
        elif key in views.LATER.keys:
            week, number = None if page.later == week_of(page.cup.today) else page.later, 0
        elif key in SIDE_STEPS:
            tab, number = (tab + SIDE_STEPS[key]) % len(TABS), 0
        elif key.isdigit():
            tab, number = int(key) - 1, 0
        else:
            return SILENCE


def _read(db: Database, player: Player | None, week: date | None) -> CupPage:
    cup = cups.load_shared(db, week)
    page = CupPage(cup, player, weeks=sorted({*cups.weeks(db), week_of(cup.today)}))
    if page.pairing and (saved := tables.load(db, page.pairing.duel.table_id).game_of(player)):
        return page._replace(turns=saved.game.card.filled)
    return page


async def _join(visit: Visit) -> Text:
    services = visit.services
    if not (visit.account.player or await take_a_name(visit, "to join the cup")):
        return SILENCE
    await visit.account.register()
    await services.storage.write_synced(enter, visit.account.login, services.config.rule_set)
    await visit.count_waiting()
    services.bulletins.refresh()
    return good("You are in the cup.", keys="Press P to play.")
