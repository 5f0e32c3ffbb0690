"""The main menu: the ways to play, what is going on today, and the keys to everything else."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from importlib import import_module
from typing import NamedTuple

from yowzie import dates, words
from yowzie.changes import Changes
from yowzie.dialog.keyboard import Navigated
from yowzie.features import offers, options
from yowzie.features.offers import MODE_KEYS, WAITS, Resume
from yowzie.features.visit import Visit
from yowzie.reports.news import from_the_sysop, sentence
from yowzie.store import table_status
from yowzie.store.boards import Entry, Headline
from yowzie.store.errors import StoreError
from yowzie.store.modes import Mode
from yowzie.store.players import Profile
from yowzie.store.results.news import announcements, news
from yowzie.store.results.queries import Boards
from yowzie.store.saved_games import SavedGame
from yowzie.store.stories import Story
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.actions import LEAVE, Action
from yowzie.ui.parts import Choice, Leader, Masthead, Menu, Today
from yowzie.ui.text import SILENCE, Text, Tone, good, trouble
from yowzie.ui.view import View


class Group(Enum):
    """Where a line goes on the menu."""

    PLAY = auto()
    PLACES = auto()
    TODAY = auto()  # with today's news


class Feature(NamedTuple):
    """A line on the menu."""

    key: str
    label: str
    module: str  # in this package, with a coroutine `run(visit)` that returns what to say after
    group: Group = Group.PLACES
    path: str = ""  # in a browser's address, if not the module's name
    needs_a_name: str = ""  # what for, if a guest must take one first
    state: Callable[[Visit], Awaitable[Text]] | None = None  # reads what to show beside the label
    offered: Callable[[Visit], object] = lambda visit: True  # whether it is on the menu now

    @property
    def address(self) -> str:
        return self.path or self.module


# A module is imported when its key is pressed, so that a door starts sooner.
FEATURES = [
    Feature(
        "f",
        "Friends",
        "tables.friends",
        Group.PLAY,
        "friends",
        needs_a_name="to play at tables",
        state=offers.state_of_friends,
    ),
    Feature(
        "u",
        "Weekly cup",
        "cup.cup",
        Group.PLAY,
        "cup",
        state=offers.state_of_the_cup,
        offered=lambda visit: visit.services.config.cup,
    ),
    Feature(
        "z", "Puzzles", "puzzles.puzzles", Group.PLAY, "puzzles", state=offers.state_of_puzzles
    ),
    Feature(
        "g",
        "Pass and play",
        "pass_and_play.pass_and_play",
        Group.PLAY,
        "pass",
        state=offers.state_of_the_party,
    ),
    Feature("s", "Score board", "boards", path="scores"),
    Feature("m", "My games", "my_games", path="games", needs_a_name="to keep your games"),
    Feature("w", "Who is on", "who", state=offers.others_on),
    Feature("o", "You", "you", path="me", state=offers.password_reminder),
    Feature("h", "Help", "help"),
    Feature("n", "News", "news", Group.TODAY),
    Feature(
        "x",
        "Share your daily dice",
        "sharing",
        Group.TODAY,
        "share",
        offered=offers.shareable_daily,
    ),
]
# With more callers than this at a process's menus, each menu is read again only once a minute,
# or when its own caller is invited. They would otherwise all be read whenever any game ends.
CROWD = 50
_REFRESH_SECONDS = 60
_STORIES_SHOWN = 2
_ALIASES = {Key.ENTER: "p", "?": "h"}
# Keys that work though the menu may not list them. A setting that cannot be changed says why.
_OTHER_KEYS = Action("", "", (*_ALIASES, *MODE_KEYS, *options.KEYS, "q")).unlisted


class MainMenu:
    def __init__(self, visit: Visit, message: Text) -> None:
        self._visit, self._message = visit, message
        self._headline: Headline | None = None  # None while the scores are not ready
        self._result_due = self._greeting_due = visit.account.player is not None
        self._stale = Changes()  # announced when the menu on show should be read again
        self._timer: asyncio.TimerHandle | None = None

    async def run(self, address: str, asked: bool) -> None:
        """Do what the player chooses until they quit, beginning with a browser's address."""
        while True:
            try:
                if address:
                    await self._go_to(address, asked)
                elif (key := await self._choose()) != "q":
                    self._message = await self._act(_ALIASES.get(key, key))
                elif self._visit.call.display.in_browser:
                    raise Navigated("me")  # a page is simply closed, but signing out is there
                else:
                    break
                address = ""
            except Navigated as navigated:
                address, asked, self._message = navigated.address, False, SILENCE
            except StoreError as error:
                address, self._message = "", trouble(f"The scores cannot be read: {error}.")
        with suppress(StoreError):
            await self._visit.account.register()

    async def _go_to(self, address: str, asked: bool) -> None:
        from yowzie.features.addresses import go_to  # which only a browser needs

        await self._visit.count_waiting()
        afterwards = await go_to(self._visit, address, asked)
        self._message = afterwards if afterwards.text else self._message

    async def _act(self, key: str) -> Text:
        """Do what a key stands for, and return what to say afterwards."""
        if key in options.KEYS:
            refusal = await options.change(self._visit, key)
            if refusal.text or key in options.ON_THE_MENU:
                return refusal
            return options.state_in_words(self._visit, key)
        if key in MODE_KEYS:
            mode = offers.mode_of(self._visit, MODE_KEYS[key])
            return await mode.run(self._ask_to_resume, self._headline)
        [feature] = (each for each in FEATURES if each.key == key)
        return await run_feature(self._visit, feature)

    async def _choose(self) -> str:
        """Show the menu, and keep it up to date until a key is pressed."""
        visit, services = self._visit, self._visit.services
        services.callers_at_the_menu += 1
        try:
            with (
                services.updates.changes.heard_by(self._refresh_unless_crowded),
                services.scoreboard.caught_up.heard_by(self._refresh_if_incomplete),
                visit.invitations.heard_by(self._stale.announce),
            ):
                key, _ = await visit.choose(self._view_for_choosing, self._stale)
        finally:
            services.callers_at_the_menu -= 1
            if self._timer:
                self._timer.cancel()
        return key

    def _refresh_unless_crowded(self) -> None:
        if self._visit.services.callers_at_the_menu <= CROWD:
            self._stale.announce()

    def _refresh_if_incomplete(self) -> None:
        if self._headline is None:
            self._stale.announce()

    def _refresh_in_a_minute(self) -> None:
        if self._timer:
            self._timer.cancel()
        # Or just after midnight, lest the timer be early and the day not yet over.
        seconds = min(_REFRESH_SECONDS, dates.seconds_until_tomorrow() + 1)
        self._timer = asyncio.get_running_loop().call_later(seconds, self._stale.announce)

    async def _view_for_choosing(self) -> View:
        """The menu with its message, after closing any tables that are due."""
        visit, services = self._visit, self._visit.services
        self._refresh_in_a_minute()
        with suppress(StoreError):
            await services.tables.settle(visit.account.player)
        with suppress(StoreError):
            await visit.count_waiting()
            await self._tell_the_latest_result()
        view = await self._read()
        if self._headline:
            self._greet(self._headline)
            services.bulletins.refresh()
            services.snapshot.soon()
        return view._replace(actions=(*view.actions, _OTHER_KEYS), message=self._message)

    async def _read(self) -> View:
        """Read all that the menu shows. It does without whatever cannot be read just now."""
        visit, services = self._visit, self._visit.services
        headline, today, announcement = None, None, SILENCE
        with suppress(StoreError):
            headline, stories = await visit.ask_briefly(_front_page)
            today = today_of(headline, stories)
        with suppress(StoreError):
            if announced := await services.storage.read(announcements):
                announcement = from_the_sysop(announced[0])
        self._headline = headline
        to_play = *offers.mode_choices(visit, headline), *await _choices(visit, Group.PLAY)
        menu = Menu(
            choices=tuple(sorted(to_play, key=lambda choice: choice.tone is not WAITS)),
            places=(*await _choices(visit, Group.PLACES), offers.QUIT),
            aside=await _choices(visit, Group.TODAY),
            settings=options.listed(visit, options.ON_THE_MENU),
            today=today,
            new_dice_in=words.hours_and_minutes(dates.seconds_until_tomorrow()),
            caution=trouble(offers.last_game_warning(visit, headline)),
            announcement=announcement,
        )
        view = menu_view(services.config.board_name, menu)
        if visit.call.display.in_browser:
            from yowzie.features import home  # which only a browser needs

            return view._replace(parts=[await home.arranged(menu, visit, headline)])
        return view

    async def _tell_the_latest_result(self) -> None:
        """On arrival, tell of a table's result that the player has yet to see."""
        visit = self._visit
        due, self._result_due = self._result_due, False
        # A browser lists them, and a fault matters more.
        if not due or visit.call.display.in_browser or self._message.is_trouble:
            return
        player = visit.account.login.player
        if await visit.services.storage.read(table_status.count_new_results, player):
            from yowzie.features.tables.results import new_results  # which few calls need

            for result in await new_results(visit, most=1):
                self._message = result.message

    def _greet(self, headline: Headline) -> None:
        """Give one line of news, the first time that the menu has nothing else to say."""
        if not self._greeting_due or self._message.text:
            return
        self._greeting_due = False
        account, today = self._visit.account, dates.today()
        for name, text in _personal_news(headline).items():
            if name not in account.profile.heard:
                self._message = Text(text, Tone.KEY)
                self._visit.services.background.start(account.remember(partial(_heard, name)))
                return
        daily = account.games.get(Mode.DAILY)
        if not (headline.played_today or (daily and daily.day == today and daily.game.over)):
            self._message = Text("Today's dice are waiting.", Tone.KEY, "Press D.")

    async def _ask_to_resume(self, saved: SavedGame, starting_anew: str) -> Resume:
        yes, no = Action("Y", "resume", ("y", Key.ENTER)), actions.letter("n", starting_anew)
        no = no._replace(warning=offers.GIVING_UP)
        about = good(f"You were on turn {saved.game.turn}, with {saved.game.card.total} so far.")
        view = (await self._read())._replace(
            actions=(yes, no, actions.leave()),
            prompt="Resume your game?",
            message=about,
            confirms=True,
        )
        key = await self._visit.call.hotkey(view)
        if key in LEAVE:
            return Resume.NEITHER
        return Resume.START_ANEW if key == "n" else Resume.YES


