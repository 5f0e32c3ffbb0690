"""The turns of one game, from any source. Every move is saved before its result is shown."""

from collections.abc import Awaitable

from yowzie.changes import Watch
from yowzie.coach.turn import Ranked, Turn, move_for
from yowzie.dialog.call import Woken
from yowzie.features import help, options
from yowzie.features.play import commentary, prompts, view
from yowzie.features.play.controls import Classic, Command, Controls, Cursor
from yowzie.features.play.sources import Company, GameSource, GameState, Hints, Saving
from yowzie.features.play.talk import talk
from yowzie.features.visit import Visit
from yowzie.game.accounts import Account
from yowzie.rules.boxes import Box
from yowzie.rules.game import POSITIONS, Move
from yowzie.store.errors import StoreError
from yowzie.ui.actions import Actions
from yowzie.ui.game_parts import GameArea, ScoreCard, Throw
from yowzie.ui.text import SILENCE, Phrase, Text, Tone, good, trouble
from yowzie.ui.view import Field, Purpose, View

CAUGHT_UP = trouble("This game moved on in another call. You have caught up with it.")
TUMBLE_FRAMES, FRAME_SECONDS = 4, 0.07
_WITH_COMPANY = (*prompts.SAY.keys, *prompts.OTHER_RIVAL.keys)


def left_saved(account: Account) -> Text:
    """What the menu says to somebody who has left a game unfinished."""
    for_a_guest = "a day" if account.owner else "this call"
    return good(f"Your game {'is saved' if account.player else f'is kept for {for_a_guest}'}.")


def _commands_for(state: GameState) -> Actions:
    """What can be done besides a move, the most needed first."""
    commands = [prompts.way_back(state.back_to), prompts.HELP]
    if state.hints is not Hints.NONE:
        commands.append(prompts.HINT)
    if state.talk:
        commands.append(prompts.SAY)
    if state.rivals > 1:
        commands.append(prompts.OTHER_RIVAL)
    if state.rival and state.rival.last_turn:
        commands.append(prompts.THEIR_TURN)
    return (*commands, prompts.REDRAW)


