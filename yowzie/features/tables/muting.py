"""Muting somebody who is at a table of one's own, or has made one that is listed."""

from collections.abc import Iterable

from yowzie.features import lists
from yowzie.features.visit import Visit
from yowzie.game.live_table import names_at
from yowzie.store import moderation, players
from yowzie.store.names import Player
from yowzie.store.table import Table
from yowzie.ui import actions
from yowzie.ui.fitting import short_name
from yowzie.ui.parts import Choice
from yowzie.ui.text import SILENCE, Name, Text, good

MUTE = actions.letter("m", "mute")
WHAT_IT_DOES = "Muting hides their invitations, tables and talk until you invite them."

_NONE = Text("There is nobody left to mute.")


def people_at(tables: Iterable[Table], me: Player) -> dict[Player, str]:
    """Those whom a player could mute at some tables, each with their name as it is shown."""
    people: dict[Player, str] = {}
    for table in tables:
        seats = table.seats[:1] if table.seat_of(me) is None else table.seats
        for seat, name in zip(seats, names_at(table), strict=False):
            if seat.player and not seat.player.is_same(me):
                people.setdefault(seat.player, name)
    return people


async def mute_somebody(visit: Visit, tables: Iterable[Table]) -> Text:
    """Ask whom, and mute them. Returns what to say. Raises StoreError."""
    login, storage = visit.account.login, visit.services.storage
    names = people_at(tables, login.player)
    muted = await storage.read(players.muted_by, login.player)
    people = [player for player in names if player.key not in muted]
    listed = lists.LiveList[Player](visit, lambda player: player.key)

    async def read_page(number: int) -> lists.Page[Player]:
        page, shown = lists.page_of(people, number)
        choices = [Choice("", Name(names[player])) for player in shown]
        view = lists.view("Mute", choices, "Mute whom?", "mute", page, when_empty=_NONE)
        return view._replace(advice=Text(WHAT_IT_DOES)), page, shown

    if not (key := await listed.choose(read_page, SILENCE)).isdigit():
        return SILENCE
    await storage.write_synced(moderation.mute, login, listed.picked(key))
    return good(f"{short_name(names[listed.picked(key)])} is muted.")