async def run_feature(visit: Visit, feature: Feature) -> Text:
    """Run a line of the menu, and return what to say afterwards."""
    with visit.at(feature.address):
        if feature.needs_a_name and not visit.account.player:
            from yowzie.features.naming import take_a_name  # which only a guest needs

            if not await take_a_name(visit, feature.needs_a_name):
                return SILENCE
        message: Text = await import_module(f"yowzie.features.{feature.module}").run(visit)
        return message


def menu_view(board_name: str, menu: Menu) -> View:
    every = menu.choices + menu.places + menu.aside + menu.settings
    keys = (each.key for each in every if each.key)
    listed = Action("", "", tuple(keys)).unlisted
    return View(
        f"Yowzie menu: {board_name}" if board_name else "Yowzie menu",
        [Masthead(board_name), menu],
        (actions.go_on("plays").without_button, actions.CTRL_C, listed),
        "Your choice?",
    )


def today_of(headline: Headline, stories: list[Story]) -> Today:
    def leader(entry: Entry) -> Leader:
        return Leader(entry.rank, words.player(entry), entry.best, entry.mine)

    month, record = (leader(e) if e else None for e in (headline.month, headline.record))
    return Today(tuple(map(leader, headline.daily)), month, record, tuple(map(sentence, stories)))


