"""The parts of a view that show a game: dice, cards, standings and talk."""

from enum import StrEnum
from typing import NamedTuple

from yowzie.rules.boxes import Box
from yowzie.rules.card import Card
from yowzie.rules.dice import Dice
from yowzie.rules.game import Game
from yowzie.ui.parts import Link, Panel
from yowzie.ui.text import SILENCE, Inline, Text, Tone


class Tag(StrEnum):
    """The word that is shown with a die."""

    NONE = ""
    NEW = "new"
    PICKED = "ROLL"
    HELD = "HELD"
    # In a replay:
    KEPT = "kept"
    BETTER_KEPT = "keep this"
    BETTER_ROLLED = "roll this"

    @property
    def stays(self) -> bool:
        """Whether the die is one that is not thrown again."""
        return self in (Tag.HELD, Tag.KEPT, Tag.BETTER_ROLLED)


class Throw(NamedTuple):
    """Five dice."""

    dice: Dice
    tags: tuple[Tag, ...]
    label: str = ""  # if it is one of several
    cheer: str = ""  # such as "Full House!"; none while they tumble
    pickable: bool = False  # the digits from 1 hold them, or name them for rolling
    tumbling: bool = False

    @property
    def five_alike(self) -> bool:
        return not self.tumbling and len(set(self.dice)) == 1


class FinalScore(NamedTuple):
    total: int
    standing: str  # where it leaves the player
    honor: str
    lost: bool


class RivalCard(NamedTuple):
    name: str
    card: Card
    did: str = ""  # a sentence on their last turn
    said: str = ""


class ScoreCard(NamedTuple):
    """A game's card, and how far the game has got."""

    game: Game
    rival: RivalCard | None = None
    owner: str = "You"
    shows_pays: bool = False
    picked: Box | None = None
    pickable: bool = False  # a box's letter picks it
    whole: bool = False  # plain text prints it again, with the keys

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.game.card, self.rival.card) if self.rival else (self.game.card,)

    def label_of(self, box: Box) -> str:
        """A box's label, which says so if a figure beside it includes extra YOWZIEs."""
        extras = box is Box.YOWZIE and any(card.extras for card in self.cards)
        return "YOWZIE + extra" if extras else box.label


class Standing(NamedTuple):
    """One line of Standings."""

    name: str
    score: int | None
    note: str = ""
    brief_note: str = ""  # in three columns
    tone: Tone = Tone.LABEL
    note_tone: Tone = Tone.QUIET


class Standings(NamedTuple):
    """A few names and scores, beside a card."""

    title: str
    standings: tuple[Standing, ...]
    when: str = ""  # such as "after turn 3"
    remark: Inline = ""
    legend: str = ""  # for the brief notes
    extra: bool = False  # it is left out where bytes or rows are scarce


class TalkLine(NamedTuple):
    number: int  # which tells it from an earlier one with the same words
    name: str
    text: str


class Talk(NamedTuple):
    """What has been said at a table, the latest last."""

    lines: tuple[TalkLine, ...]
    whole: bool = False  # the player is writing, and wants more of it in view
    longest: int = 0  # of a line, in characters


class GameArea(NamedTuple):
    """A game in play, watched, replayed or finished."""

    top: Throw | FinalScore
    card: ScoreCard
    side: Panel | Standings | None = None
    talk: Talk | None = None
    scored: Text = SILENCE  # what the last turn brought
    caption: str = ""  # what was done with these dice, in a replay
    aside: str = ""
    tip: Inline = ""  # on the keys, for a first game
    link: str = ""  # to the table

    @property
    def remark(self) -> str:
        """The one line that a terminal has for the aside, or for the link in its place."""
        return Link(self.link).in_words.text if self.link and self.aside else self.aside


class Seat(NamedTuple):
    """One player among a table's Cards. The digit of their column, from 1, picks them."""

    name: str
    mine: bool
    total: int | None
    progress: str
    finished: bool
    settled: bool  # it has a game, which will not change
    winner: bool

    @property
    def head(self) -> str:
        return "You" if self.mine else self.name


class CardsLine(NamedTuple):
    """One row of a table's Cards, with a cell for each seat."""

    label: str
    cells: tuple[str, ...]
    tone: Tone = Tone.TEXT
    decides: bool = False  # who wins


class Cards(NamedTuple):
    """Every card at a table, a column each."""

    seats: tuple[Seat, ...]
    lines: tuple[CardsLine, ...]


def figures_of(card: Card) -> tuple[int | None, ...]:
    """The figure to show in each box. Extra YOWZIEs are added to the first, so that all adds up."""
    if not card.extras:
        return card.boxes
    return card.fill(Box.YOWZIE, (card.boxes[Box.YOWZIE] or 0) + card.extras).boxes
