"""Stories as sentences."""

from collections.abc import Callable

from yowzie.screens import theme, words
from yowzie.store.boards import Named
from yowzie.store.stories import Story, Topic
from yowzie.terminal import glyphs
from yowzie.terminal.canvas import Ink

Pieces = list[tuple[str, Ink]]

_SHORTEST_NAME = 6
# Our own text stands around these. It is split at them before any name is put in.
_WHO, _OTHER = "<who>", "<other>"


def story_text(story: Story, safe_name: Callable[[str], str] = str) -> str:
    """A story as a sentence. `safe_name` is applied to each name in it."""
    pieces = _pieces(story, _in_full(story), words.LONGEST_NAME, safe_name)
    return "".join(text for text, _ in pieces)


def story_pieces(story: Story, columns: int, brief: bool = False) -> Pieces:
    """A story on one line, with its names picked out. They are cut as far as it takes."""
    wording = _in_brief(story) if brief else _in_full(story)
    for room in range(words.LONGEST_NAME, _SHORTEST_NAME - 1, -1):
        pieces = _pieces(story, wording, room, str)
        if sum(glyphs.width(text) for text, _ in pieces) <= columns:
            return pieces
    if not brief:
        return story_pieces(story, columns, brief=True)
    return [(glyphs.clip("".join(text for text, _ in pieces), columns), theme.TEXT)]


def _pieces(story: Story, wording: str, room: int, safe_name: Callable[[str], str]) -> Pieces:
    def name(named: Named) -> tuple[str, Ink]:
        return safe_name(words.name_of(*named, room)), theme.LABEL

    ink = theme.STRONG if story.mine or story.other_is_me else theme.TEXT
    before, _, rest = wording.partition(_WHO)
    between, has_other, after = rest.partition(_OTHER)
    you = "you" if before else "You"
    pieces = [(before, ink), (you, ink) if story.mine else name(story.who), (between, ink)]
    if has_other and story.other:
        pieces += [("you", ink) if story.other_is_me else name(story.other), (after, ink)]
    return [piece for piece in pieces if piece[0]]


def _in_full(story: Story) -> str:
    match story.topic:
        case Topic.RECORD if story.other:
            return f"{_WHO} took the record from {_OTHER}, {story.score} to {story.beaten}."
        case Topic.RECORD:
            return f"{_WHO} set a new record of {story.score}."
        case Topic.CHAMPION:
            return f"{_WHO} became champion of {story.day:%B}, with {story.score}."
        case Topic.DAILY if story.number == 1:
            return f"Only {_WHO} played yesterday's dice, and scored {story.score}."
        case Topic.DAILY:
            return f"{_WHO} {_placed(story)} at yesterday's dice, with {story.score}."
        case Topic.MATCH:
            return f"{_WHO} beat {_opponent(story)}, {story.score} to {story.beaten}."
        case Topic.TABLE:
            more = f" and {words.count(story.number - 1, 'other')}" if story.number > 1 else ""
            return f"{_WHO} beat {_OTHER}{more} at a table."
        case Topic.YOWZIE:
            return f"{_WHO} rolled {_yowzies(story)} in a game of {story.score}."
        case Topic.NEWCOMER:
            return f"{_WHO} played a first game. Welcome!"


def _in_brief(story: Story) -> str:
    match story.topic:
        case Topic.RECORD:
            return f"{_WHO} set a record: {story.score}."
        case Topic.CHAMPION:
            return f"{_WHO} won {story.day:%B}: {story.score}."
        case Topic.DAILY if story.mine and story.number > 1:
            return f"Yesterday {_WHO} {_placed(story)}."
        case Topic.DAILY if story.place == 1 and story.shared:
            return f"{_WHO} tied for 1st yesterday."
        case Topic.DAILY if story.place == 1:
            return f"{_WHO} won yesterday's dice."
        case Topic.DAILY:
            return f"{_WHO} was {words.ordinal(story.place)} yesterday."
        case Topic.MATCH:
            return f"{_WHO} beat {_opponent(story)} by {story.score - story.beaten}."
        case Topic.TABLE:
            return f"{_WHO} beat {_OTHER}."
        case Topic.YOWZIE:
            return f"{_WHO} rolled {_yowzies(story)}."
        case Topic.NEWCOMER:
            return f"Welcome to {_WHO}!"


def _placed(story: Story) -> str:
    return f"{'shared' if story.shared else 'came'} {words.ordinal(story.place)} of {story.number}"


def _opponent(story: Story) -> str:
    """Its name. An edited score file may hold any text, which is not passed on."""
    from yowzie.coach.opponents import OPPONENTS  # which most menus can do without

    opponent = OPPONENTS.get(story.opponent)
    return opponent.name if opponent else "the computer"


def _yowzies(story: Story) -> str:
    return "a YOWZIE" if story.number == 1 else f"{story.number} YOWZIEs"
