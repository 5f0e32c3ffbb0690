"""Callers who find the same table due share the work of posting it."""

import asyncio

from tests.support.tables import make
from tests.support.visit import with_services
from yowzie.rules.boxes import BOXES
from yowzie.store import table_seats, tables
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login

ANN, BOB = Player(Realm.BBS, "Ann"), Player(Realm.BBS, "Bob")


def play(db, table_id, player, boxes):
    table_seats.sit(db, table_id, Login(player), 1)
    old = new = tables.load(db, table_id).game_of(player)
    for box in boxes:
        new = new.after(box)
    tables.move(db, table_id, Login(player), old, new)


def test_each_game_is_reviewed_once_and_every_caller_waits_for_its_posting(site):
    table_id = make(site, ANN, BOB)
    site.write(play, table_id, ANN, BOXES)
    site.write(play, table_id, BOB, BOXES[::-1])

    async def scenario(services):
        reviewed, review = [], services.coach.review

        def counted(game):
            reviewed.append(game)
            return review(game)

        async def games_posted_after_settling():
            await services.tables.settle()
            return len(site.games)

        services.coach.review = counted
        seen = await asyncio.gather(*(games_posted_after_settling() for _ in range(3)))
        return seen, len(reviewed)

    assert with_services(site, scenario) == ([2, 2, 2], 2)
