"""Starts the flow that a browser's address names.

Arriving never changes anything. What would begin a game or need a name is offered with a button.
"""

from contextlib import suppress

from yowzie import dates, words
from yowzie.features import badges, game_page, player_page, seasons
from yowzie.features.beginning import message_from
from yowzie.features.menu import FEATURES, Feature, run_feature
from yowzie.features.offers import MODE_ADDRESSES, PARTY_ADDRESS, Resume, mode_of
from yowzie.features.pass_and_play import pass_and_play
from yowzie.features.puzzles import puzzles
from yowzie.features.tables import challenge, linked
from yowzie.features.visit import Visit
from yowzie.store.errors import StoreError
from yowzie.store.modes import Mode
from yowzie.store.results.queries import Boards
from yowzie.store.saved_games import SavedGame
from yowzie.store.table import is_a_tables_id
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.game_parts import Standing, Standings
from yowzie.ui.parts import MOTTO, Centered, Masthead, Panel
from yowzie.ui.text import SILENCE, Text
from yowzie.ui.view import View

ABOUT_THE_DAILY_DICE = "The same dice for everybody, and one try a day."

MODES = {address: mode for mode, address in MODE_ADDRESSES.items()}
FEATURES_BY_ADDRESS = {feature.address: feature for feature in FEATURES}
# The screens that are reached from others, and not from the menu.
SCREENS = {badges.ADDRESS: badges.run, seasons.ADDRESS: seasons.run}


async def go_to(visit: Visit, address: str, asked: bool) -> Text:
    """Run the flow at an address, and return what the menu should say afterwards.

    `asked` says that the player pressed its button as a guest, and has since signed in.
    """
    if address in MODES:
        return await _go_to_a_game(visit, MODES[address], asked)
    if address in FEATURES_BY_ADDRESS:
        return await _go_to_a_feature(visit, FEATURES_BY_ADDRESS[address])
    if address in SCREENS:
        return await SCREENS[address](visit)
    if address == PARTY_ADDRESS:
        return await pass_and_play.run(visit, reopening=True)
    match address.split("/"):
        case [challenge.ADDRESS]:
            return await challenge.run(visit, asked)
        case ["t", table_id] if is_a_tables_id(table_id.lower()):
            return await message_from(linked.run(visit, table_id.lower(), asked))
        case ["games", game_id]:
            return await game_page.run(visit, game_id)
        case ["puzzles", place]:
            return await puzzles.run(visit, place)
        case ["players", player_id]:
            return await player_page.run(visit, player_id)
    return SILENCE


def mode_offer(mode: Mode, board_name: str) -> View:
    """What stands at a mode's address until its game is begun."""
    if mode is Mode.DAILY:
        title = words.daily_dice(dates.today())
        return _offer(title, board_name, ABOUT_THE_DAILY_DICE, "play today's dice")
    if mode is Mode.VERSUS:
        about = "Three rivals, from a puppy to perfect play."
        return _offer("Versus the computer", board_name, about, "choose a rival")
    return _offer("A new game", board_name, MOTTO, "play now")


def _offer(title: str, board_name: str, about: str, button: str) -> View:
    parts = Masthead(board_name), Panel("", (Centered(about),))
    return View(title, parts, (actions.go_on(button), actions.leave()))


async def _go_to_a_game(visit: Visit, mode: Mode, asked: bool) -> Text:
    """Go on with the latest game of a mode, or show how it ended, or else offer a new one."""
    last = await visit.account.load(mode)
    if last and last.posted and mode is Mode.DAILY and last.day != dates.today():
        last = None
    headline = None
    with suppress(StoreError):
        headline = await visit.ask_briefly(Boards.headline)
    if not (last or asked):
        with visit.at(MODE_ADDRESSES[mode]):
            offer = mode_offer(mode, visit.services.config.board_name)
            if mode is Mode.DAILY and headline and headline.daily:
                leaders = (Standing(words.player(each), each.best) for each in headline.daily)
                offer = offer._replace(parts=[*offer.parts, Standings("To beat", tuple(leaders))])
            if await visit.call.hotkey(offer) != Key.ENTER:
                return SILENCE
    return await mode_of(visit, mode).run(_resume_unasked, headline, reopening=last)


async def _resume_unasked(saved: SavedGame, starting_anew: str) -> Resume:
    return Resume.YES


async def _go_to_a_feature(visit: Visit, feature: Feature) -> Text:
    if feature.needs_a_name and not visit.account.player:
        about = f"You need a name {feature.needs_a_name}. It takes a moment, and no password."
        offer = _offer(feature.label, visit.services.config.board_name, about, "take a name")
        with visit.at(feature.address):
            if await visit.call.hotkey(offer) != Key.ENTER:
                return SILENCE
    return await run_feature(visit, feature)
