"""The `binary` encoding: numbers as bits, for large capacities."""

from collections.abc import Sequence
from itertools import combinations, product, zip_longest

from puzzlesat.cnf.formula import FALSE
from puzzlesat.families.jugs.levels import JugEncoding, Number


class Binary(JugEncoding):
    """level(t, i, b): bit b of the level of jug i after t moves.

    A pour keeps the sum of its two jugs. With the shared rule that it leaves the source empty
    or the target full, and both within their capacities, that fixes the new levels.
    """

    name = "binary"
    _is_standard = True

    @classmethod
    def step_clauses(cls, capacities: Sequence[int]) -> tuple[int, int]:
        bits = max(capacities).bit_length()
        return bits * (30 * len(capacities) + 30), bits * len(capacities)

    def number(self, largest: int, what: str) -> Number:
        places = range(largest.bit_length())
        bits = list(
            self.formula.variables("level", places, lambda b: f"{what}: bit worth {self.unit << b}")
        )
        # A comparator: setting a 0 of `largest` needs a higher 1 of it to be cleared.
        for b in places:
            if not largest >> b & 1:
                self.formula.add([-bits[c] for c in places[b:] if c == b or largest >> c & 1])
        return bits

    def equals(self, number: Number, value: int) -> int:
        return self._spells(number, value)

    def _spells(self, number: Number, value: int, meaning: str | None = None) -> int:
        if value >> len(number):
            return FALSE
        bits = (x if value >> b & 1 else -x for b, x in enumerate(number))
        return self.formula.all_of(bits, meaning)

    def pour(self, step: int, sources: Sequence[int], targets: Sequence[int]) -> None:
        before, after = (
            self._sum(
                self._select(levels, sources, f"source {when} move {step + 1}"),
                self._select(levels, targets, f"target {when} move {step + 1}"),
                f"source + target {when} move {step + 1}",
            )
            for when, levels in zip(("before", "after"), self.levels[step:], strict=False)
        )
        for x, y in zip(before, after, strict=True):
            self.formula.equal(x, y)

    def conserve(self, levels: Sequence[Number], volume: int) -> None:
        total = levels[0]
        for added, level in enumerate(levels[1:], 2):
            total = self._sum(total, level, self._describe_sum(len(self.levels) - 1, range(added)))
        self.formula.add(
            [self._spells(total, volume, f"no water is lost in {len(self.levels) - 1} moves")]
        )

    def _select(self, levels: Sequence[Number], chosen: Sequence[int], what: str) -> Number:
        places = max(map(len, levels))
        bits = self.formula.auxiliaries(places, lambda b: f"{what}: bit worth {self.unit << b}")
        for level, condition in zip(levels, chosen, strict=True):
            for x, y in zip_longest(level, bits, fillvalue=FALSE):
                self.formula.equal(x, y, condition)
        return bits

    def _sum(self, x: Number, y: Number, what: str) -> Number:
        """A ripple-carry adder."""
        total, carry = list[int](), FALSE

        def meaning(is_carry: int) -> str:
            worth = self.unit << len(total) + is_carry
            return f"{what}: {'carry' if is_carry else 'bit'} worth {worth}"

        for a, b in zip_longest(x, y, fillvalue=FALSE):
            inputs = (a, b, carry)
            digit, carry = self.formula.auxiliaries(2, meaning)
            for signs in product((1, -1), repeat=3):
                odd = signs.count(1) % 2
                self.formula.add(
                    [
                        *(-s * v for s, v in zip(signs, inputs, strict=True)),
                        digit if odd else -digit,
                    ]
                )
            for p, q in combinations(inputs, 2):
                self.formula.add([-p, -q, carry])
                self.formula.add([p, q, -carry])
            total.append(digit)
        return [*total, carry]
