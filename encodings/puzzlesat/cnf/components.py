"""Exact projected counting by branching, with independent components counted apart.

This is the method of Bayardo and Pehoushek (2000), with a cache. It learns no clauses, so it
suits loose formulas with very many models, which are just those that blocking cannot count.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from itertools import chain
from math import inf

Clauses = frozenset[tuple[int, ...]]
_FIRST_ALLOWANCE = 200_000  # clauses looked at, in a fraction of a second
_STEPS_A_MODEL = 30  # about what blocking would spend on each
_MOST_CACHED_CLAUSES = 5_000_000


def variables_of(clauses: Iterable[tuple[int, ...]]) -> set[int]:
    return set(map(abs, chain.from_iterable(clauses)))


def components(clauses: Iterable[tuple[int, ...]]) -> Iterator[Clauses]:
    """Parts that share no variable."""
    holders: dict[int, list[tuple[int, ...]]] = defaultdict(list)
    for clause in clauses:
        if not clause:
            yield frozenset([clause])
        for literal in clause:
            holders[abs(literal)].append(clause)
    while holders:
        part = holders.popitem()[1]
        for clause in part:
            for literal in clause:
                part += holders.pop(abs(literal), ())
        yield frozenset(part)


def count_by_branching(component: Clauses, shown: Set[int], most_steps: float = inf) -> int | None:
    """Over the shown variables that occur in it. None once blocking promises to be faster."""
    try:
        return _Counter(shown, most_steps).count(component)
    except (_TooSlow, RecursionError):
        return None


class _TooSlow(Exception):
    pass


class _Counter:
    def __init__(self, shown: Set[int], most_steps: float) -> None:
        self._shown, self._most_steps = shown, most_steps
        self._cache: dict[Clauses, int] = {}
        self._steps = self._cached = self._most_models = 0

    def count(self, component: Clauses) -> int:
        if component not in self._cache:
            if self._cached > _MOST_CACHED_CLAUSES:
                self._cache, self._cached = {}, 0
            total = 0 if () in component else self._branch(component)
            self._cache[component] = total
            self._cached += len(component)
            self._most_models = max(self._most_models, total)
        return self._cache[component]

    def _branch(self, component: Clauses) -> int:
        uses = Counter(map(abs, chain.from_iterable(component)))
        shown = [variable for variable in uses if variable in self._shown]
        variable, total = max(shown or uses, key=uses.__getitem__), 0
        for literal in (variable, -variable):
            if (simplified := self._propagated(component, literal)) is None:
                continue
            rest, assigned = simplified
            models = 1 << len(set(shown) - variables_of([*rest, tuple(assigned)]))
            for part in sorted(components(rest), key=len):
                models = models and models * self.count(part)
            total += models
            if total and not shown:  # one model of the hidden variables is enough
                break
        return total

    def _propagated(
        self, clauses: Iterable[tuple[int, ...]], literal: int
    ) -> tuple[list[tuple[int, ...]], set[int]] | None:
        """The clauses that are left and the literals that hold, or None after a conflict."""
        rest, assigned, units = list(clauses), set[int](), {literal}
        while units:
            self._steps += len(rest)
            allowance = _FIRST_ALLOWANCE + _STEPS_A_MODEL * self._most_models
            if self._steps > min(allowance, self._most_steps):
                raise _TooSlow
            false = {-unit for unit in units}
            assigned |= units
            rest = [
                clause if false.isdisjoint(clause) else tuple(x for x in clause if x not in false)
                for clause in rest
                if units.isdisjoint(clause)
            ]
            if () in rest or not false.isdisjoint(units):
                return None
            units = {clause[0] for clause in rest if len(clause) == 1}
        return rest, assigned
