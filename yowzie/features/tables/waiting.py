"""A challenge until it is taken: its maker's screen, with none of its dice, and withdrawing it."""

from yowzie.features.tables import stakes, terms
from yowzie.features.visit import Visit
from yowzie.game.live_table import LiveTable, names_at
from yowzie.store import stakes as stored_stakes
from yowzie.store import table_seats
from yowzie.store.modes import Stakes
from yowzie.store.table import Table
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.fitting import short_name
from yowzie.ui.parts import BLANK, Link, Panel, Part
from yowzie.ui.text import SILENCE, Text, Tone, good
from yowzie.ui.view import PRESS_ENTER, View

WITHDRAW = actions.letter("x", "withdraw")
_TOLD = "You will be told when it is taken."


def is_untaken(table: Table) -> bool:
    """Whether it is a challenge that waits for a taker, and so can be withdrawn."""
    return table.is_a_challenge and table.has_room


async def withdraw(visit: Visit, table_id: str) -> Text:
    """Take back the player's challenge. Returns what to say. Raises StoreError."""
    await visit.services.storage.write_synced(table_seats.withdraw, table_id, visit.account.login)
    await visit.account.load_all()  # today's games may be one fewer
    return good("Your challenge is withdrawn.")


async def wait_for_a_taker(visit: Visit, live: LiveTable) -> Text | None:
    """Show a challenge to its maker. Returns what to say if they leave, or None if they play."""
    storage, login = visit.services.storage, visit.account.login
    may_be_rated = await storage.read(stored_stakes.is_established, login.player)

    async def view() -> View:
        return waiting_view(live.table, visit.site_url, may_be_rated)

    key, shown = await visit.choose(view, live.changes)
    if key in WITHDRAW.keys:
        return await withdraw(visit, live.id)
    if key in shown.actions[-1].keys:
        is_open = live.table.has_room
        return good(f"Your challenge waits under Friends. {_TOLD}") if is_open else SILENCE
    await storage.write_synced(table_seats.play_first, live.id, login)
    storage.poll()
    return None


def waiting_view(table: Table, site_url: str, may_be_rated: bool) -> View:
    if table.stakes is not Stakes.UNDECIDED or table.closed:
        news = "The challenge is no longer waiting."
        if len(table.seats) > 1:
            news = f"{short_name(names_at(table)[1])} has taken your challenge."
        panel = Panel("", (good(news), Text(stakes.in_full(table), Tone.KEY)))
        return View("Your challenge", (BLANK, panel), (actions.go_on("play"), actions.leave()))
    where = "from the list" if table.listed else "by its link"
    lines = [Text(f"The other seat goes to the first who takes it {where}."), Text(_TOLD), BLANK]
    if may_be_rated:
        lines += Text(stakes.in_full(table), Tone.KEY), Text("Play first, and it is not rated.")
        # Not Enter, since that would too easily give up the rating.
        offered = actions.letter("p", "play first, unrated"), actions.leave("wait", Key.ENTER)
    else:
        lines.append(Text(stakes.in_full(table._replace(stakes=Stakes.NEW_MAKER)), Tone.KEY))
        offered = actions.go_on("play now", "p"), actions.leave()
    parts: list[Part] = [BLANK, Link(f"{site_url}/t/{table.id}"), BLANK] if site_url else [BLANK]
    parts.append(Panel("Waiting for a rival", tuple(lines), caption=terms.rules_and_time(table)))
    prompt = "Wait for a rival, or play first?" if may_be_rated else PRESS_ENTER
    return View("Your challenge", parts, (offered[0], WITHDRAW, offered[1]), prompt)
