"""Challenges: making one for the list or for a link, or taking one that waits."""

from yowzie.features.beginning import message_from
from yowzie.features.naming import take_a_name
from yowzie.features.tables import linked, rules
from yowzie.features.tables.joining import make_challenge, sit_at
from yowzie.features.visit import Visit
from yowzie.store import stakes, table_lists, table_seats
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.parts import Masthead, Panel, Term, Terms
from yowzie.ui.text import SILENCE, Text
from yowzie.ui.view import View

ADDRESS = "challenge"

_MY_OWN = actions.letter("n", "make my own")
_STEPS = (
    Term("Send a link", "Only those who have it can take the other seat."),
    Term("Get the same dice", "Play at the same time, or days apart."),
    Term("See who won", "The best score wins, and the coach tells luck from skill."),
)


async def run(visit: Visit, asked: bool = False) -> Text:
    """Offer to make a challenge that only its link opens. `asked` says that was just asked for."""
    choice, message = rules.RulesChoice(visit), SILENCE
    with visit.at(ADDRESS):
        while True:
            key: str = Key.ENTER
            if not (asked and visit.account.player):
                key = await visit.call.hotkey(link_view(choice.action)._replace(message=message))
            asked = False
            if key in choice.action.keys:
                message = choice.change()
            elif key != Key.ENTER or not await _has_a_name(visit):
                return SILENCE
            elif not (message := await message_from(by_link(visit, choice.name))).is_trouble:
                return message


def link_view(change_rules: actions.Action) -> View:
    parts = Masthead("Challenge a friend"), Panel("How it works", (Terms(_STEPS),))
    return View("Challenge", parts, (actions.go_on("get a link"), change_rules, actions.leave()))


async def take_or_make(visit: Visit, rules_name: str) -> Text:
    """Offer the challenge that has waited longest or, failing that, make one for the list."""
    storage, player = visit.services.storage, visit.account.login.player
    if waiting := await storage.read(table_lists.open_challenges, player):
        taken = await linked.offer(visit, waiting[-1].table_id, instead=_MY_OWN)
        if taken is not None:
            return taken
    table_id = await make_challenge(visit, rules_name, listed=True)
    if not await storage.read(stakes.is_established, player):  # so waiting would gain nothing
        await storage.write_synced(table_seats.play_first, table_id, visit.account.login)
    return await sit_at(visit, table_id)


async def _has_a_name(visit: Visit) -> bool:
    return bool(visit.account.player) or await take_a_name(visit, "to challenge a friend")


async def by_link(visit: Visit, rules_name: str) -> Text:
    """Make a challenge that only its link opens."""
    return await sit_at(visit, await make_challenge(visit, rules_name, listed=False))