def _front_page(boards: Boards) -> tuple[Headline, list[Story]]:
    return boards.headline(), news(boards, per_topic=1)[:_STORIES_SHOWN]


async def _choices(visit: Visit, group: Group) -> tuple[Choice, ...]:
    """The features of one group that are on offer, each with its state."""
    choices = []
    for feature in FEATURES:
        if feature.group is group and feature.offered(visit):
            state = SILENCE
            if feature.needs_a_name and not visit.account.player:
                state = Text(offers.NEEDS_A_NAME)
            elif feature.state:
                with suppress(StoreError):
                    state = await feature.state(visit)
            tone = state.tone if state.text else Tone.QUIET
            choices.append(Choice(feature.key, feature.label, state.text, tone))
    return tuple(choices)


def _personal_news(headline: Headline) -> dict[str, str]:
    """News that a player is told only once, the best first, by a name that begins with its kind."""
    found = {}
    if headline.record_lost_in and (record := headline.record):
        text = f"Your record fell! {words.player(record)} has it now, with {record.best}."
        found[f"record {headline.record_lost_in}"] = text
    if headline.won_yesterday is not None:
        text = f"You won yesterday's daily dice, with {headline.won_yesterday}!"
        found[f"won before {dates.today()}"] = text
    return found


def _heard(name: str, profile: Profile) -> Profile:
    """A profile that has heard some news. Only the latest of each kind needs remembering."""
    kind = name.split()[0]
    others = (other for other in profile.heard if not other.startswith(kind))
    return profile._replace(heard=(*others, name))
