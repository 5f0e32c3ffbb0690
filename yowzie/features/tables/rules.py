"""Choosing the rules for the tables that one is about to make."""

from yowzie.features.visit import Visit
from yowzie.rules.rule_sets import RULE_SETS
from yowzie.ui import actions
from yowzie.ui.actions import Action
from yowzie.ui.text import Text, Tone


class RulesChoice:
    """The rule set for a player's next table: the site's, until a key changes it."""

    def __init__(self, visit: Visit) -> None:
        self.name = self._usual = visit.services.config.rules

    @property
    def action(self) -> Action:
        return actions.letter("r", f"use {self._next()} rules")

    def change(self) -> Text:
        """Turn to the next rules, and return what to say of them."""
        self.name = self._next()
        is_usual = self.name == self._usual
        counts = ", as the Ladder does" if is_usual else ": for Rivals, but never rated"
        return Text(f"Your next table will use {self.name} rules{counts}.", Tone.KEY)

    def _next(self) -> str:
        names = list(RULE_SETS)
        return names[(names.index(self.name) + 1) % len(names)]
