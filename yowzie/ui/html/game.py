"""Dice, score cards, standings and talk."""

from functools import lru_cache

from yowzie.rules.boxes import BOXES, LOWER, UPPER, Box
from yowzie.rules.card import BONUS, Card
from yowzie.rules.dice import DICE, ROLLS
from yowzie.rules.game import TURNS, Game
from yowzie.terminal.keys import Key
from yowzie.ui.game_parts import (
    Cards,
    FinalScore,
    GameArea,
    RivalCard,
    ScoreCard,
    Seat,
    Standing,
    Standings,
    Tag,
    Talk,
    TalkLine,
    Throw,
    figures_of,
)
from yowzie.ui.html.markup import (
    Accepted,
    announced,
    button,
    class_names,
    closer,
    escaped,
    inline,
    key_cap,
    optional,
    paragraph,
    pickable,
    tag,
    tone_class,
)
from yowzie.ui.text import Inline, Meter, Name, Text, Tone, faces

_TOUCH_TIP = "Tap dice to hold them, and roll the rest. Then tap a box to score."
_LINES_OF_TALK = 8
_SAY = "/"


def in_play(area: GameArea, accepted: Accepted) -> bool:
    """Whether a move can be made now, as it cannot while the player is talking."""
    return area.card.pickable and BOXES[0].letter.lower() in accepted


def progress(game: Game, owner: str, rival: RivalCard | None, top: Throw | None) -> str:
    """The turn, the roll and the totals. A screen reader is told the dice with them."""
    turn, roll = f"Turn {game.turn} of {TURNS}", f"Roll {game.roll} of {ROLLS}"
    where = tag("span", turn) + " " + tag("span", roll)
    totals = [(owner, game.card), (rival.name, rival.card)] if rival else [("Total", game.card)]
    scores = " ".join(f"{inline(Name(name))} <b>{card.total}</b>" for name, card in totals)
    said = None
    if top and not (top.tumbling or game.over):
        said = f"{turn}. {roll}. Dice: {faces(top.dice)}. {top.cheer}".strip()
    content = tag(
        "span", f"All {TURNS} turns played" if game.over else where, "where", data_say=said
    )
    return tag("p", content + tag("span", scores, "totals"), "progress")


def throw(part: Throw, accepted: Accepted) -> str:
    dice, held = [], []
    for number, (face, mark) in enumerate(zip(part.dice, part.tags, strict=True), 1):
        dice.append(_die(number, face, mark, part.pickable and str(number) in accepted))
        if mark is Tag.HELD:
            held.append(f"die {number} ({face})")
    content = optional("h2", escaped(part.label)) + tag("div", "".join(dice), "dice")
    classes = class_names("felt", tumbling=part.tumbling, yowzie=part.five_alike)
    return tag("div", content, classes, data_say=f"Held: {', '.join(held)}." if held else None)


@lru_cache(maxsize=512)
def _die(number: int, face: int, mark: Tag, live: bool) -> str:
    # The stylesheet says that a button is held, so that this shows before the server answers.
    under = key_cap(str(number)) if live else escaped(mark.value.lower())
    content = tag("i", "", f"face face{face}") + tag("small", under)
    better = mark in (Tag.BETTER_KEPT, Tag.BETTER_ROLLED)
    classes = class_names("die", stays=mark.stays, better=better)
    name = f"Die {number}, {face}"
    if live:
        pressed = str(mark is Tag.HELD).lower()
        return button(str(number), content, classes, aria_label=name, aria_pressed=pressed)
    name += f", {mark.value.lower()}" if mark.value else ""
    return tag("span", content, classes, role="img", aria_label=name)


def final_score(part: FinalScore) -> str:
    content = tag("h2", f"Final score: {tag('b', str(part.total))}")
    content += paragraph(part.honor, "honor") + paragraph(part.standing)
    said = " ".join(filter(None, [f"Final score: {part.total}.", part.honor, part.standing]))
    return tag("div", content, class_names("felt final", lost=part.lost), data_say=said)


def notice(message: Text, caption: str, cheer: str, scored: Text, news: Text, tip: Inline) -> str:
    """The lines between the dice and the card: a message, or else what last happened."""
    lines = announced(Text(caption, Tone.STRONG)) + announced(message)
    if not message.text:
        lines += announced(scored) + optional("div", announced(news), "news")
    if tip and not lines:
        lines = paragraph(tip, "keys") + paragraph(Text(_TOUCH_TIP, Tone.QUIET), "touch")
    elif not message.text:
        lines = paragraph(cheer, "cheer") + lines
    # It has a fixed height, so that the card stays put, and a keyboard must be able to scroll it.
    return tag("div", lines, "notice", tabindex=0)


def latest_news(area: GameArea) -> Text:
    """The last line of talk, or else the rival's last turn."""
    if area.talk and area.talk.lines:
        return Text(_in_words(area.talk.lines[-1]), Tone.STRONG)
    return Text(area.card.rival.did if area.card.rival else "", Tone.QUIET)


def score_card(part: ScoreCard, live: bool) -> str:
    game, rival, offers = part.game, part.rival, part.game.offers
    mine = figures_of(game.card)
    theirs = figures_of(rival.card) if rival else None
    boxes = [
        _box(
            box,
            "YOWZIE + extra" if box is Box.YOWZIE and game.card.extras else box.label,
            mine[box],
            offers.get(box) if part.shows_pays or box is part.picked else None,
            None if theirs is None else _figure(theirs[box]),
            live and box in offers,
            box is part.picked,
        )
        for box in BOXES
    ]
    heads = ""
    if rival:
        names = inline(Name(part.owner)) + inline(Name(rival.name))
        heads = tag("p", names, "heads", aria_hidden="true")
    upper = "".join(boxes[box] for box in UPPER) + _bonus(game.card, rival)
    lower = "".join(boxes[box] for box in LOWER)
    said = None
    if live and part.picked is not None and part.picked in offers:
        said = f"{part.picked.label} would score {offers[part.picked]}."
    halves = tag("div", heads + upper) + tag("div", heads + lower)
    classes = class_names("card", pickable=part.pickable)
    return tag("div", halves, classes, role="group", aria_label="Score card", data_say=said)


