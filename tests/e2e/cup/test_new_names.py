"""Brand-new names alone win no cup, since they may all be one person's."""

from datetime import timedelta

import pytest

from tests.support import cups as support
from tests.support.cups import FRI, MONDAY, SUN, enter, play
from tests.support.games import line
from yowzie.game import cup
from yowzie.reports.cup import state
from yowzie.store import cups
from yowzie.store.names import Player, Realm
from yowzie.ui.fitting import as_text


@pytest.mark.parametrize(("days", "words"), [(2, "none of its players"), (3, "is the champion")])
def test_a_title_needs_one_player_who_keeps_coming_back(site, calendar, monkeypatch, days, words):
    monkeypatch.setattr(support, "named", lambda name: Player(Realm.PORT, name))
    calendar.go_to(FRI)
    site.write(enter, "Ann", "Bob")
    site.add_lines(*(line("Bob", day=MONDAY - timedelta(ago)) for ago in range(days)))
    for name in "Ann", "Bob":
        site.write(play, name)
    calendar.go_to(SUN)
    site.write(cup.advance)
    assert words in as_text(state(site.read(cups.load)))
