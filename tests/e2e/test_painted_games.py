"""Whole games on a fixed screen, with every frame checked against what it should show."""

import random

import pytest

from tests.support.games import STANDARD, after_a_yowzie, random_move, saved_game, seed
from tests.support.screen import Screen, assert_safe, assert_shows
from tests.support.tables import make
from tests.support.visit import COLOR, MONO, NAME, UTF8, put, turns, visit
from yowzie.rules.boxes import Box
from yowzie.rules.game import Game, write_move
from yowzie.store.modes import Mode
from yowzie.store.names import Player, Realm
from yowzie.terminal.detect import Ansi
from yowzie.terminal.glyphs import Charset
from yowzie.terminal.painter import Painter
from yowzie.ui.fixed import frame
from yowzie.ui.fixed.renderer import Renderer

LOOKS = {
    "rich": UTF8,
    "color": COLOR._replace(graphics=False),
    "blocks": MONO._replace(graphics=True),
    "mono": MONO,
}
RIVALS = "漢字🎲漢字 @CLS@ Wide", "W" * 30

every_look = pytest.mark.parametrize("terminal", LOOKS.values(), ids=LOOKS)


@pytest.fixture
def play(site, monkeypatch):
    """Makes a call, checks each of its frames, and returns all the text that they showed."""
    render, paint = frame.render, Painter.paint

    def call(steps, terminal):
        frames, stale = [], []

        def render_twice(view, renderer, *rest):
            canvas = render(view, renderer, *rest)
            if canvas.rows != render(view, Renderer(renderer.look), *rest).rows:
                stale.append(view)
            return canvas

        def record(painter, canvas):
            frames.append((canvas, paint(painter, canvas)))
            return frames[-1][1]

        with monkeypatch.context() as patch:
            patch.setattr(frame, "render", render_twice)
            patch.setattr(Painter, "paint", record)
            visit(site, *steps, terminal=terminal)
        assert not stale
        assert sum(bool(canvas.tiles) for canvas, _ in frames) > 26
        charset = terminal.charset if terminal.graphics else Charset.ASCII
        screen, texts = Screen(charset), []
        for canvas, sent in frames:
            assert_safe(sent)
            screen.feed(sent)
            assert_shows(screen, canvas, terminal.ansi is Ansi.MONO, charset)
            texts.append(screen.text)
        return "\n".join(texts)

    return call


def keys_to_finish(game):
    """Seeded moves to the end of a game, in steps that show each one picked and then made."""
    steps, chance = [], random.Random(1)
    while not game.over:
        move = random_move(game, chance)
        before = "\r" if isinstance(move, Box) and game.rolls_left else ""
        steps += before + write_move(move), "\r"
        game = game.play(move)
    return steps


@every_look
def test_a_solo_game_with_an_extra_yowzie(site, play, terminal):
    game = after_a_yowzie(STANDARD)
    put(site, saved_game(game.seed, game.moves, rules=STANDARD))
    [joker] = game.offers
    steps = "py", f"\r{joker.letter}\r", "?\r", "y", "junk\r"
    shown = play([*steps, *keys_to_finish(game.play(joker))], terminal)
    assert "YOWZIE + extra" in shown
    assert "Final score" in shown


@every_look
def test_a_match(site, play, terminal):
    put(site, saved_game(seed(2), [(1, 2)], Mode.VERSUS, opponent="rookie"))
    shown = play(["vy", *keys_to_finish(Game.new(seed(2)).play((1, 2)))], terminal)
    assert "Versus Rookie" in shown
    assert "Final score" in shown


@every_look
def test_a_table_with_talk(site, play, terminal):
    make(site, *(Player(Realm.BBS, name) for name in (*RIVALS, NAME)))
    visit(site, "f1", "/好運🎲 |07 " + "x" * 50 + "\r", turns(), name=RIVALS[0], terminal=UTF8)
    visit(site, "f1", "/Hello\r", turns("mlk"), name=RIVALS[1])
    steps = keys_to_finish(Game.new(bytes(16)))
    steps[20:20] = "\t", "/", "Well, well", "\r", "\t"
    steps[40:40] = ["\t"]
    shown = play(["f1", *steps], terminal)
    assert "_07 xxx" in shown
    assert "Owl: Well, well" in shown
    assert "finished" in shown
