"""A game in play: dice, card, and what the player is about to do."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from yowzie.rules.boxes import Box
from yowzie.rules.dice import FACES, ROLLS, Dice
from yowzie.rules.game import POSITIONS, TURNS, Game
from yowzie.screens import card, commentary, prompts, theme, words
from yowzie.screens.actions import Actions, instructions
from yowzie.screens.card import NO_PAY, Rival
from yowzie.screens.felt import Tag, Tags, dice_rows
from yowzie.screens.frame import MARGIN, SILENCE, SPREAD, Look, Message, Page, marked
from yowzie.screens.panels import side_by_side
from yowzie.screens.prompts import Prompt
from yowzie.screens.side import Side
from yowzie.screens.talk import Talk
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import Row, flow
from yowzie.terminal.printer import Paragraph, Sheet

TUMBLE_FRAMES = 4
_HOW_TO_SCORE = "To score, press a box's letter and then Enter."


class GameScreen(NamedTuple):
    game: Game
    prompt: Prompt
    commands: Actions = ()  # besides those that answer the prompt
    label: str = ""  # what kind of game, if not a plain one
    rival: Rival | None = None
    side: Side | None = None
    shows_pays: bool = False
    entry: str = ""
    picked: Box | None = None
    marked: frozenset[int] = frozenset()
    message: Message = SILENCE
    scored: Message = SILENCE  # what the last turn brought
    hint: commentary.Hint | None = None
    first_game: bool = False
    whole_card: bool = False  # in plain text, where it is not always in view
    owner: str = "You"  # of the game
    aside: str = ""
    talk: Talk | None = None
    saying: str | None = None  # a line of talk that is being typed
    tumble: int = 0  # the frames to go until the dice come to rest

    @property
    def actions(self) -> Actions:
        if self.saying is not None:
            return prompts.SAYING.actions
        return self.prompt.actions + self.commands

    def page(self, look: Look) -> Page:
        game, at_rest = self.game, not self.tumble
        pays = self.shows_pays and at_rest
        five_alike = at_rest and len(set(game.dice)) == 1
        body = [
            *self._with_talk(dice_rows(self.faces(), self.tags(), look, five_alike), look),
            *card_and_side(look, game, self.rival, self.side, pays, self.picked, self.owner),
            self._aside(),
        ]
        if not at_rest:
            return Page(self.title(), body, "", message=self.scored)
        return Page(self.title(), body, *self._asked(), self.told())

    def sheet(self, columns: int) -> Sheet:
        game, turn = self.game, self.game.turn
        throw = (turn, game.roll)
        heading = f"Turn {turn} of {TURNS}, total {game.card.total}.  {self.label}".strip()
        places = " ".join(map(str, POSITIONS))
        dice = f"Roll {game.roll} of {ROLLS}\nDice: {words.faces(game.dice)}\nDie:  {places}"
        paragraphs = [
            Paragraph(self.scored.text, turn),
            Paragraph(rival_text(self.rival), turn),
            Paragraph(self.side.text() if self.side else ""),
            *(self.talk.paragraphs() if self.talk else ()),
            Paragraph(self.aside),
            Paragraph(heading, heading=True),
            Paragraph(card.card_text(game.card, self.rival, columns) if self.whole_card else ""),
            Paragraph(dice, throw),
            Paragraph(commentary.cheer(game), throw),
        ]
        if self.shows_pays:
            paragraphs.append(
                Paragraph(card.pays_text(game), (throw, self.prompt is prompts.SCORE))
            )
        else:
            paragraphs.append(Paragraph(card.open_boxes_text(game.card), turn))
        keys = instructions(self.prompt.actions + self.commands)
        if self.prompt is prompts.WATCHING:
            paragraphs.append(Paragraph(keys))
        elif self.whole_card:
            then = _HOW_TO_SCORE if self.prompt.holds else "Then Enter."
            paragraphs.append(Paragraph(f"{keys} {then}"))
        if self.prompt.holds:
            paragraphs += map(Paragraph, self._holds_in_words())
        message = self.message.text or "\n".join(self.hint or ())
        return Sheet([p for p in paragraphs if p.text], *self._asked(), message)

    def _holds_in_words(self) -> list[str]:
        """What the cursor keys have chosen, for a screen reader in a browser."""
        game, box, told = self.game, self.picked, []
        if game.rolls_left:
            held = (f"die {die} ({game.dice[die - 1]})" for die in sorted(self.marked))
            told.append(f"Held: {', '.join(held) or 'none'}.")
        if box is not None:
            told.append(f"Enter scores {game.offers[box]} in {box.label}.")
        return told

    def _asked(self) -> tuple[str, str]:
        """The prompt, and what has been typed at it."""
        if self.saying is None:
            return self.prompt.text, self.entry
        return prompts.SAYING.text, self.saying

    def _with_talk(self, rows: list[Row], look: Look) -> list[Row]:
        """The latest line goes above the dice. While one is typed, more take the dice's place."""
        if not (self.talk and self.talk.lines):
            return rows
        if self.saying is not None and len(self.talk.lines) > 1:
            said = self.talk.rows(len(rows) - 1, MARGIN, theme.TEXT)
            return [*[()] * (len(rows) - 1 - len(said)), *said, ()]
        return [*self.talk.rows(1), *rows[1:]]

    def title(self) -> str:
        return self.label or f"{self.game.rules.name.capitalize()} rules"

    def faces(self) -> Dice:
        """The dice, with those that are still tumbling on some other face."""
        if not self.tumble:
            return self.game.dice
        faces = list(self.game.dice)
        for die in self.game.thrown:
            turned = -self.tumble if die % 2 else self.tumble  # neighbors tumble opposite ways
            faces[die - 1] = FACES[(faces[die - 1] - 1 + turned) % len(FACES)]
        return tuple(faces)

    def tags(self) -> Tags:
        named = Tag.HELD if self.prompt.holds else Tag.PICKED
        new = self.game.thrown if self.game.roll > 1 else ()
        return tuple(
            [named if n in self.marked else Tag.NEW if n in new else Tag.NONE for n in POSITIONS]
        )

    def _aside(self) -> Row:
        if self.hint:
            return ((MARGIN, self.hint.advice, theme.KEY),)
        if self.aside:
            return ((MARGIN, self.aside, theme.KEY),)
        if self.first_game and self.game.turn == 1:
            return marked(MARGIN, prompts.BOTH_STYLES[self.prompt.holds], theme.QUIET)
        return rival_row(self.rival)

    def told(self) -> Message:
        if self.message.text:
            return self.message
        if self.hint:
            return Message(self.hint.next_best, theme.TEXT)
        text = f"{self.scored.text}  {commentary.cheer(self.game)}".strip()
        return Message(text, self.scored.ink)