class Play:
    """Takes a player's keys for one game, and holds the entry, hint and message on show."""

    _state: GameState
    _watch: Watch  # on the source, since the state was read
    _controls: Controls

    def __init__(self, visit: Visit, source: GameSource, message: Text = SILENCE) -> None:
        self._visit, self._source = visit, source
        self._call, self._account = visit.call, visit.account
        self._message = message
        self._scored = SILENCE
        self._advice: list[Ranked] = []
        self._whole_card = True

    async def run(self, throwing: bool | None = None) -> None:
        """Play until the game is over or the player leaves it.

        `throwing` says whether the first dice are seen to be thrown, as a new game's are.
        """
        await self._refresh()
        self._controls = await self._new_controls()
        if throwing is None:
            throwing = not self._state.game.moves
        if throwing:
            await self._announce_the_throw()
        while not (self._state.game.over or self._state.called_off):
            key = await self._call.key(self._view(), self._watch, bool(self._controls.entry))
            if key != Woken.CHANGED and await self._press(key) is Command.MENU:
                return
            if self._watch.changed():
                await self._refresh()
            if self._controls.game != self._state.game:
                self._controls, self._advice = await self._new_controls(), []

    async def _refresh(self) -> None:
        self._watch = Watch(self._source.changes)
        self._state = state = await self._source.state()
        # These are worked out once for each state, and not for every key.
        self._title = view.title_of(state.game, state.label)
        self._rival = view.card_of(state.rival)
        self._cheer = commentary.cheer(state.game)
        self._commands = _commands_for(state)

    async def _press(self, key: str) -> Command | None:
        """Act on a key, and return the command that it completed, if any."""
        if isinstance(self._controls, Cursor) != options.holds_dice(self._visit):  # a new window
            self._controls = await self._new_controls()
        self._message = SILENCE
        if (company := self._state.company) and key in _WITH_COMPANY:
            await self._talk_or_switch_rival(company, key)
            return None
        held, intent = self._controls.held, self._controls.press(key)
        if self._controls.held != held:
            await self._source.hold(self._controls.held)
        if isinstance(intent, Command):
            await self._obey(intent)
            return intent
        if isinstance(intent, Text):
            self._message = intent
        elif intent is not None:
            await self._move(intent)
        return None

    async def _talk_or_switch_rival(self, company: Company, key: str) -> None:
        """Act on a key that is for the other players. It leaves a half-typed entry alone."""

        async def fresh_view() -> View:
            await self._refresh()
            return self._view()

        if key in prompts.SAY.keys and self._state.talk is None:
            self._message = trouble("The sysop has turned talk off.")
        elif key in prompts.SAY.keys:
            self._message = await talk(self._call, company, self._source.changes, fresh_view)
        else:
            await company.next_rival()
            self._whole_card = True
        await self._refresh()

    async def _obey(self, command: Command) -> None:
        if command is Command.REDRAW:
            self._whole_card = True
            self._call.display.redraw()
        elif command is Command.HINT:
            await self._hint()
        elif command is Command.HELP:
            await help.show_pages(self._visit, self._state.game.rules, in_a_game=True)
        elif command is Command.THEIR_TURN:
            rival = self._state.rival
            if rival and rival.last_turn:
                await self._call.hotkey(view.their_turn_view(rival.name, rival.last_turn))
            else:
                self._message = trouble("No rival has had a turn that you can see.")

    async def _new_controls(self) -> Controls:
        game = self._state.game
        if not options.holds_dice(self._visit):
            return Classic(game)
        held = await self._source.held()
        return Cursor(game, frozenset(POSITIONS).difference(game.thrown) if held is None else held)

    def _throw(self, in_play: bool = True) -> Throw:
        """The dice, which can be picked only `in_play`."""
        game, controls = self._state.game, self._controls
        tags = view.tags_of(game, controls.marked, controls.mark)
        return Throw(game.dice, tags, cheer=self._cheer, pickable=in_play and game.rolls_left > 0)

    def _area(self, throw: Throw, in_play: bool = True) -> GameArea:
        """The dice, the card and all that goes with them. Only `in_play` can a box be picked."""
        state, controls, account = self._state, self._controls, self._account
        scoring = controls.prompt.text == prompts.SCORE.text
        card = ScoreCard(
            state.game,
            self._rival,
            state.player or "You",
            shows_pays=(account.profile.checking or scoring) and not throw.tumbling,
            picked=controls.picked,
            pickable=in_play,
            whole=self._whole_card and in_play,
        )
        tip = self._tip() if account.is_new and state.game.turn == 1 else ""
        return GameArea(
            throw,
            card,
            state.side,
            state.talk,
            self._scored,
            aside=state.aside,
            tip=tip,
            link=state.link,
        )

    def _tip(self) -> Phrase:
        if self._call.display.in_browser:
            return prompts.BROWSER_TIP
        return prompts.BOTH_STYLES[isinstance(self._controls, Cursor)]

    def _view(self) -> View:
        game, controls, message = self._state.game, self._controls, self._message
        player, prompt = self._state.player, controls.prompt
        if self._advice and not message.text:
            keys = controls.keys_for(move_for(self._advice[0].choice, game.dice))
            message = commentary.hint(keys, self._advice, game)
        return View(
            self._title,
            [self._area(self._throw())],
            prompt.actions + self._commands,
            f"{player}: {prompt.text}" if player else prompt.text,
            message,
            field=Field(Purpose.MOVE, controls.entry) if isinstance(controls, Classic) else None,
        )

    async def _move(self, move: Move) -> None:
        before = self._state.game
        if not await self._saved(self._source.submit(move)):
            return
        await self._refresh()
        if self._state.called_off:
            return
        game = self._state.game
        self._controls = self._controls.after(game)
        self._advice, self._whole_card, self._scored = [], False, SILENCE
        if isinstance(move, Box):
            self._scored = commentary.scored(before.card, game.card, move)
            self._account.is_new = False
        await self._announce_the_throw()

    async def _announce_the_throw(self) -> None:
        """Let the dice tumble, and ring the bell, for those who want that."""
        game, profile = self._state.game, self._account.profile
        if not game.over and options.tumbles(self._visit):
            waiting, throw = self._view()._replace(prompt="", message=SILENCE), self._throw()
            frames = (
                waiting._replace(parts=[self._area(view.tumbling(throw, game, left))])
                for left in range(TUMBLE_FRAMES, 0, -1)
            )
            await self._call.animate(frames, FRAME_SECONDS)
        if profile.checking and profile.bell and commentary.pays_in_a_pattern(game):
            self._call.display.ring()

    async def _hint(self) -> None:
        if self._state.hints is Hints.NONE:
            self._message = trouble(self._state.about_hints)
            return
        if self._state.hints is Hints.AT_A_PRICE:
            asking = self._view()._replace(
                parts=[self._area(self._throw(in_play=False), in_play=False)],
                actions=prompts.CONFIRM_HINT.actions,
                prompt=prompts.CONFIRM_HINT.text,
                message=Text(self._state.about_hints, Tone.KEY),
                confirms=True,
            )
            answer = await self._call.hotkey(asking)
            if answer != "y" or not await self._saved(self._source.pay_for_hints()):
                return
        game = self._state.game
        self._advice = Turn.perfect(game.card).rank(game.dice, game.rolls_left)[:2]

    async def _saved(self, change: Awaitable[Saving]) -> bool:
        """Whether a change to the game was saved. If not, the player is told why."""
        try:
            outcome = await change
        except StoreError as error:
            self._message = trouble(f"Not saved, so not played: {error}.")
            return False
        if outcome is Saving.CAUGHT_UP:
            self._message, self._scored, self._whole_card = CAUGHT_UP, SILENCE, True
        return outcome is Saving.SAVED
