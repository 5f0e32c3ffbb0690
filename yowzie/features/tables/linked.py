"""The offer of a seat, at a table's link or for a challenge. Only a button takes the seat."""

from yowzie import words
from yowzie.features.naming import take_a_name
from yowzie.features.tables import stakes, terms
from yowzie.features.tables.joining import sit_at
from yowzie.features.visit import Visit
from yowzie.game.live_table import names_at
from yowzie.store import table_seats, tables
from yowzie.store.database import Database
from yowzie.store.modes import DUEL, Stakes
from yowzie.store.names import Player
from yowzie.store.stakes import if_taken_by
from yowzie.store.table import Seat, Table
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.actions import Action
from yowzie.ui.fitting import short_name
from yowzie.ui.parts import BLANK, Choice, Choices, Masthead, Panel, Part
from yowzie.ui.text import SILENCE, Name, Text, Tone, trouble
from yowzie.ui.view import View

HOW_TABLES_WORK = "Everyone at a table gets the same dice, and the best score wins."

_SIT_DOWN = Action("Y", "sit down", (Key.ENTER, "y"))
_SIGN_IN = Action("Y", "sign in", (Key.ENTER, "y"))
_LEAVE = actions.leave("menu", "n")._replace(name="N")


async def run(visit: Visit, table_id: str, asked: bool) -> Text:
    """Go on with the player's game there, or offer a seat. `asked` says they have asked for one."""
    player = visit.account.player
    await visit.services.tables.settle()
    table = await visit.services.storage.read(_as_offered, table_id, player)
    # As a guest, they could not be told that a challenge would be rated.
    agreed = asked and not (table.is_a_challenge and table.stakes is Stakes.RATED)
    if table.game_of(player) or (agreed and player and not why_not(table, player)):
        return await sit_at(visit, table_id)
    return await offer(visit, table_id, by_link=True) or SILENCE


async def offer(
    visit: Visit, table_id: str, instead: Action | None = None, by_link: bool = False
) -> Text | None:
    """Offer a seat, and play there. Returns what to say, or None if `instead` is chosen.

    Whoever comes `by_link` may be new to the game, so they are shown its logo.
    """
    player, rated = visit.account.player, set[bool]()

    async def view() -> View:
        table = await visit.services.storage.read(_as_offered, table_id, player)
        rated.add(table.stakes is Stakes.RATED)
        shown = offer_view(table, player, with_logo=by_link)
        if instead:
            return shown._replace(actions=(*shown.actions[:-1], instead, actions.leave()))
        return shown

    with visit.at(f"t/{table_id}"):
        key, _ = await visit.choose(view)
        if instead and key in instead.keys:
            return None
        if key in _LEAVE.keys or not (player or await take_a_name(visit, "to sit down")):
            return SILENCE
    return await sit_at(visit, table_id, rated=all(rated))  # they may have read an earlier view


def _as_offered(db: Database, table_id: str, player: Player | None) -> Table:
    """A table with the stakes that it would have if a player sat down."""
    table = tables.load(db, table_id)
    return table._replace(stakes=if_taken_by(db, table, player))


def why_not(table: Table, player: Player | None) -> str:
    """Why a player, or with None a newcomer, cannot sit down; or "" if they can."""
    number = table.seat_of(player)
    if table.closed:
        return "That table has closed. You can make another under Friends."
    if number is not None:
        return table_seats.NO_SEAT if table.seats[number].declined else ""
    if table.has_room:
        return ""
    if table.is_a_challenge:
        return "Somebody has taken that challenge. You can make another under Friends."
    return f"That table is {'full' if table.for_anybody else 'by invitation only'}."


def offer_view(table: Table, player: Player | None, with_logo: bool = True) -> View:
    """A table with none of its dice, and whether there is a seat."""
    if not (refusal := why_not(table, player)):
        return _seat_view(table, player, with_logo)
    if player or table.closed:
        return View("A table", [Panel("", (trouble(refusal),))], (_LEAVE,))
    lines = trouble(refusal), Text("If you have a seat there, sign in. A new name will get none.")
    return View("A table", [Panel("", lines)], (_SIGN_IN, _LEAVE))


def _seat_view(table: Table, player: Player | None, with_logo: bool) -> View:
    names, mine = names_at(table), table.seat_of(player)
    seats = [
        Choice("", Name(name), _progress(seat), Tone.GOOD if seat.finished else Tone.QUIET)
        for number, (name, seat) in enumerate(zip(names, table.seats, strict=True))
        if not seat.declined and number != mine
    ]
    seats.append(Choice("", Text("You", Tone.KEY), "your seat is free", Tone.KEY))
    if player and mine is None:
        table = table._replace(seats=(*table.seats, Seat(player)))  # for the stakes to name them
    asks = "challenges you to a duel" if table.people == DUEL else "invites you to a table"
    headline = f"{short_name(names[0])} {asks}"
    if table.stakes is Stakes.CUP:
        headline = "Your game in the weekly cup"
    about = Text(HOW_TABLES_WORK), Text(stakes.in_full(table), Tone.KEY)
    parts: list[Part] = [Masthead(headline)] if with_logo else [BLANK, Text(headline, Tone.STRONG)]
    parts.append(Panel("At the table", (Choices(tuple(seats)),)))
    parts.append(Panel("The game", about, caption=terms.rules_and_time(table)))
    return View(f"Play with {names[0]}", parts, (_SIT_DOWN, _LEAVE), "Sit down? (Y/N)")


def _progress(seat: Seat) -> str:
    if seat.player is None:
        return "the computer"
    if seat.finished:
        return "has finished"
    return f"{words.count(seat.turns, 'turn')} played" if seat.turns else "yet to play"
