"""The cup's pairing and its tie-breaks."""

from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from yowzie.store.boards import Named
from yowzie.store.cup import Duel, Side, paired, standings_of
from yowzie.store.names import Player, Realm


@given(st.integers(2, 9).flatmap(lambda n: st.tuples(*[st.permutations(range(2 * n))] * 3)))
def test_nobody_meets_twice_whatever_the_standings(orders):
    met = set()
    for ranked in orders:
        pairs = paired(ranked, lambda *pair: frozenset(pair) in met)
        assert sorted(player for pair in pairs for player in pair) == sorted(ranked)
        assert met.isdisjoint(map(frozenset, pairs))
        met.update(map(frozenset, pairs))


def test_neighbors_meet_and_two_alone_meet_again():
    assert paired("abcdefgh", lambda *_: False) == [tuple(p) for p in ("ab", "cd", "ef", "gh")]
    assert paired("ab", lambda *_: True) == [("a", "b")]
    assert paired("", lambda *_: True) == []


def test_ties_go_by_the_rivals_points_then_the_scores_then_the_order_of_entry():
    def duel(number, **totals):
        sides = (Side(Named(Player(Realm.BBS, n), False), total) for n, total in totals.items())
        return Duel(number, "", tuple(sides), date.min)

    duels = [duel(1, a=300, b=100), duel(1, c=150, d=140), duel(2, d=90, b=80)]
    duels += [duel(1, e=200, f=200), duel(1, g=210, h=210)]
    assert "".join(entrant.who.player.name for entrant in standings_of(duels)) == "dcaghefb"
