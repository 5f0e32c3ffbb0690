"""A duel with somebody who is on no list, and whose name is typed in full."""

from tests.support.tables import every_table
from tests.support.visit import visit

ASKED = "Play a rated duel? (Y/N)"


def test_it_is_told_to_be_rated_before_a_die_is_seen(site):
    visit(site, "q", name="Bob")
    *_, asked, back = visit(site, "f", "n", "bob\r", "n", name="Ann").shots
    assert (asked.prompt, back.prompt) == (ASKED, "Invite whom?")
    assert every_table(site) == []
    assert visit(site, "f", "n", "bob\r", "y", name="Ann").last.prompt == "Roll which dice?"
    assert [table.stakes for table in every_table(site)] == ["rated"]


def test_an_unrated_one_is_begun_at_once(site):
    visit(site, "q", name="Bob")
    assert visit(site, "f", "r", "n", "bob\r", name="Ann").last.prompt == "Roll which dice?"
