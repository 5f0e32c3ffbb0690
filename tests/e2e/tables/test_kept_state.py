"""What is shown beside a game at a table is made again only when it has changed."""

from tests.support.tables import make
from tests.support.visit import with_services
from yowzie.features.tables.table_game import TableGame
from yowzie.game.accounts import Account
from yowzie.rules.boxes import Box
from yowzie.store import table_seats
from yowzie.store.names import Player, Realm
from yowzie.store.players import Login

ANN, BOB = Player(Realm.BBS, "Ann"), Player(Realm.BBS, "Bob")


def test_a_roll_keeps_the_standings_and_a_box_renews_them(site):
    table_id = make(site, ANN, BOB)
    site.write(table_seats.sit, table_id, Login(ANN), 1)

    async def states(services):
        async with services.tables.follow(table_id) as live:
            source = TableGame(services, Account(services, Login(ANN)), live, "")
            found = [await source.state()]
            for move in (1, 2), Box.CHANCE:
                await source.submit(move)
                found.append(await source.state())
            return found

    opening, rolled, scored = with_services(site, states)
    assert (opening.game.roll, rolled.game.roll) == (1, 2)
    assert rolled.side is opening.side and rolled.rival is opening.rival
    assert scored.side.when == "after turn 1"
