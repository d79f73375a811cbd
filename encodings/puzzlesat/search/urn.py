"""Independent draws from a stream of weighted solutions, in whole numbers and bounded memory."""

import hashlib
import pickle
from bisect import bisect_right
from collections import defaultdict
from fractions import Fraction
from itertools import accumulate
from math import lcm
from random import Random

from puzzlesat.problems.solutions import Solution

_KEY_BYTES = 16
_MOST_BYTES = 1 << 27
Tickets = tuple[list[bytes], Fraction]


def tickets(solutions: list[Solution], weight: Fraction) -> Tickets:
    """Each starts with a key to sort by, since equal solutions may be pickled differently."""
    keys = (hashlib.blake2b(repr(s).encode(), digest_size=_KEY_BYTES).digest() for s in solutions)
    return [key + pickle.dumps(s) for key, s in zip(keys, solutions, strict=True)], weight


class Urn:
    """Each draw is a solution with a chance in proportion to its weight, summed over its tickets.

    Tickets wait, and are sorted, so the draws do not depend on which worker was first. When too
    many wait, each draw is replaced with a chance of their share in all the weight so far.
    """

    def __init__(self, draws: int, chance: Random) -> None:
        self._drawn, self._chance = [b""] * draws, chance
        self._waiting: dict[Fraction, list[bytes]] = defaultdict(list)
        self._bytes = 0
        self.total = self._settled = Fraction(0)

    def add(self, new: list[bytes], weight: Fraction) -> None:
        self._waiting[weight] += new
        self.total += weight * len(new)
        self._bytes += sum(map(len, new))
        if self._bytes > _MOST_BYTES:
            self._settle()

    def draws(self) -> list[Solution]:
        """None if it is empty."""
        self._settle()
        solution = {t: pickle.loads(t[_KEY_BYTES:]) for t in set(self._drawn) if t}
        return [solution[ticket] for ticket in self._drawn if ticket]

    def _settle(self) -> None:
        if self.total == self._settled:
            return
        unit = lcm(self._settled.denominator, *(weight.denominator for weight in self._waiting))
        piles = sorted((int(w * unit), sorted(pile)) for w, pile in self._waiting.items())
        starts = list(accumulate((weight * len(pile) for weight, pile in piles), initial=0))
        total = int(self.total * unit)
        for draw in range(len(self._drawn)):
            if (point := self._chance.randrange(total)) < starts[-1]:
                weight, pile = piles[number := bisect_right(starts, point) - 1]
                self._drawn[draw] = pile[(point - starts[number]) // weight]
        self._waiting.clear()
        self._bytes, self._settled = 0, self.total
