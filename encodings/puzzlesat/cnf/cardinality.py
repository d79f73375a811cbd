"""Cardinality constraints, through PySAT's encoders but without their edge cases.

A literal that is listed twice counts twice. An impossible bound gives the empty clause.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import combinations
from math import gcd

from puzzlesat.cnf.formula import FALSE, TRUE, Clause, Formula
from puzzlesat.interrupts import off_the_main_thread

CARD_ENCODINGS = (
    "seqcounter",
    "totalizer",
    "mtotalizer",
    "kmtotalizer",
    "sortnetwrk",
    "cardnetwrk",
)
AMO_ENCODINGS = ("auto", "pairwise", "ladder", "bitwise", *CARD_ENCODINGS)
_LONGEST_PAIRWISE = 16


class Cardinality:
    def __init__(self, formula: Formula, amo: str = "auto", card: str = "seqcounter") -> None:
        self._formula, self._amo, self._card = formula, amo, card

    def at_most_one(self, literals: Iterable[int]) -> None:
        self.at_most(literals, 1)

    def at_most(self, literals: Iterable[int], bound: int) -> None:
        free, bound = self._within(literals, bound)
        if bound == 1 and len(free) > 1:
            self._at_most_one(free)
        elif 1 < bound < len(free):
            self._instantiate(_template("atmost", len(free), bound, self._card), free)

    def exactly_one(self, literals: Iterable[int]) -> None:
        self.exactly(literals, 1)

    def exactly(self, literals: Iterable[int], count: int) -> None:
        free, count = self._within(literals, count)
        if count <= 0:
            return
        weights = Counter(free)
        unit = gcd(*weights.values())
        if count > len(free) or count % unit:
            self._formula.add([])
        elif unit > 1:
            self.exactly(
                [x for x, weight in weights.items() for _ in range(weight // unit)], count // unit
            )
        elif count == len(free):
            self._formula.extend([literal] for literal in weights)
        else:
            self._formula.add(free)
            if count == 1:
                self._at_most_one(free)
            else:
                self._instantiate(_template("equals", len(free), count, self._card), free)

    def _within(self, literals: Iterable[int], bound: int) -> tuple[list[int], int]:
        """Forbid the literals that alone exceed the bound. Return the rest, and what is left."""
        weights = Counter(literals)
        del weights[FALSE]
        bound -= weights.pop(TRUE, 0)
        if bound < 0:
            self._formula.add([])
        self._formula.extend([-x] for x, weight in weights.items() if weight > bound)
        return [x for x in weights.elements() if weights[x] <= bound], bound

    def _at_most_one(self, literals: list[int]) -> None:
        method = self._amo
        if method == "auto":
            method = "pairwise" if len(literals) <= _LONGEST_PAIRWISE else "seqcounter"
        if method == "pairwise" or len(literals) == 2:
            self._formula.extend([-a, -b] for a, b in combinations(literals, 2) if a != -b)
        else:
            self._instantiate(_template("atmost", len(literals), 1, method), literals)

    def _instantiate(self, template: tuple[list[Clause], int], literals: list[int]) -> None:
        clauses, auxiliaries = template
        positive = [*literals, *self._formula.auxiliaries(auxiliaries)]
        image = [0, *positive, *[-literal for literal in reversed(positive)]]
        renamed = ([image[literal] for literal in clause] for clause in clauses)
        if len(set(map(abs, literals))) == len(literals):
            self._formula.extend(renamed)
        else:
            for clause in renamed:
                self._formula.add(clause)


@lru_cache(maxsize=256)
def _template(relation: str, length: int, bound: int, method: str) -> tuple[list[Clause], int]:
    """The constraint on the variables 1..length, and how many auxiliaries follow those."""
    from pysat.card import CardEnc, EncType

    inputs = list(range(1, length + 1))
    encode = partial(getattr(CardEnc, relation), top_id=length, encoding=getattr(EncType, method))
    clauses = off_the_main_thread(partial(encode, inputs, bound)).clauses
    top = max((abs(literal) for clause in clauses for literal in clause), default=0)
    return [list(dict.fromkeys(clause)) for clause in clauses], max(top - length, 0)
