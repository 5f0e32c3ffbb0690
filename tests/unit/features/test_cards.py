"""The cards at the end of a table, and its standings."""

from types import SimpleNamespace

import pytest

from tests.support.games import STANDARD, after_a_yowzie, random_game
from yowzie.features.tables.cards import cards_of, verdict
from yowzie.features.tables.standings import standings_of
from yowzie.game.seats import Seated, Where
from yowzie.terminal.document import as_line
from yowzie.terminal.glyphs import AT, Charset
from yowzie.terminal.printer import Printer
from yowzie.ui.fixed import card
from yowzie.ui.fixed.renderer import Area, Look, Renderer
from yowzie.ui.game_parts import RivalCard, ScoreCard
from yowzie.ui.plain import sheet
from yowzie.ui.view import View


def drawn(part, area):
    rows = Renderer(Look(color=True, graphics=True)).draw(part, area)
    return "\n".join(as_line(row, Charset.UTF8, color=False) for row in rows)


def test_rivals_who_tie_share_the_win():
    low, high = sorted([random_game(1), random_game(2)], key=lambda game: game.card.total)
    rivals = (Seated(name, high, 13, Where.AWAY) for name in ("Bob", "Cy"))
    said = verdict([Seated("Ann", low, 13, Where.HERE, True), *rivals], has_room=False)
    assert said.text.endswith(f"2 rivals share the win, with {high.card.total}.")


@pytest.mark.parametrize("count", [3, 6])
def test_league_players_of_one_alias_are_told_apart_on_every_card(count):
    game = random_game(1)
    names = ["Ann", f"Phantom{AT}OWL", f"Phantom{AT}ELK", "Phantom", "Bo", "Cy"][:count]
    seats = [Seated(name, game, 13, Where.AWAY, name == "Ann") for name in names]
    cards = cards_of(seats, [None] * count)
    plain = sheet.render(View("", [cards], ()), 80)
    for text in (
        drawn(cards, Area()),
        Printer(Charset.ASCII).print(plain, 80).decode().splitlines()[0],
        drawn(standings_of(seats, has_room=False), Area(63, 14, 8)),
    ):
        assert ("@OWL" in text, "@ELK" in text) == (True, True)
    duel = ScoreCard(game, RivalCard(names[1], game.card))
    rows, _ = card.drawn(duel, Area(2, 57), Renderer(Look(color=True, graphics=True)))
    assert "Ph@OWL" in as_line(rows[0], Charset.UTF8, color=False)


def test_luck_that_rounds_to_nothing_has_no_minus_sign():
    review = SimpleNamespace(rounded_luck=-0.0, rounded_cost=1.0)
    cards = cards_of([Seated("Ann", random_game(1), 13, Where.HERE, True)], [review])
    assert cards.lines[-2].cells == ("+0.0",)


def test_an_open_yowzie_box_stays_open_beside_a_rivals_extra():
    lucky = after_a_yowzie(STANDARD)
    lucky = lucky.play(next(iter(lucky.offers)))
    seats = Seated("Al", lucky, 2, Where.HERE), Seated("Bo", lucky.restarted(), 0, Where.HERE)
    assert cards_of(seats, (None, None)).lines[-5][:2] == ("YOWZIE + extra", ("150", "-"))
