"""Sample views of challenges, and of the offer of a seat."""

from yowzie.features.tables.challenge import link_view
from yowzie.features.tables.linked import offer_view
from yowzie.features.tables.waiting import waiting_view
from yowzie.rules.game import Game
from yowzie.store.modes import DUEL, Stakes
from yowzie.store.names import Player, Realm
from yowzie.store.table import NEVER, Seat, Table
from yowzie.ui import actions


def samples(name, crowded):
    maker, taker = Player(Realm.PORT, name), Player(Realm.BBS, name if crowded else "Bob")
    url = "https://dice.example.org".ljust(50 * crowded, "x")
    table = Table("0" * 25, Game.new(bytes(16)), NEVER, True, (Seat(maker),))
    challenge = table._replace(people=DUEL, stakes=Stakes.UNDECIDED, listed=False)
    rated = challenge._replace(stakes=Stakes.RATED)
    yield "challenge, to make", link_view(actions.letter("r", "use standard rules"))
    yield "challenge, waiting", waiting_view(challenge, url, may_be_rated=True)
    yield "challenge, of a new player", waiting_view(challenge, url, may_be_rated=False)
    yield "challenge, taken", waiting_view(rated.with_seat(1, Seat(taker)), url, may_be_rated=True)
    yield "challenge, offered", offer_view(rated, taker, with_logo=False)
    full = table._replace(seats=(Seat(maker),) * (5 if crowded else 2))
    yield "table, offered without the logo", offer_view(full, taker, with_logo=False)
