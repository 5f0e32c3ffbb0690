"""A game, its cards and its talk as plain text."""

from collections.abc import Iterator

from yowzie.rules.boxes import BOXES, UPPER
from yowzie.rules.card import Card
from yowzie.rules.dice import ROLLS
from yowzie.rules.game import POSITIONS, TURNS, Game
from yowzie.terminal import glyphs
from yowzie.terminal.printer import Paragraph
from yowzie.ui.fitting import as_text, glued, name_as_head, short_name
from yowzie.ui.game_parts import Cards, FinalScore, GameArea, ScoreCard, Standings, Talk, Throw
from yowzie.ui.text import faces
from yowzie.ui.view import View

_LINES_OF_TALK = 5
_FIGURE_COLUMNS = 7
_LABEL_COLUMNS = 19


def area(
    part: GameArea, view: View, columns: int, side: list[Paragraph], keys: str
) -> list[Paragraph]:
    """A game. Its title is printed once, its card when asked for, and the dice at each throw."""
    card, game, top = part.card, part.card.game, part.top
    turn, throw = game.turn, (game.turn, game.roll)
    rival = ""
    if card.rival:
        said = card.rival.said and f'{card.rival.name}: "{card.rival.said}"'
        rival = "\n".join(filter(None, [card.rival.did, said]))
    if isinstance(top, FinalScore):
        honor = top.honor and f"*** {top.honor} ***"
        lines = [rival, _card(card, columns), f"Final score: {top.total}", honor, top.standing]
        text = "\n".join(filter(None, [*lines, part.remark]))
        return [Paragraph("Game over.", heading=True), Paragraph(text), Paragraph(keys)]
    standings = isinstance(part.side, Standings)
    paragraphs = [
        Paragraph(part.scored.text, turn),
        Paragraph(rival, turn),
        *(side if standings else ()),
        *(talk(part.talk) if part.talk else ()),
        Paragraph(part.remark),
        Paragraph(f"Turn {turn} of {TURNS}, total {game.card.total}.", heading=True),
        Paragraph(view.title),
        Paragraph(_card(card, columns) if card.whole or game.over else ""),
    ]
    if not game.over:
        places = faces(tuple(POSITIONS))
        dice = f"Roll {game.roll} of {ROLLS}\nDice: {faces(game.dice)}\nDie:  {places}"
        boxes = Paragraph(_pays(game), (throw, view.prompt))
        paragraphs += [
            Paragraph(dice, throw),
            Paragraph(top.cheer, throw),
            boxes if card.shows_pays else Paragraph(_open_boxes(game.card), turn),
        ]
    paragraphs += [Paragraph(part.caption, throw), *(() if standings else side)]
    if not card.pickable:
        return [*paragraphs, Paragraph(keys)]
    return [*paragraphs, Paragraph(f"{keys} Then Enter." if card.whole else "")]


def throw_in_words(throw: Throw) -> str:
    kept = tuple(face for face, tag in zip(throw.dice, throw.tags, strict=True) if tag.stays)
    return f"{throw.label}: {faces(throw.dice)}" + (f", kept {faces(kept)}" if kept else "")


def standings_in_words(part: Standings) -> str:
    told = []
    for each in part.standings:
        score = "" if each.score is None else f" {each.score}"
        told.append(f"{short_name(each.name)}{score}" + (f" ({each.note})" if each.note else ""))
    return f"{part.title} {part.when}: {', '.join(told)}. {as_text(part.remark)}".strip()


def talk(part: Talk) -> Iterator[Paragraph]:
    for line in part.lines[-_LINES_OF_TALK:]:
        yield Paragraph(f"{short_name(line.name)} says: {line.text}", line.number)


def cards(part: Cards, columns: int) -> Iterator[Paragraph]:
    """The cards that can no longer change, and then a line on how each seat stands."""
    at_once = max(1, (columns - 16) // 8)
    whole = [number for number, seat in enumerate(part.seats) if seat.settled]
    for start in range(0, len(whole), at_once):
        some = whole[start : start + at_once]
        lines = [" " * 15 + "".join(_head(part.seats[n].head, 8) for n in some)]
        for line in part.lines:
            lines.append(f"{line.label:15}" + "".join(f"{line.cells[n]:>8}" for n in some))
        yield Paragraph("\n".join(lines))
    for number, seat in enumerate(part.seats, 1):
        total = "" if seat.total is None else f" {seat.total},"
        yield Paragraph(f"{number} {seat.name}:{total} {seat.progress}.")


def _head(name: str, columns: int) -> str:
    name = name_as_head(name, columns - 1)
    return " " * (columns - glyphs.width(name)) + name


def _card(part: ScoreCard, columns: int) -> str:
    """A card, in two columns where they fit."""
    card, cards = part.game.card, part.cards

    def line(label: str, figures: list[int | None]) -> str:
        cells = (f"{'-' if n is None else n:>{_FIGURE_COLUMNS}}" for n in figures)
        return f"{label:{_LABEL_COLUMNS}}" + "".join(cells)

    boxes = [line(f"{box.letter} {box.label}", [c.boxes[box] for c in cards]) for box in BOXES]
    heads = []
    if part.rival:
        names = (_head(name, _FIGURE_COLUMNS) for name in (part.owner, part.rival.name))
        heads = [" " * _LABEL_COLUMNS + "".join(names)]
    left = [
        *heads,
        *boxes[: len(UPPER)],
        line("  Small Total", [c.small_total for c in cards]),
        line(f"  {_bonus_label(card)}", [c.bonus for c in cards]),
    ]
    right = [*boxes[len(UPPER) :], line("  TOTAL", [c.total for c in cards])]
    if card.rules.extra_yowzie:
        left.append("")
        right.insert(-1, line("  Extra YOWZIEs", [c.extras for c in cards]))
    half = len(boxes[0])
    if columns <= 2 * half + 4:
        return "\n".join(filter(None, left + right))
    pairs = zip(left, heads + right, strict=True)
    return "\n".join(f"{glyphs.pad(a, half)}    {b}" for a, b in pairs)


def _bonus_label(card: Card) -> str:
    if not card.needed:
        return "Bonus"
    return f"Bonus ({card.needed:2} to go)" if card.bonus_in_reach else "Bonus (missed)"


def _open_boxes(card: Card) -> str:
    return "Open: " + ", ".join(glued(f"{box.letter} {box.label}") for box in card.open_boxes)


def _pays(game: Game) -> str:
    """The boxes that the dice would pay in. If there are none, those that can take the 0."""
    offers = game.offers
    paying = [glued(f"{box.letter} {box.label} +{pay}") for box, pay in offers.items() if pay]
    if paying:
        return "Pays: " + ", ".join(paying)
    return "Pays 0 in: " + ", ".join(glued(f"{box.letter} {box.label}") for box in offers)
