"""yowzie advise: rank the choices in a position, by perfect play."""

import json
import re
from argparse import Namespace
from itertools import product

from yowzie import config, words
from yowzie.coach.turn import Turn
from yowzie.commands import AS_SET, Parser
from yowzie.errors import Problem
from yowzie.rules.boxes import BOXES, BY_LETTER, UPPER, Box
from yowzie.rules.card import Card
from yowzie.rules.dice import DICE, ROLLS
from yowzie.rules.rule_sets import RULE_SETS, RuleSet, rule_set


def add_arguments(parser: Parser) -> None:
    parser.add_argument("dice", metavar="DICE", nargs="+", help="five faces, such as 11346")
    parser.add_argument(
        "--rolls", metavar="N", type=int, default=2, help="left, 0 to 2 (default 2)"
    )
    parser.add_argument("--filled", metavar="LETTERS", default="", help="the boxes, from A to M")
    parser.add_argument("--small-total", metavar="N", type=int, default=0, help="of A to F so far")
    parser.add_argument("--rules", choices=RULE_SETS, type=str.lower, help=AS_SET)
    parser.add_argument(
        "--yowzie-box", type=int, choices=(0, 50), default=50, help="if L is filled (default 50)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: Namespace) -> None:
    settings = config.load(args.config)
    rules = rule_set(args.rules or settings.rules, settings.bonus_at)
    faces = _packed("".join(args.dice))
    if not re.fullmatch("[1-6]{5}", faces):
        raise Problem(f"DICE must be five faces from 1 to 6, such as 11346, not {faces[:20]!r}")
    if not 0 <= args.rolls < ROLLS:
        raise Problem(f"--rolls is the rolls left, and must be 0, 1 or 2, not {args.rolls}")
    card = _card(rules, _packed(args.filled).upper(), args.small_total)
    if not card.is_open(Box.YOWZIE):
        card = card.fill(Box.YOWZIE, args.yowzie_box)
    ranked = Turn.perfect(card).rank(tuple(map(int, faces)), args.rolls)
    if args.json:
        listed = [{"choice": words.to_choose(c), "expected": round(e, 4)} for c, e in ranked]
        print(json.dumps(listed))
        return
    print(f"{'Choice':22}{'Expected':>8}{'Cost':>8}")
    for choice, expected in ranked:
        print(f"{words.to_choose(choice):22}{expected:8.2f}{ranked[0].expected - expected:8.2f}")


def _packed(text: str) -> str:
    return re.sub(r"[\s,]", "", text)


def _card(rules: RuleSet, letters: str, small_total: int) -> Card:
    """Some card with those boxes filled and that Small Total; all such are worth the same."""
    if not all(letter in BY_LETTER for letter in letters) or len(set(letters)) < len(letters):
        raise Problem(f"--filled takes letters from A to M, each once, not {letters[:20]!r}")
    filled = [BY_LETTER[letter] for letter in letters]
    if len(filled) == len(BOXES):
        raise Problem("--filled leaves no box open, so the game is over")
    possible = (
        range(0, (DICE + 1) * (box + 1), box + 1) if box in filled else [None] for box in UPPER
    )
    for upper in product(*possible):
        if sum(filter(None, upper)) == small_total:
            lower = (0 if box in filled else None for box in BOXES[len(UPPER) :])
            return Card(rules, (*upper, *lower))
    boxes = "".join(box.letter for box in UPPER if box in filled) or "none"
    raise Problem(f"--small-total {small_total} is impossible with {boxes} of A-F in --filled")
