"""The menu as a browser shows it: the daily dice first, then the games that wait, then tiles."""

from contextlib import suppress

from yowzie import dates
from yowzie.features import offers
from yowzie.features.offers import MODE_ADDRESSES, MODE_KEYS, PARTY_ADDRESS, SHARE
from yowzie.features.tables import results, stakes, terms
from yowzie.features.tables.invitations import waits_for
from yowzie.features.visit import Visit
from yowzie.rules.game import TURNS
from yowzie.store import table_lists
from yowzie.store.boards import Headline
from yowzie.store.errors import StoreError
from yowzie.store.modes import Mode, Stakes
from yowzie.store.names import Player
from yowzie.store.results import best_scores
from yowzie.store.results.queries import Boards
from yowzie.store.table import Table
from yowzie.ui.parts import Choice, DailyDice, Menu, Waiting

_KEYS = {mode: key for key, mode in MODE_KEYS.items()}
_ABOUT = {
    "p": "On fresh dice",
    "v": "Three rivals",
    "g": "2 to 6 on one screen",
    "u": "Three rounds a week",
}
# The order of the tiles. The games that wait are listed above them, so the tiles stay put.
_TILES = "p", "", "v", "g", "z", "u"
_CHALLENGE = Choice("", "Challenge", about="Send a friend a link", link="challenge")
_MOST_TABLES, _MOST_RESULTS = 4, 3
# A place on the daily board that every try is above.
_BELOW_ALL = best_scores.Best(player=0, best=-1, seq=0, day=0, games=0, points=0, streak=0)


async def arranged(menu: Menu, visit: Visit, headline: Headline | None) -> Menu:
    """A terminal's menu, rearranged for a browser and with what only a browser shows."""
    tables: list[Waiting] = []
    callers, tries = 1, 0
    with suppress(StoreError):
        callers = await visit.services.presence.count()
        tables = await _tables(visit)
        tries = await visit.ask_briefly(_daily_tries)
    choices = {each.key: each._replace(about=_ABOUT.get(each.key, "")) for each in menu.choices}
    choices[_CHALLENGE.key] = _CHALLENGE
    del choices[_KEYS[Mode.DAILY]]
    friends = choices.pop("f")  # the header links to it, and its tables are listed above
    begin = None
    if not visit.account.player:
        begin = choices.pop(_KEYS[Mode.SOLO])._replace(label="Play now")
    return menu._replace(
        choices=tuple(choices[key] for key in sorted(choices, key=_place_of_a_tile)),
        places=(friends, *(each for each in menu.places if each != offers.QUIT)),
        aside=tuple(each for each in menu.aside if each.key not in SHARE.keys),
        settings=(),
        board_name=visit.services.config.board_name,
        callers=callers,
        begin=begin,
        daily=_daily_dice(menu, visit, headline, tries),
        waiting=(*tables, *_saved_games(visit)),
    )


def _daily_dice(menu: Menu, visit: Visit, headline: Headline | None, tries: int) -> DailyDice:
    [daily] = (each for each in menu.choices if each.key == _KEYS[Mode.DAILY])
    begun = Mode.DAILY in visit.account.unfinished
    played = offers.tried_today(visit, headline) and not begun
    if begun:
        button = "Go on with your try"
    else:
        button = "See today's board" if played else "Play today's dice"
    buttons = Choice(daily.key, button), *(each for each in menu.aside if each.key in SHARE.keys)
    streak = headline.streak if headline else 0
    facts = (
        f"{streak} days in a row" if streak > 1 else "",
        f"{tries:,} {'has' if tries == 1 else 'have'} played" if tries else "",
        "" if visit.account.player else daily.state,
        f"new dice in {menu.new_dice_in}",
    )
    return DailyDice(str(daily.label), buttons, tuple(filter(None, facts)), streak, played)


async def _tables(visit: Visit) -> list[Waiting]:
    """The tables that wait for the player's move, and then the results that they have not seen."""
    if not (player := visit.account.player):
        return []
    waiting = []
    if visit.waiting:
        page = await visit.services.storage.read(table_lists.page, player, 0, _MOST_TABLES)
        waiting = [_table(each, player) for each in page.tables if waits_for(each, player)]
    return [*waiting, *map(_result, await results.new_results(visit, _MOST_RESULTS))]


def _place_of_a_tile(key: str) -> int:
    return _TILES.index(key) if key in _TILES else len(_TILES)


def _daily_tries(boards: Boards) -> int:
    return best_scores.above(boards, best_scores.of_day(dates.today().toordinal()), _BELOW_ALL)


def _table(table: Table, player: Player) -> Waiting:
    mine = table.seat_of(player)
    name, seat = terms.rivals_of(table, mine), table.seats[mine or 0]
    if table.stakes is Stakes.CUP:
        state = f"weekly cup · {terms.time_left(table)}"
        return Waiting(name, state, f"t/{table.id}", "Go on" if seat.saved else "Play")
    if not seat.saved:
        return Waiting(name, f"invited; {stakes.in_brief(table)}", f"t/{table.id}", "Join")
    return Waiting(name, f"turn {seat.turns + 1} of {TURNS}", f"t/{table.id}")


def _result(result: results.Result) -> Waiting:
    state = " · ".join(filter(None, (result.score, result.talk)))
    return Waiting(result.headline, state, f"t/{result.table_id}", result.change or "See")


def _saved_games(visit: Visit) -> list[Waiting]:
    """The saved games, but for the daily dice, which have a button of their own."""
    games = (
        visit.account.games[m] for m in (Mode.SOLO, Mode.VERSUS) if m in visit.account.unfinished
    )
    waiting = [
        Waiting(
            f"Versus {saved.opponent.capitalize()}" if saved.opponent else "Your game",
            f"turn {saved.game.turn} of {TURNS}",
            MODE_ADDRESSES[saved.mode],
        )
        for saved in games
    ]
    if turn := visit.account.party_turn:
        waiting.append(Waiting("Pass and play", f"turn {turn} of {TURNS}", PARTY_ADDRESS))
    return waiting
