"""The turns of one game. Every move is saved before its result is shown."""

from yowzie.coach.turn import Ranked, Turn, move_for
from yowzie.rules.boxes import Box
from yowzie.rules.game import Move, write_move
from yowzie.screens import table
from yowzie.screens.frame import SILENCE, Message, trouble
from yowzie.screens.table import Table
from yowzie.session.call import Call
from yowzie.session.controls import Classic, Command, Cursor, Refusal
from yowzie.session.match import Match
from yowzie.session.seat import Seat
from yowzie.store.records import SetAside, StoreError
from yowzie.store.saved import HINT, Mode, SavedGame
from yowzie.terminal.keys import Key


class Play:
    def __init__(self, call: Call, seat: Seat, saved: SavedGame, message: Message) -> None:
        self._call, self._seat, self._saved = call, seat, saved
        self._match = Match(saved)
        self._controls = self._new_controls()
        self._message = message
        self._scored = ""
        self._advice: list[Ranked] = []
        self._whole_card = True

    async def run(self) -> SavedGame:
        """Until the game is over or the player leaves it. Raises Overtaken."""
        if not self._saved.game.moves:
            self._ring()
        while not self._saved.game.over:
            await self._match.catch_up(self._seat.house, self._saved)
            shown = self._call.show(self._table(), draft=bool(self._controls.entry))
            if shown and self._call.display.fixed and isinstance(self._controls, Classic):
                self._controls.seen()
            key = await self._call.key()
            fixed = self._call.display.fixed
            if isinstance(self._controls, Cursor) and not fixed:  # the window has shrunk
                self._controls = self._new_controls()
            if key == Key.ENTER:
                self._call.display.answered()
            if key == Key.ENTER or fixed:
                self._message = SILENCE
            match intent := self._controls.press(key):
                case None:
                    pass
                case Refusal(why):
                    self._message = trouble(why)
                case Command.MENU:
                    break
                case Command.REDRAW:
                    self._whole_card = True
                    self._call.display.redraw()
                case Command.HINT:
                    await self._hint()
                case _:
                    await self._move(intent)
        return self._saved

    def _new_controls(self) -> Classic | Cursor:
        fixed, game = self._call.display.fixed, self._saved.game
        return Cursor(game) if self._seat.profile.cursor_keys and fixed else Classic(game)

    def _table(self) -> Table:
        saved, controls = self._saved, self._controls
        prompt, rival = controls.prompt, self._match.rival
        hint = None
        if self._advice:
            keys = controls.keys_for(move_for(self._advice[0].choice, saved.game.dice))
            hint = table.hint(keys, self._advice)
        return Table(
            game=saved.game,
            label=table.label(saved, rival),
            rival=rival,
            prompt=prompt,
            shows_pays=self._seat.profile.checking or prompt.text == table.SCORE.text,
            entry=controls.entry,
            picked=controls.picked,
            marked=controls.marked,
            message=self._message,
            scored=self._scored,
            hint=hint,
            whole_card=self._whole_card,
        )

    async def _move(self, move: Move) -> None:
        before = self._saved.game.card
        if not await self._save(write_move(move)):
            return
        game = self._saved.game
        self._controls = self._controls.after(game)
        self._advice, self._whole_card, self._scored = [], False, ""
        if isinstance(move, Box):
            self._scored = table.scored(before, game.card, move)
        self._ring()

    async def _hint(self) -> None:
        if self._saved.mode is Mode.DAILY:
            self._message = trouble("There are no hints in daily dice.")
            return
        if not self._saved.practice:
            asking = self._table()._replace(prompt=table.CONFIRM_HINT, message=table.HINT_WARNING)
            answer = await self._call.hotkey(asking, ("y", "n", Key.ENTER, Key.ESC))
            if answer != "y" or not await self._save(HINT):
                return
        game = self._saved.game
        self._advice = Turn.perfect(game.card).rank(game.dice, game.rolls_left)[:2]

    async def _save(self, entry: str) -> bool:
        try:
            self._saved = await self._seat.extend(self._saved, entry)
        except SetAside:
            raise
        except StoreError as error:
            self._message = trouble(f"Not saved, so not played: {error}.")
            return False
        return True

    def _ring(self) -> None:
        game, profile = self._saved.game, self._seat.profile
        if profile.checking and profile.bell and table.best_pattern(game.card, game.dice):
            self._call.display.ring()
