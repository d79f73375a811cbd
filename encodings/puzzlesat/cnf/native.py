"""Cardinality constraints kept whole, for a solver that propagates them itself."""

from collections.abc import Iterable

from puzzlesat.cnf.cardinality import Cardinality
from puzzlesat.cnf.formula import FALSE, TRUE, Formula

AtMost = tuple[list[int], int]


class NativeCardinality(Cardinality):
    """They need no auxiliary variables, so loading and every model are several times cheaper.

    One that is trivial, or names a variable twice, becomes clauses as usual.
    """

    def __init__(self, formula: Formula, limits: list[AtMost]) -> None:
        super().__init__(formula)
        self._own_formula, self._limits = formula, limits

    def at_most(self, literals: Iterable[int], bound: int) -> None:
        free, bound, is_plain = _without_constants(literals, bound)
        if is_plain:
            self._limits.append((free, bound))
        else:
            super().at_most(free, bound)

    def exactly(self, literals: Iterable[int], count: int) -> None:
        free, count, is_plain = _without_constants(literals, count)
        if not is_plain:
            super().exactly(free, count)
        elif count == 1:
            self._limits.append((free, 1))
            self._own_formula.extend([free])
        else:
            self._limits += [(free, count), ([-x for x in free], len(free) - count)]


def _without_constants(literals: Iterable[int], bound: int) -> tuple[list[int], int, bool]:
    free = [x for x in literals if x != FALSE]
    if true := free.count(TRUE):
        free, bound = [x for x in free if x != TRUE], bound - true
    return free, bound, 0 < bound < len(free) == len(set(map(abs, free)))
