"""Uniform projected models, by exact counts (Jerrum, Valiant and Vazirani, 1986).

Each draw takes a branch with a chance in proportion to its models. All draws descend together, so
a count is made once however many of them pass it.
"""

from collections import Counter
from collections.abc import Iterator, Set
from itertools import chain
from math import inf, prod
from random import Random
from typing import NamedTuple

from puzzlesat.cnf.components import Clauses, _Counter, components, variables_of

Draw = list[int]  # the literals that are chosen so far
_NO_LIMIT = -(1 << 62)  # as a number of steps taken


class _Branch(NamedTuple):
    forced: list[int]
    free: list[int]  # variables that are left in no clause
    parts: list[Clauses]
    models: int


class Descent(_Counter):
    """For components that branching can count. A subclass may count and list in other ways."""

    def __init__(self, shown: Set[int], chance: Random) -> None:
        super().__init__(shown, inf)
        self._chance = chance

    def models(self, component: Clauses) -> int:
        self._steps = _NO_LIMIT  # it was counted before, so this ends
        return self.count(component)

    def note(self, component: Clauses, models: int) -> None:
        """A count that follows from others."""

    def listed(self, component: Clauses) -> list[Draw] | None:
        """All its models, if that is the quicker way to draw one."""
        return None

    def extend(self, draws: list[Draw], component: Clauses) -> None:
        """Add a model of the component, which has one, to each draw."""
        chance, stack = self._chance, [(draws, component)]
        while stack:
            draws, component = stack.pop()
            if not draws or self._shown.isdisjoint(variables_of(component)):
                continue
            if models := self.listed(component):
                for draw in draws:
                    draw += chance.choice(models)
                continue
            branches = list(self._branches(component))
            total, taken = sum(b.models for b in branches), [list[Draw]() for _ in branches]
            for draw in draws:
                branch = branches[side := chance.randrange(total) >= branches[0].models]
                draw += branch.forced + coin_flips(branch.free, chance)
                taken[side].append(draw)
            for branch, some in zip(branches, taken, strict=True):
                stack += [(some, part) for part in branch.parts]

    def _branches(self, component: Clauses) -> Iterator[_Branch]:
        """On the variable that the count chose, so that its cache has the parts."""
        uses = Counter(map(abs, chain.from_iterable(component)))
        shown = [variable for variable in uses if variable in self._shown]
        variable = max(shown, key=uses.__getitem__)
        left = self.models(component)
        for literal in (variable, -variable):
            self._steps = _NO_LIMIT
            if simplified := self._propagated(component, literal):
                rest, assigned = simplified
                free = sorted(set(shown) - variables_of([*rest, tuple(assigned)]))
                forced = [x for x in assigned if abs(x) in self._shown]
                parts = sorted(components(rest), key=len)
                factor = prod(map(self.models, parts[:-1])) << len(free)
                if parts and factor and literal < 0:  # the second branch has all that are left
                    self.note(parts[-1], left // factor)
                left -= (models := factor and factor * prod(map(self.models, parts[-1:])))
                yield _Branch(forced, free, parts, models)


def coin_flips(variables: list[int], chance: Random) -> Draw:
    return [variable if chance.getrandbits(1) else -variable for variable in variables]
