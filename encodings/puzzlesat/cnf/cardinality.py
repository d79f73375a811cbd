"""Cardinality constraints, through PySAT's encoders but without their edge cases.

A literal that is listed twice counts twice. An impossible bound gives the empty clause.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import combinations
from math import gcd

from puzzlesat.cnf.formula import FALSE, TRUE, Clause, Formula, Words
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
            self._instantiate(("atmost", len(free), bound, self._card), free)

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
                self._instantiate(("equals", len(free), count, self._card), free)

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
            self._instantiate(("atmost", len(literals), 1, method), literals)

    def _instantiate(self, shape: tuple[str, int, int, str], literals: list[int]) -> None:
        def meaning(index: int) -> Words:
            least, last = _counters(shape)[index]
            among: Words = (
                (literals[0],) if abs(last) == 1 else (literals[0], " … ", literals[abs(last) - 1])
            )
            return f"at least {least} {'true' if last > 0 else 'false'} in ", *among

        clauses, auxiliaries = _template(*shape)
        known = meaning if shape[-1] == "seqcounter" else None
        positive = [*literals, *self._formula.auxiliaries(auxiliaries, known)]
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


@lru_cache(maxsize=256)
def _counters(shape: tuple[str, int, int, str]) -> list[tuple[int, int]]:
    """For each auxiliary of a sequential counter: how many inputs force it, and the last of those.

    That input is negative where false ones are counted. PySAT does not document its numbering.
    """
    (clauses, auxiliaries), inputs = _template(*shape), shape[1]
    known = {x: (1, x) for variable in range(1, inputs + 1) for x in (variable, -variable)}
    waiting = [clause for clause in clauses if max(clause) > inputs]
    while len(known) < 2 * inputs + auxiliaries:
        for clause in waiting:
            head = max(clause)
            body = [-x for x in clause if x != head]
            if any(abs(x) <= inputs for x in body) and all(x in known for x in body):
                known[head] = sum(known[x][0] for x in body), min(body, key=abs)
        if waiting == (waiting := [clause for clause in waiting if max(clause) not in known]):
            raise AssertionError("PySAT's sequential counter has changed")
    return [known[inputs + 1 + index] for index in range(auxiliaries)]
