"""A crowd of menus is not read again whenever a game ends."""

import pytest

from tests.support.games import line, post
from tests.support.site import eventually
from tests.support.visit import take_call, with_services
from yowzie.features.menu import CROWD


@pytest.mark.parametrize(("others", "follows"), [(CROWD - 1, True), (CROWD, False)])
def test_a_menu_follows_the_scores_unless_it_is_one_of_a_crowd(site, others, follows):
    async def scenario(services):
        def zaphod_plays():
            before = services.updates.changes.count
            post(site, line("Zaphod", 341))
            eventually(lambda: services.updates.changes.count > before)

        services.callers_at_the_menu = others
        call = await take_call(services, "9", zaphod_plays, "9", "9", "c")
        assert services.callers_at_the_menu == others
        return call

    *_, waiting, read_again = with_services(site, scenario).shots
    assert ("High score 341" in waiting.text) == follows
    assert "High score 341" in read_again.text
