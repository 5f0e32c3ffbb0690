"""Works out each rule set's values, from the full card backwards.

Run `python -m yowzie.coach.generate`. This is the only module that needs numpy. Its arrays have a
row for each hand and a column for each position, so that many positions are solved at once.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from yowzie.coach import values
from yowzie.coach.hands import KEEPS, hands
from yowzie.rules.boxes import BOXES, LOWER, UPPER, Box, pays
from yowzie.rules.card import BONUS
from yowzie.rules.dice import DICE, FACES, ROLLS
from yowzie.rules.rule_sets import BONUS_AT, RULE_SETS, rule_set

Values = NDArray[np.float64]
Indexes = NDArray[np.intp]

# Positions solved at once: enough to hide numpy's cost per call, few enough to stay in cache.
_BATCH = 256


class _Solver:
    def __init__(self, rules: str) -> None:
        self._rules = rule_set(rules, max(BONUS_AT))
        self._known_offers: dict[tuple[int, int], Indexes] = {}
        links = hands()
        sizes = [len(hand) for hand in links.place]
        edges = [sizes.index(size) for size in range(DICE + 1)] + [len(sizes)]
        by_size = [slice(start, end) for start, end in pairwise(edges)]
        self._larger = [(part, np.array(links.larger[part]).T) for part in by_size[-2::-1]]
        smaller: list[list[int]] = [[] for _ in sizes]  # for each hand, those with one die fewer
        for keep, grown in enumerate(links.larger):
            for hand in grown:
                smaller[hand].append(keep)
        self._smaller = [
            (part, np.array([(fewer * size)[:size] for fewer in smaller[part]]).T)
            for size, part in enumerate(by_size)
            if size
        ]
        paid = np.array([pays(hand) for hand in links.place if len(hand) == DICE]).T
        self._counts = [paid[box] // (box + 1) for box in UPPER]
        # Many hands pay alike in all the lower boxes; each such kind is worked out once.
        self._lower_pays, kinds = np.unique(paid[len(UPPER) :], axis=1, return_inverse=True)
        self._kinds = kinds.ravel()
        self.values: Values = np.zeros((values.UPPER_SETS, 2 * values.EXTRAS, max(values.NEEDS)))

    def solve(self, upper: int, lowers: Indexes) -> None:
        """Fill in these positions. All those with a box fewer open must be done."""
        needs = values.NEEDS[upper]
        worth = np.empty((len(hands().place), len(lowers) * needs))
        worth[KEEPS:] = self._scored(upper, lowers, needs).reshape(-1, worth.shape[1])
        self._average(worth)
        for _ in range(ROLLS - 1):
            self._choose(worth)
            self._average(worth)
        solved = worth[0].reshape(len(lowers), needs)
        self.values[upper, lowers, :needs] = solved
        self.values[upper, lowers, needs:] = solved[:, :1]

    def _scored(self, upper: int, lowers: Indexes, needs: int) -> Values:
        """What each full hand is worth in its best box."""
        best = np.zeros((self._lower_pays.shape[1], len(lowers), needs))
        for bit in range(len(LOWER)):
            after = self.values[upper, lowers ^ 1 << bit, :needs]
            after[lowers >> bit & 1 == 0] = -np.inf
            np.maximum(best, self._lower_pays[bit, :, None, None] + after, out=best)
        best = best[self._kinds]
        need = np.arange(needs)
        for box in UPPER:
            if upper >> box & 1:
                points = np.arange(DICE + 1)[:, None] * (box + 1)
                gain = points + BONUS * ((need > 0) & (need <= points))
                after = self.values[upper ^ 1 << box, lowers][:, np.maximum(need - points, 0)]
                by_count = np.ascontiguousarray((after + gain).swapaxes(0, 1))
                np.maximum(best, by_count[self._counts[box]], out=best)
        if self._rules.extra_yowzie:
            for face in FACES:
                hand = hands().place[(face,) * DICE] - KEEPS
                best[hand] = self._five_alike(face, upper, lowers, needs)
        return best

    def _five_alike(self, face: int, upper: int, lowers: Indexes, needs: int) -> Values:
        """What five of a face are worth in their best box, where they may be a joker."""
        offers = self._offers(face, upper)[lowers % values.EXTRAS]
        need = np.arange(needs)
        best = np.full((len(lowers), needs), -np.inf)
        for box in BOXES:
            legal = offers[:, box] >= 0
            if not legal.any():
                continue
            points, states = offers[legal, box, None], lowers[legal]
            if box in UPPER:
                gain = points + BONUS * ((need > 0) & (need <= points))
                after = self.values[upper ^ 1 << box, states[:, None], np.maximum(need - points, 0)]
            else:
                states = states ^ 1 << LOWER.index(box) | (
                    values.EXTRAS if box is Box.YOWZIE else 0
                )
                gain, after = points, self.values[upper, states, :needs]
            best[legal] = np.maximum(best[legal], gain + after)
        extra: Values = best + self._rules.extra_yowzie * (lowers >= values.EXTRAS)[:, None]
        return extra

    def _offers(self, face: int, upper: int) -> Indexes:
        """For each set of open lower boxes, what five of a face pay in each box, or -1."""
        if (face, upper) not in self._known_offers:
            rows = []
            for lower in range(values.EXTRAS):
                open_set = upper | lower << len(UPPER)
                boxes = tuple(None if open_set >> box & 1 else 0 for box in BOXES)
                offers = self._rules.offers(boxes, (face,) * DICE)
                rows.append([offers.get(box, -1) for box in BOXES])
            self._known_offers[face, upper] = np.array(rows)
        return self._known_offers[face, upper]

    def _average(self, worth: Values) -> None:
        for part, larger in self._larger:
            np.add.reduce(worth[larger], out=worth[part])
            worth[part] /= len(larger)

    def _choose(self, worth: Values) -> None:
        for part, smaller in self._smaller:
            for fewer in smaller:
                np.maximum(worth[part], worth[fewer], out=worth[part])


def generate(rules: str) -> bytes:
    solver, states = _Solver(rules), values.lower_states(rules)
    for upper, needs in enumerate(values.NEEDS):
        for open_lower in range(0 if upper else 1, len(LOWER) + 1):
            lowers = np.array([n for n in states if (n % values.EXTRAS).bit_count() == open_lower])
            step = _BATCH // needs
            for start in range(0, len(lowers), step):
                solver.solve(upper, lowers[start : start + step])
    stored = [solver.values[n, states, :needs].ravel() for n, needs in enumerate(values.NEEDS)]
    units = np.rint(np.concatenate(stored) * values.UNITS).astype("<u4")
    return units.view(np.uint8).reshape(-1, 4)[:, : values.ENTRY_BYTES].tobytes()


if __name__ == "__main__":
    for name in RULE_SETS:
        entries = generate(name)
        with open(values.path_of(name), "wb") as file:
            file.write(entries)
