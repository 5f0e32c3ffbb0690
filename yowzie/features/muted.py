"""The players whom a caller has muted, and hearing from one again."""

from yowzie import words
from yowzie.features import lists
from yowzie.features.visit import Visit
from yowzie.store import moderation, players
from yowzie.store.history import Pagination
from yowzie.store.names import Player
from yowzie.ui.parts import Choice
from yowzie.ui.text import SILENCE, Name, Text, good
from yowzie.ui.view import View

_NOBODY = Text("You have muted nobody. Mute a player when you decline their invitation.")


async def run(visit: Visit) -> Text:
    login, storage, message = visit.account.login, visit.services.storage, SILENCE
    muted = lists.LiveList[Player](visit, lambda player: player.key)

    async def read_page(number: int) -> lists.Page[Player]:
        found = await storage.read(players.muted_players, login.player)
        page, shown = lists.page_of(found, number)
        return muted_view(shown, page), page, shown

    while (key := await muted.choose(read_page, message)).isdigit():
        other = muted.picked(key)
        await storage.write_synced(moderation.unmute, login, other)
        message = good(f"You hear from {words.name_of(other, ambiguous=False)} again.")
    return SILENCE


def muted_view(muted: list[Player], page: Pagination) -> View:
    names = (words.name_of(each, sum(o.name == each.name for o in muted) > 1) for each in muted)
    choices = [Choice("", Name(name)) for name in names]
    return lists.view("Muted players", choices, "Unmute whom?", "unmute", page, (), _NOBODY)
