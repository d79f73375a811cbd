"""The `order` encoding: numbers in unary."""

from collections.abc import Sequence
from itertools import permutations

from puzzlesat.cnf.formula import FALSE, TRUE
from puzzlesat.families.jugs.levels import JugEncoding, Number

# Beyond this many clauses a step, the redundant sum costs more than it prunes.
_LARGEST_VOLUME_SUM = 20_000


def at_least(number: Number, value: int) -> int:
    return TRUE if value <= 0 else FALSE if value > len(number) else number[value - 1]


class Order(JugEncoding):
    """level(t, i, a): jug i holds at least a after t moves.

    Sums are totalizers (Bailleux and Boufkhad, 2003). A pour from i to j leaves
    min(sum, capacity of j) in j and the rest in i, which in unary is a shift.
    """

    name = "order"
    _is_standard = True

    @classmethod
    def step_clauses(cls, capacities: Sequence[int]) -> tuple[int, int]:
        largest = max(capacities)
        return 2 * largest**2 + 12 * largest * len(capacities), sum(capacities)

    def number(self, largest: int, what: str) -> Number:
        amounts = range(1, largest + 1)
        digits = list(
            self.formula.variables("level", amounts, lambda a: f"{what}: at least {a * self.unit}")
        )
        self.formula.extend([-digits[a], digits[a - 1]] for a in range(1, largest))
        return digits

    def equals(self, number: Number, value: int) -> int:
        return self.formula.all_of([at_least(number, value), -at_least(number, value + 1)])

    def pour(self, step: int, sources: Sequence[int], targets: Sequence[int]) -> None:
        before, after, largest = self.levels[step], self.levels[step + 1], max(self.capacities)
        if len(before) == 3 and not self.jugs.tap and not self.jugs.drain:
            # The two jugs of a pour hold whatever the third does not: no adder is needed.
            volume = sum(self.jugs.start) // self.unit
            for i, j, k in permutations(range(3)):
                total = [-at_least(before[k], volume - a + 1) for a in range(1, volume + 1)]
                self._copy(total[: self.capacities[j]], after[j], sources[i], targets[j])
                self._copy(total[self.capacities[j] :], after[i], sources[i], targets[j])
            return
        source, target, rest = (
            self.number(largest, f"{what} of move {step + 1}")
            for what in ("source", "target", "rest")
        )
        total = self._sum(source, target, f"source + target of move {step + 1}")
        for jug, capacity in enumerate(self.capacities):
            self._copy(before[jug], source, sources[jug])
            self._copy(before[jug], target, targets[jug])
            self._copy(total[:capacity], after[jug], targets[jug])
            self._copy(total[capacity:], rest, targets[jug])
            self._copy(rest, after[jug], sources[jug])

    def conserve(self, levels: Sequence[Number], volume: int) -> None:
        jugs = sorted(range(len(levels)), key=lambda jug: len(levels[jug]))
        *others, last = (levels[jug] for jug in jugs)
        if others and sum(map(len, others)) ** 2 <= _LARGEST_VOLUME_SUM:
            total = others[0]
            for added, level in enumerate(others[1:], 2):
                what = self._describe_sum(len(self.levels) - 1, jugs[:added])
                total = self._sum(total, level, what)
            for a in range(volume + 2):
                self.formula.equal(at_least(total, a), -at_least(last, volume - a + 1))

    def _copy(self, value: Number, to: Number, *conditions: int) -> None:
        for a in range(1, max(len(value), len(to)) + 1):
            self.formula.equal(at_least(value, a), at_least(to, a), *conditions)

    def _sum(self, x: Number, y: Number, what: str) -> list[int]:
        def meaning(digit: int) -> str:
            return f"{what}: at least {(digit + 1) * self.unit}"

        total = list(self.formula.auxiliaries(len(x) + len(y), meaning))
        for one, other in ((x, y), (y, x)):
            self.formula.extend([-digit, total[a]] for a, digit in enumerate(one))
            self.formula.extend([digit, -total[a + len(other)]] for a, digit in enumerate(one))
        self.formula.extend(
            clause
            for a, p in enumerate(x)
            for b, q in enumerate(y)
            for clause in ([-p, -q, total[a + b + 1]], [p, q, -total[a + b]])
        )
        return total
