"""The `direct` encoding: a variable for each amount."""

from collections.abc import Sequence
from itertools import permutations, product

from puzzlesat.cnf.formula import FALSE
from puzzlesat.families.jugs.levels import JugEncoding, Number


class Direct(JugEncoding):
    """level(t, i, a): jug i holds exactly a after t moves.

    Each pair of jugs has its sum, by a table, and a pour maps that sum to the two new levels.
    """

    name = "direct"
    _is_standard = True

    @classmethod
    def step_clauses(cls, capacities: Sequence[int]) -> tuple[int, int]:
        total = sum(capacities)
        pairs = (total**2 - sum(capacity**2 for capacity in capacities)) // 2
        return pairs + (7 * len(capacities) + 5) * total, total

    def number(self, largest: int, what: str) -> Number:
        amounts = range(largest + 1)
        digits = list(
            self.formula.variables("level", amounts, lambda a: f"{what}: exactly {a * self.unit}")
        )
        self.count.exactly_one(digits)
        return digits

    def equals(self, number: Number, value: int) -> int:
        return number[value] if 0 <= value < len(number) else FALSE

    def pour(self, step: int, sources: Sequence[int], targets: Sequence[int]) -> None:
        before, after = self.levels[step], self.levels[step + 1]
        totals: dict[frozenset[int], Number] = {}
        for i, j in permutations(range(len(before)), 2):
            if i < j:
                what = self._describe_sum(step, (i, j))
                totals[frozenset((i, j))] = self._sum(before[i], before[j], what)
            for amount, total in enumerate(totals[frozenset((i, j))]):
                kept = min(amount, self.capacities[j])
                self.formula.add([-sources[i], -targets[j], -total, after[j][kept]])
                self.formula.add([-sources[i], -targets[j], -total, after[i][amount - kept]])

    def conserve(self, levels: Sequence[Number], volume: int) -> None:
        if len(levels) == 3:  # any two levels then fix the third
            largest, *others = sorted(levels, key=len, reverse=True)
            for (a, x), (b, y) in product(*map(enumerate, others)):
                self.formula.add([-x, -y, self.equals(largest, volume - a - b)])

    def _sum(self, x: Number, y: Number, what: str) -> Number:
        amounts = len(x) + len(y) - 1
        total = self.formula.auxiliaries(amounts, lambda a: f"{what}: exactly {a * self.unit}")
        self.count.at_most_one(total)
        self.formula.extend(
            [-p, -q, total[a + b]] for a, p in enumerate(x) for b, q in enumerate(y)
        )
        return total
