"""Leafing through the help."""

from yowzie.dialog.call import LEAVE, Call
from yowzie.rules.rule_sets import RuleSet
from yowzie.screens.actions import SIDE_STEPS
from yowzie.screens.help import HELP_PAGES, Help


async def help_pages(call: Call, rules: RuleSet, first: int = 0, back_to: str = "menu") -> None:
    number = first
    while number < HELP_PAGES:
        key = await call.hotkey(Help(number, rules, back_to))
        if key in LEAVE:
            return
        number = (number + SIDE_STEPS[key]) % HELP_PAGES if key in SIDE_STEPS else number + 1