@lru_cache(maxsize=2048)
def card_and_side(
    look: Look,
    game: Game,
    rival: Rival | None,
    side: Side | None,
    shows_pays: bool = False,
    picked: Box | None = None,
    owner: str = "You",
) -> list[Row]:
    """The ten rows below the dice, which most keys leave as they are."""
    return card_beside(
        side.rows(look) if side else (), look, game, rival, shows_pays, picked, owner
    )


def card_beside(
    beside: Sequence[Row],
    look: Look,
    game: Game,
    rival: Rival | None,
    shows_pays: bool,
    picked: Box | None,
    owner: str = "You",
) -> list[Row]:
    """The card and any panel. The card's upper edge says how far the game has got."""
    panel = card.BESIDE_A_PANEL if beside else card.ALONE
    paid = card.pay_of(game) if shows_pays else NO_PAY
    rows = card.card_rows(panel, look, game.card, rival, paid, picked, owner)
    if not game.over:
        crowded = rival is not None and owner != "You"
        of_turns, of_rolls = ("", "") if crowded else (f"of {TURNS} ", f"of {ROLLS} ")
        turn = (panel.left + 2, f" Turn {game.turn:2} {of_turns}", theme.STRONG)
        roll = ((panel.divider or 0) + 2, f" Roll {game.roll} {of_rolls}", theme.STRONG)
        rows = [(*rows[0], turn, roll), *rows[1:]]
    return side_by_side(rows, beside) if beside else rows


def rival_row(rival: Rival | None) -> Row:
    """What a rival did last, and what it said if there is room."""
    if rival is None:
        return ()
    did, said = commentary.rival_turn(rival), f' "{rival.remark}"' if rival.remark else ""
    if glyphs.width(did + said) > SPREAD:
        said = ""
    return flow(MARGIN, (did or (f"{rival.name}:" if said else ""), theme.QUIET), (said, theme.BAD))


def rival_text(rival: Rival | None) -> str:
    if rival is None:
        return ""
    said = f'{rival.name}: "{rival.remark}"' if rival.remark else ""
    return "\n".join(filter(None, [commentary.rival_turn(rival), said]))
