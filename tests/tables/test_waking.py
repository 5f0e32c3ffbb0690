"""Whom a move at a table wakes."""

from tests.support.visit import visit, with_services
from yowzie.changes import Watch
from yowzie.store import tables


def test_a_roll_wakes_only_its_own_seat_and_watchers_and_a_score_wakes_all(site):
    visit(site, "q", name="Bob")
    visit(site, "fnBob\r", name="Ann")
    visit(site, "f1", name="Bob")
    [table_id] = tables.every_id(site.folder)

    async def scenario(services):
        woken = []
        async with services.tables.follow(table_id) as live:
            for entry in "135", "M":
                watches = [*map(Watch, (live.changes_for[0], live.changes_for[1], live.changes))]
                ann = live.table.seats[0]
                moved = ann._replace(saved=ann.saved.after(entry))
                live.followed.update(live.table.with_seat(0, moved))
                woken.append([watch.changed() for watch in watches])
        return woken

    assert with_services(site, scenario) == [[True, False, True], [True, True, True]]
