"""Reads one finished game back from the score file."""

from yowzie.rules.game import Game
from yowzie.store import jsonlines, scores
from yowzie.store.folder import Folder
from yowzie.store.records import Damaged, StoreError

# A place is past the start of its line by one for each game that an editor has joined before it.
_MOST_ON_A_LINE = 1024


class DoesNotReplay(StoreError):
    def __init__(self) -> None:
        super().__init__("its stored moves do not give its score")


def game_at(folder: Folder, place: int, game_id: str) -> Game:
    """The game with an id, at the place in the score file that the index gives for it."""
    with open(folder.scores, "rb") as file:
        start = file.seek(max(0, place - _MOST_ON_A_LINE))
        file.seek(start + file.read(place - start).rfind(b"\n") + 1)
        line = file.readline(jsonlines.STRETCH_BYTES)
    for value in jsonlines.on_line(line.rstrip(b"\n")):
        score = scores.read(value)
        if isinstance(score, scores.Score) and score.id == game_id:
            try:
                game = scores.replayed(value)
            except Damaged:
                raise DoesNotReplay from None
            if not game.over:
                raise DoesNotReplay
            return game
    raise StoreError("the score file has just been changed")
