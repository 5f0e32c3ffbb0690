"""The weekly cup in words, tables and JSON, wherever it is shown."""

from collections.abc import Sequence

from yowzie import words
from yowzie.rules.outcome import Outcome
from yowzie.store.boards import DAYS_TO_BE_RATED, TOP, Named
from yowzie.store.cup import ROUNDS, STAND_IN, Cup, Duel, Entrant, Side, Title, contenders
from yowzie.store.names import Player
from yowzie.ui.parts import Column, Panel, Part, SideBySide, Table, TableRow
from yowzie.ui.text import Name, Phrase, Text, Tone

TITLE, CHAMPIONS = "Weekly cup", "Cup champions"
ABOUT = "Three duels of two days each, from Monday to Saturday. A win is a point."
LETTERS = "W won, L lost, D drew, ? still open."
TIES = "Ties go by the rivals' points, then by the sum of scores."
STAND_INS_NAME = STAND_IN.capitalize()

_NAME = Column("Player", stretch=True, width=12)
_POINTS = Column("Points", figures=True)
_STANDINGS = (
    *(Column("#", figures=True), _NAME, _POINTS),
    Column("Rounds", drop=1),
    Column("Rivals", figures=True, drop=2),
    Column("Scores", figures=True, drop=3),
)
_DUELS = Column("Duel", stretch=True, width=19), Column("Score", figures=True)
_TITLES = (
    *(Column("Won on"), _NAME._replace(head="Champion"), _POINTS._replace(drop=1)),
    Column("Players", figures=True, drop=2),
)
_LETTER_OF = {Outcome.WON: "W", Outcome.LOST: "L", Outcome.DRAWN: "D", None: "?"}


def heading(cup: Cup) -> str:
    return f"{TITLE} of {words.month_and_day(cup.week)}"


def state(cup: Cup) -> Phrase:
    """How far a cup has come, in a sentence."""
    if title := cup.title:
        won = f" is the champion, with {in_points(title.points)}."
        return Phrase((name(title.champion, Tone.KEY), won))
    if not cup.standings and not cup.takes_entries:
        return Phrase(("Nobody joined this cup.",))
    if cup.over and contenders(cup.standings):
        all_new = f"none of its players had played on {DAYS_TO_BE_RATED} days"
        return Phrase((f"There is no champion: {all_new}.",))
    if cup.over:
        return Phrase(("There is no champion: that takes two people who each finish a game.",))
    day = cup.last_day_of_the_round
    when = "tonight" if day == cup.today else f"on {day:%A}"
    return Phrase((f"Round {cup.round} of {ROUNDS} ends at midnight {when}.",))


def in_points(points: float) -> str:
    return f"{points:g} point{'' if points == 1 else 's'}"


def name(who: Named | None, tone: Tone | None = None) -> Name:
    return Name(words.name_of(*who) if who else STAND_INS_NAME, tone)


def is_me(who: Named | None, me: Player | None) -> bool:
    return bool(who and me and who.player.is_same(me))


def standings(cup: Cup, first: int = 0, most: int = TOP, me: Player | None = None) -> Table | Text:
    """Some rows of the standings, and after them the player's own if it is further down."""
    if not cup.standings:
        return Text("Nobody has joined yet." if cup.takes_entries else "There were no players.")
    rows = []
    for index, entrant in enumerate(cup.standings[first:], first):
        mine = is_me(entrant.who, me)
        if index < first + most or mine:
            figures = f"{entrant.points:g}", _rounds(cup, entrant), f"{entrant.rivals_points:g}"
            cells = str(index + 1), name(entrant.who), *figures, str(entrant.total)
            tone = Tone.KEY if cup.title and not index else Tone.TEXT
            gap = index > first + most
            rows.append(TableRow(cells, Tone.GOOD if mine else tone, mine=mine, after_a_gap=gap))
    return Table(_STANDINGS, tuple(rows))


def results(duels: Sequence[Duel], me: Player | None = None) -> Table:
    """A row for each duel. One that is decided links to the game of whoever is named first."""
    rows = []
    for duel in duels:
        sides = sorted(duel.sides, key=lambda side: 1 if side.total is None else -side.total)
        mine = any(is_me(side.who, me) for side in sides)
        game_id = next((side.game_id for side in sides if side.game_id), "")
        row = TableRow(_result(duel, sides), Tone.GOOD if mine else Tone.TEXT, mine=mine)
        rows.append(row._replace(link=game_id and f"games/{game_id}"))
    return Table(_DUELS, tuple(rows))


def champions(titles: Sequence[Title], me: Player | None = None) -> Table | Text:
    rows = []
    for title in titles:
        day, mine = f"{words.short_date(title.day)} {title.day.year}", is_me(title.champion, me)
        cells = day, name(title.champion), f"{title.points:g}", str(title.entrants)
        rows.append(TableRow(cells, Tone.GOOD if mine else Tone.TEXT, mine=mine))
    return Table(_TITLES, tuple(rows)) if rows else Text("Nobody has won a cup yet.")


def panels(cup: Cup, most: int) -> list[Part]:
    """The whole cup for the public, with so many rows at most in each list."""
    rounds = []
    for number in range(ROUNDS, 0, -1):
        if duels := [duel for duel in cup.duels if duel.round == number]:
            rounds.append(Panel(f"Round {number}", (results(duels[:most]),)))
    return [
        Panel("Standings", (standings(cup, most=most),), caption=f"{LETTERS} {TIES}"),
        *([SideBySide(tuple(rounds))] if rounds else []),
        Panel("Champions", (champions(cup.titles[:most]),)),
    ]


def as_json(cup: Cup, most: int) -> dict[str, list[dict[str, object]]]:
    """The top of the standings, and every champion. Scripts rely on these keys."""
    when = {"week": str(cup.week), "round": cup.round, "over": cup.over}
    return {
        "cup": [
            {"rank": rank, **_named(each.who), "points": each.points}
            | {"rivals_points": each.rivals_points, "total": each.total, **when}
            for rank, each in enumerate(cup.standings[:most], 1)
        ],
        "cup_champions": [
            {"week": str(each.week), **_named(each.champion)}
            | {"points": each.points, "entrants": each.entrants}
            for each in cup.titles
        ],
    }


def _named(who: Named) -> dict[str, object]:
    return {"name": who.player.name, "via": who.player.realm}


def _rounds(cup: Cup, entrant: Entrant) -> str:
    """A letter for each round so far: won, lost, drawn, still open, or missed."""
    pairings = (entrant.pairings.get(number) for number in range(1, cup.round + 1))
    return " ".join(_LETTER_OF[pairing.outcome] if pairing else "-" for pairing in pairings)


def _result(duel: Duel, sides: list[Side]) -> tuple[Phrase, str]:
    """Who met whom, and the score. The better side is given first."""
    if len(sides) == 1:
        return Phrase((name(sides[0].who), " v anybody")), "open"
    one, other = sides
    verb, score = "v", "open"
    if duel.cut_short:
        verb, score = "drew with", "cut short"
    elif duel.decided_on and one.total is None:
        score = "both lost"
    elif duel.decided_on:
        verb = "drew with" if one.total == other.total else "beat"
        score = "forfeit" if other.total is None else f"{one.total}-{other.total}"
    names = name(one.who), name(other.who)
    return Phrase((names[0], f" {verb} ", names[1]), (names[0], " v ", names[1])), score