def _figure(points: int | None) -> str:
    return "" if points is None else str(points)


@lru_cache(maxsize=1024)
def _box(
    box: Box,
    label: str,
    points: int | None,
    pays: int | None,
    rivals: str | None,
    live: bool,
    picked: bool,
) -> str:
    if points is not None or pays is None:
        figure = tag("b", _figure(points))
    else:
        figure = tag("b", f"+{pays}", "good") if pays else tag("b", "0", "quiet")
    content = f"{tag('span', label)} {figure}"
    content += "" if rivals is None else f" {tag('small', rivals)}"
    classes = class_names("box", filled=points is not None, picked=picked)
    if not live:
        return tag("div", content, classes)
    pressed = str(picked).lower()
    return button(box.letter.lower(), key_cap(box.letter) + content, classes, aria_pressed=pressed)


def _bonus(card: Card, rival: RivalCard | None) -> str:
    small, needed = card.small_total, card.rules.bonus_at
    label = "Bonus" if card.bonus or card.bonus_in_reach else "No bonus"
    figure = tag("b", f"+{BONUS}", "good") if card.bonus else tag("span", f"{small} of {needed}")
    theirs = f" {tag('small', _figure(rival.card.bonus or None))}" if rival else ""
    bar = Meter(min(1, small / needed), Tone.GOOD if card.bonus else Tone.LABEL, rest=Tone.QUIET)
    return tag("div", f"{tag('span', label)} {figure}{theirs}{inline(bar)}", "bonus")


def moves(game: Game, top: Throw, picked: Box | None) -> str:
    """The two main buttons of a game in play. They are always there, so that neither moves."""
    free, left = DICE - top.tags.count(Tag.HELD), game.rolls_left
    roll, rolls = "Roll", "no rolls left"
    if left and free:
        roll = "Roll all" if free == DICE else f"Roll {free} {'die' if free == 1 else 'dice'}"
        rolls = f"{left} roll{'s' if left > 1 else ''} left"
    elif left:
        rolls = "all are held"

    def big(key: str | None, label: str, detail: str, key_name: str, main: bool) -> str:
        content = f"{label} {tag('small', detail)}{key_cap(key_name) if key else ''}"
        return button(key, content, class_names(main=key and main))

    rolling = big(" " if left and free else None, roll, rolls, "Space", picked is None)
    if picked is None or picked not in game.offers:
        return rolling + big(None, "Score", "pick a box", "", False)
    return rolling + big(Key.ENTER, f"Score {game.offers[picked]}", picked.label, "Enter", True)


def rival_panel(rival: RivalCard) -> str:
    """What a rival did and said last."""
    said = rival.said and f"{rival.name}: “{rival.said}”"
    lines = announced(Text(rival.did)) + announced(Text(said, Tone.KEY))
    return optional("section", lines, "panel")


def standings(part: Standings) -> str:
    title = tag("h2", escaped(f"{part.title} {part.when}".strip()))
    rows = tag("ul", "".join(map(_standing, part.standings)), "standings")
    classes = class_names("panel", extra=part.extra)
    return tag("section", title + rows + paragraph(part.remark), classes)


def _standing(standing: Standing) -> str:
    note = optional("small", inline(Text(standing.note, standing.note_tone)))
    who = tag("span", f"{inline(Name(standing.name))} {note}")
    return tag("li", f"{who} {tag('b', _figure(standing.score), tone_class(standing.tone))}")


def talk(part: Talk, accepted: Accepted) -> str:
    lines = "".join(
        tag(
            "p",
            f"{inline(Name(line.name, Tone.KEY))} {tag('bdi', escaped(line.text))}",
            data_say=_in_words(line),
            data_line=line.number,
        )
        for line in part.lines[-_LINES_OF_TALK:]
    )
    content = tag("h2", "Talk") + (lines or paragraph("Nothing has been said yet.", "quiet"))
    box = tag(
        "input",
        id="say",
        aria_label="Say something",
        placeholder="Say something",
        maxlength=part.longest or None,
        autocomplete="off",
        enterkeyhint="send",
        dir="auto",
    )
    form = tag("form", box + tag("button", "Send"), data_key=_SAY) if _SAY in accepted else ""
    return tag("section", tag("div", content) + form, "panel talk") + closer("talk")


def _in_words(line: TalkLine) -> str:
    return f"{line.name} says: {line.text}"


def cards(part: Cards, accepted: Accepted) -> str:
    heads = "".join(_seat(str(n), seat, accepted) for n, seat in enumerate(part.seats, 1))
    rows = []
    for line in part.lines:
        cells = "".join(tag("td", escaped(cell)) for cell in line.cells)
        classes = class_names(tone_class(line.tone), decides=line.decides)
        rows.append(tag("tr", tag("th", escaped(line.label), scope="row") + cells, classes))
    content = tag("thead", tag("tr", tag("td") + heads)) + tag("tbody", "".join(rows))
    return tag("div", tag("table", content), "panel cards", tabindex=0)


def _seat(key: str, seat: Seat, accepted: Accepted) -> str:
    name = inline(Name(seat.name, Tone.GOOD if seat.mine else None))
    content = f"{name} {tag('small', escaped('winner' if seat.winner else seat.progress))}"
    classes = class_names("seat", winner=seat.winner)
    return tag("th", pickable(key, accepted, content, classes), scope="col")
