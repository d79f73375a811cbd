"""The checker's own formulas, and proofs that they have no model."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import combinations, product

from puzzlesat.checker.folder import require

Clause = list[int]
_MOST_PAIRWISE = 16


class Clauses(list[Clause]):
    variables = 0

    def fresh(self, count: int) -> list[int]:
        self.variables += count
        return list(range(self.variables - count + 1, self.variables + 1))

    def any_of(self, literals: Sequence[int]) -> int:
        [either] = self.fresh(1)
        self.extend([[-either, *literals], *([-x, either] for x in literals)])
        return either

    def gate(self, function: Callable[..., int], *inputs: int) -> int:
        """A variable for a function of a few bits, defined by its truth table."""
        [output] = self.fresh(1)
        for bits in product((0, 1), repeat=len(inputs)):
            unless = [-x if bit else x for x, bit in zip(inputs, bits, strict=True)]
            self.append([*unless, output if function(*bits) else -output])
        return output

    def between(self, least: int, literals: Sequence[int], most: int) -> None:
        """So many literals are true. One that is listed twice counts twice."""
        if least > min(most, len(literals)) or most < 0:
            self.append([])
        elif least > 0:
            self.append(list(dict.fromkeys(literals)))
        if least <= most == 1 and len(literals) <= _MOST_PAIRWISE:
            self.extend([-x, -y] for x, y in combinations(literals, 2))
        elif 1 < least <= min(most, len(literals)) or 0 < most < len(literals):
            self._count(least, literals, most)

    def _count(self, least: int, literals: Sequence[int], most: int) -> None:
        """Sinz's sequential counter: above[j] says that more than j literals so far are true."""
        above: list[int] = []
        is_capped = most < len(literals)
        for x in literals:
            now = self.fresh(min(len(above) + 1, most if is_capped else least))
            for j, sum_ in enumerate(now):
                same, fewer = above[j : j + 1], above[j - 1 : j] if j else []
                if is_capped:
                    self.extend([[-x, *(-s for s in fewer), sum_], *([-s, sum_] for s in same)])
                if least > 1:
                    self.extend([[-sum_, *same, x], *([-sum_, *same, s] for s in fewer)])
            if is_capped and len(above) == most:
                self.append([-x, -above[-1]])
            above = now
        if 1 < least <= len(above):
            self.append([above[least - 1]])


def refuted(clauses: list[Clause], proof: bytes) -> str:
    """The formula as DIMACS, once the proof is seen to refute it."""
    import dratify

    with suppress(ImportError):  # the same checker in Rust
        import cdclkit_native

        dratify.register_native(cdclkit_native)
    variables = max((abs(x) for clause in clauses for x in clause), default=0)
    lines = (" ".join(map(str, [*clause, "0\n"])) for clause in clauses)
    dimacs = f"p cnf {variables} {len(clauses)}\n{''.join(lines)}"
    # dratify 0.1.10 accepts a false RAT step once the reason for a unit is deleted.
    result = dratify.check_proof(dratify.parse_dimacs(dimacs), proof.decode(), check_rat=False)
    require(result.ok, f"the proof fails: {result.reason}")
    return dimacs
