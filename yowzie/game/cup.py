"""Runs the weekly cup for the store, which may not import the coach that plays an empty seat."""

from yowzie.coach.opponents import OPPONENTS
from yowzie.rules.game import Game
from yowzie.rules.rule_sets import RuleSet
from yowzie.store import cup_rounds
from yowzie.store.cup import STAND_IN
from yowzie.store.database import Database
from yowzie.store.players import Login


def enter(db: Database, login: Login, rules: RuleSet) -> None:
    """Give a player a seat in this week's cup. Raises Refused."""
    cup_rounds.enter(db, login, rules, _stand_ins_score)


def advance(db: Database) -> None:
    """End any round whose time is up, and pair the next or name the champion."""
    cup_rounds.advance(db, _stand_ins_score)


def _stand_ins_score(start: Game) -> int:
    *_, finished = OPPONENTS[STAND_IN].play_out(start)
    return finished.card.total
