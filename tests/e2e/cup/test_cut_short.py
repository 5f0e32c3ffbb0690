"""A duel that a rebuild closes early is a draw on every screen."""

from tests.support.cups import TUE, enter, named, play
from tests.support.sysop import command
from tests.support.visit import visit, with_services, words
from yowzie.rules.boxes import BOXES


def test_friends_and_the_cards_call_it_a_draw(site, calendar):
    site.write(enter, "Ann", "Bob")
    site.write(play, "Ann", BOXES[:3])
    site.write(play, "Bob", BOXES[:3])
    calendar.go_to(TUE)
    visit(site)  # which takes the day's snapshot
    site.write(play, "Ann", BOXES[3:])
    with_services(site, lambda services: services.tables.settle(named("Ann")))
    site.folder.database.unlink()
    command(site, "rebuild")
    _, friends, cards = map(words, visit(site, "f", "1", name="Ann").shots)
    assert "Cup: You drew with Bob, cut short" in friends
    assert "cut short, so it is a draw" in cards
    assert "by default" not in friends + cards
