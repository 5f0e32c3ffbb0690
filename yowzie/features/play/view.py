"""Makes the parts of a game's view, and the view of a rival's last turn."""

from functools import lru_cache

from yowzie import words
from yowzie.features.play import commentary
from yowzie.features.play.sources import Rival
from yowzie.rules.dice import FACES
from yowzie.rules.game import POSITIONS, Game, Roll
from yowzie.rules.turns import PlayedTurn
from yowzie.terminal.keys import Key
from yowzie.ui import actions
from yowzie.ui.fitting import short_name
from yowzie.ui.game_parts import RivalCard, Tag, Throw
from yowzie.ui.parts import BLANK
from yowzie.ui.text import good
from yowzie.ui.view import View


def title_of(game: Game, label: str) -> str:
    return label or f"{game.rules.name.capitalize()} rules"


def throw_of(game: Game, marked: frozenset[int] = frozenset(), mark: Tag = Tag.HELD) -> Throw:
    """A game's dice, of which those at some positions have a mark."""
    return Throw(game.dice, tags_of(game, marked, mark), cheer=commentary.cheer(game))


def tags_of(game: Game, marked: frozenset[int], mark: Tag) -> tuple[Tag, ...]:
    return _tags(game.thrown if game.roll > 1 else (), marked, mark)


@lru_cache(maxsize=2048)
def _tags(new: Roll, marked: frozenset[int], mark: Tag) -> tuple[Tag, ...]:
    return tuple(mark if n in marked else Tag.NEW if n in new else Tag.NONE for n in POSITIONS)


def tumbling(throw: Throw, game: Game, frames_left: int) -> Throw:
    """A throw whose dice have not come to rest."""
    faces = list(game.dice)
    for die in game.thrown:
        turned = -frames_left if die % 2 else frames_left  # neighbors tumble opposite ways
        faces[die - 1] = FACES[(faces[die - 1] - 1 + turned) % len(FACES)]
    return throw._replace(dice=tuple(faces), cheer="", tumbling=True)


def card_of(rival: Rival | None) -> RivalCard | None:
    if rival is None:
        return None
    did = commentary.turn_in_words(rival.name, rival.last_turn)
    return RivalCard(rival.name, rival.card, did, rival.remark)


def their_turn_view(name: str, turn: PlayedTurn) -> View:
    """A rival's turn, throw by throw."""
    throws = []
    for number, (dice, rolled) in enumerate(zip(turn.throws, [*turn.rolls, None], strict=True), 1):
        tags = (Tag.NONE if rolled is None or die in rolled else Tag.KEPT for die in POSITIONS)
        throws.append(Throw(dice, tuple(tags), f"Roll {number}"))
    result = f"{name} scored {turn.points} in {turn.box.label}{words.and_extra(turn.extra)}."
    back = actions.go_on("back to your dice", Key.ESC, "o", "q", " ")
    title = f"{short_name(name)}, turn {turn.number}"
    return View(title, [BLANK, *throws], (back,), message=good(result))
