"""A game, on a phone: in play, watched or replayed."""

from yowzie.coach.review import Decision
from yowzie.rules.boxes import Box
from yowzie.rules.dice import DICE, ROLLS
from yowzie.rules.game import TURNS, Game
from yowzie.screens import prompts, theme, words
from yowzie.screens.actions import Action
from yowzie.screens.felt import Tag
from yowzie.screens.frame import SILENCE, Message
from yowzie.screens.game import GameScreen, rival_text
from yowzie.screens.replay import ReplayStep, cost_of, options_of
from yowzie.screens.their_turn import TheirTurn
from yowzie.screens.touch import blocks, card
from yowzie.screens.touch.blocks import Block, Button, button, buttons_for, text
from yowzie.screens.touch.pad import Pad, pad_of
from yowzie.store.names import LONGEST_TALK
from yowzie.terminal.keyed import by_touch
from yowzie.terminal.keys import Key

_LINES_OF_TALK = 5
_FOR_OTHER_KINDS = (prompts.CONFIRM_HINT, prompts.WATCHING)
_FIRST_GAME = "Tap dice to hold them, and roll the rest. Then tap a box to score."


@pad_of.register
def _game(screen: GameScreen) -> Pad:
    game, title, talk = screen.game, screen.title(), _talk(screen)
    if screen.saying is not None:
        return Pad.of(title, talk, buttons_for(screen.actions), prompts.SAYING.text, LONGEST_TALK)
    live, at_rest = screen.prompt not in _FOR_OTHER_KINDS, not screen.tumble
    commands = tuple(filter(_is_of_use, screen.commands))
    shows_pays = at_rest and (screen.shows_pays or not game.rolls_left)
    aside = text(screen.aside, theme.KEY, "aside")
    parts = [
        text(_progress(game, card.totals(game.card, screen.rival, screen.owner)), look="progress"),
        card.dice(screen.faces(), screen.tags(), live and game.rolls_left > 0),
        *_notice(screen),
        None if live else aside,
        card.boxes(game.card, game.offers, shows_pays, screen.picked, live),
        aside if live else None,  # here it does not push boxes out of view
        blocks.small_buttons(buttons_for(commands)),
        *(talk if len(talk) > 1 else ()),  # the latest line is over the boxes too
        text(rival_text(screen.rival), theme.QUIET),
        card.rivals_boxes(screen.rival),
        text(screen.side.text() if screen.side else "", theme.QUIET),
    ]
    return Pad.of(title, parts, _moves(screen) if live else buttons_for(screen.prompt.actions))


def _is_of_use(command: Action) -> bool:
    return command.keys != prompts.REDRAW.keys


def _progress(game: Game, totals: str) -> str:
    return totals if game.over else f"Turn {game.turn}/{TURNS}, roll {game.roll}. {totals}"


def _notice(screen: GameScreen) -> list[Block]:
    """Two lines that are always there, so that the boxes never move under a finger."""
    message, others = screen.told(), _from_the_others(screen)
    if screen.hint and not screen.message.text:
        message = Message(f"{by_touch(screen.hint.advice)} {screen.hint.next_best}", theme.KEY)
    elif others.text and not screen.message.text:
        return [text(each.text or " ", each.ink, "line") for each in (message, others)]
    elif screen.first_game and screen.game.turn == 1 and not screen.message.text:
        message = Message(_FIRST_GAME, theme.QUIET)
    return [text(message.text or " ", message.ink, "notice")]


def _from_the_others(screen: GameScreen) -> Message:
    """The latest line of talk, or else what the rival scored last."""
    if screen.talk and screen.talk.lines:
        _, name, said = screen.talk.lines[-1]
        return Message(f"{words.short_name(name)}: {said}", theme.STRONG)
    if screen.rival and (turn := screen.rival.last_turn):
        name = words.short_name(screen.rival.name)
        return Message(f"{name} scored {turn.points} in {turn.box.label}.", theme.QUIET)
    return SILENCE


def _moves(screen: GameScreen) -> list[Button]:
    game, free, picked = screen.game, DICE - len(screen.marked), screen.picked
    roll = button("No roll left", None)
    if game.rolls_left:
        label = f"Roll {'all' if free == DICE else free}" if free else "All held"
        roll = button(label, " " if free else None, f"{game.rolls_left} left", on=picked is None)
    if picked is None or picked not in game.offers:
        return [roll, button("Tap a box", None)]
    return [roll, button(f"Score {game.offers[picked]}", Key.ENTER, picked.label, on=True)]


def _talk(screen: GameScreen) -> list[Block | None]:
    lines = screen.talk.lines[-_LINES_OF_TALK:] if screen.talk else ()
    return [text(f"{words.short_name(name)}: {said}", theme.STRONG) for _, name, said in lines]


@pad_of.register
def _their_turn(screen: TheirTurn) -> Pad:
    parts = [
        card.dice(faces, tuple(Tag.KEPT if is_kept else Tag.NONE for is_kept in kept))
        for faces, kept in screen.throws()
    ]
    result = text(screen.result(), theme.GOOD)
    return Pad.of(screen.title(), [*parts, result], buttons_for(screen.actions))


@pad_of.register
def _replay(screen: ReplayStep) -> Pad:
    game, decision, costs = screen.game, screen.decision(), screen.review.costs_by_turn
    picked = screen.move if isinstance(screen.move, Box) else None
    where = f"Turn {game.turn} of {TURNS}, roll {game.roll} of {ROLLS}" if decision else "The end"
    forward, back, *others = screen.actions
    parts = [
        text(f"{where}. Total {game.card.total}", look="heading"),
        card.dice(game.dice, screen.tags()),
        text(screen.done(), theme.STRONG),
        blocks.told(screen.told()),
        _ranking(decision) if decision else None,
        blocks.small_buttons(buttons_for(tuple(others))),
        blocks.chart("Cost by turn", costs, max(4, *costs), decision and decision.turn - 1),
        card.boxes(game.card, game.offers if decision else None, picked=picked),
    ]
    return Pad.of(screen.title, parts, buttons_for((back, forward)))


def _ranking(decision: Decision) -> Block:
    """The best choices and their costs, with the one that was made picked out."""
    rows = [(["The coach's ranking", "Cost"], theme.QUIET)]
    for option in options_of(decision):
        cells = [words.to_play(option.choice, decision.offers), cost_of(option, decision)]
        rows.append((cells, theme.KEY if option.choice == decision.made else theme.TEXT))
    return blocks.table(rows)
