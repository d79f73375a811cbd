"""Extends partial designs level by level while that pays, and hands the best level to the solver.

Every level accounts for all solutions. The more of them its members stand for on average, the
fewer the solver has to find. That figure does not rise steadily: a half-seated round can lie in a
design in many more ways than a whole one.

Work is counted in edges of the graphs that BLISS is given, so the same levels grow every time.
"""

import random
from dataclasses import dataclass, replace
from fractions import Fraction

from puzzlesat.families.designs.extension import Extender, Partial, extender_of
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.search.conquer import Stage, Work
from puzzlesat.search.cubes import visit
from puzzlesat.search.solver import SolverChoice
from puzzlesat.symmetry.round_actions import RoundCase

# Roughly what takes as long as an edge, which is about a microsecond.
_EDGES_A_GRAPH = 400
_EDGES_A_CONFLICT = 30
_EDGES_A_SEAT = 1.5  # for finding, verifying and classifying a solution
_EDGES_A_CLAUSE = 1
_MOST_EDGES_A_CUBE = 1500  # for loading it; a large formula is loaded once for many cubes

_FREE = 400_000  # is spent without asking whether it pays
_MOST = 30_000_000
_MOST_BEFORE_LISTING = 1_000_000  # `enumerate` should begin soon
_SHARE = Fraction(1, 8)  # of the solver's estimated work
_SAMPLES = 20
_SAMPLE_MODELS = 100
_SAMPLE_CONFLICTS = 1500
_UNFINISHED = 10  # a sample that was cut short is taken for so many times its work


@dataclass(frozen=True)
class Growth(Stage):
    """`merges` joins isomorphic ones. That leaves fewer, but no way to list their copies."""

    kind: type[Extender]
    recipe: DesignRecipe
    merges: bool
    cases: tuple[RoundCase, ...]
    level: tuple[Partial, ...]
    best: tuple[Partial, ...]
    spent: int = 0
    labelled_work: int = 0  # the estimate for partial designs of weight 1

    def open(self, choice: SolverChoice) -> list[Work]:
        extender = extender_of(self.kind, self.recipe)
        assert extender
        step = _Step(self, extender)
        try:
            if (level := step.next_level()) is not None:
                return [step.after(level)] if level else []
        except _OverBudget:
            pass
        return list(extender.cubes(self.best, self.cases, not self.merges))


def grown(extender: Extender, merges: bool) -> list[Work]:
    """Without merging it is quick, and done here. Otherwise each level can be a checkpoint."""
    first, cases = (extender.first(),), _open_cases(extender)
    work: list[Work] = (
        [Growth(type(extender), extender.recipe, merges, cases, first, first)] if cases else []
    )
    while not merges and work and isinstance(work[0], Growth):
        work = work[0].open(SolverChoice())
    return work


def _open_cases(extender: Extender) -> tuple[RoundCase, ...]:
    """Most actions on the rounds are refuted at once, and would only multiply the cubes."""
    kept, spent = [], 0
    for case in extender.cases:
        if len(extender.cases) > 1 and spent < _MOST_BEFORE_LISTING:
            [cube] = extender.cubes([extender.first()], [case], False)
            seen = visit(replace(cube, budget=_SAMPLE_CONFLICTS), SolverChoice(), 1)
            spent += seen.cost.clauses * _EDGES_A_CLAUSE + seen.cost.conflicts * _EDGES_A_CONFLICT
            if seen.exhausted and not seen.solutions:
                continue
        kept.append(case)
    return tuple(kept)


class _OverBudget(Exception):
    pass


class _Step:
    """From one level to the next."""

    def __init__(self, growth: Growth, extender: Extender) -> None:
        self._growth, self._extender = growth, extender
        self._spent, self._labelled_work = growth.spent, growth.labelled_work
        self._best_weight = _mean_weight(growth.best)
        self._has_sampled = False
        self._allowed = 0

    def next_level(self) -> tuple[Partial, ...] | None:
        """None if none can grow."""
        growth, extender = self._growth, self._extender
        level: dict[object, Partial] = {}
        has_grown, unsettled = False, not all(map(extender.can_stop_at, growth.level))
        for done, partial in enumerate(growth.level):
            if done >= _SAMPLES:  # a level that cannot be finished is given up early
                rest = (self._spent - growth.spent) * (len(growth.level) - done) // done
                self._afford(self._spent + rest // 2)
            if extender.can_stop_at(partial) and (unsettled or self._is_final(partial)):
                self._keep(partial, level)
                continue
            has_grown = True
            self._spend(_EDGES_A_GRAPH)
            for child in extender.children(partial, growth.cases, self._spend):
                self._keep(child, level)
        return tuple(level.values()) if has_grown else None

    def _keep(self, partial: Partial, level: dict[object, Partial]) -> None:
        if not self._growth.merges:
            level[len(level)] = partial
            return
        graph = self._extender.graph(partial)
        self._spend(graph.size + _EDGES_A_GRAPH)
        known = level.get(key := graph.key(), Partial(partial.bases, Fraction(0)))
        level[key] = Partial(known.bases, known.weight + partial.weight)

    def after(self, level: tuple[Partial, ...]) -> Growth:
        growth = self._growth
        best = level if self._is_better(level) else growth.best
        return replace(
            growth, level=level, best=best, spent=self._spent, labelled_work=self._labelled_work
        )

    def _is_final(self, partial: Partial) -> bool:
        extender = self._extender
        if extender.is_full_grown(partial):
            return True
        if self._growth.merges:
            return False
        return not (extender.can_list_children(partial) and extender.has_symmetry_to_spare(partial))

    def _is_better(self, level: tuple[Partial, ...]) -> bool:
        """Whether it saves the solver more than it takes to load the further cubes."""
        growth, weight = self._growth, _mean_weight(level)
        if weight <= self._best_weight or not all(map(self._extender.can_stop_at, level)):
            return False
        typical = [level[len(level) // 2], self._extender.first()]
        sample = self._extender.cubes(typical, growth.cases[:1], False)
        cubes = (len(level) - len(growth.best)) * len(growth.cases)
        loading = cubes * _loading(sample[0].recipe.predicted_clauses()) if sample else 0
        saved = 1 / self._best_weight - 1 / weight
        return loading <= _FREE or self._is_at_least(loading / saved)

    def _spend(self, edges: int) -> None:
        self._spent += edges
        self._afford(self._spent)

    def _afford(self, edges: int) -> None:
        if edges <= self._allowed:
            return
        most = _MOST if self._growth.merges else _MOST_BEFORE_LISTING
        needed = edges * self._best_weight / _SHARE
        if edges > most or not (edges <= _FREE or self._is_at_least(needed)):
            raise _OverBudget
        self._allowed = min(most, max(_FREE, int(self._labelled_work / self._best_weight * _SHARE)))

    def _is_at_least(self, labelled_work: Fraction) -> bool:
        if self._labelled_work < labelled_work and not self._has_sampled:
            self._has_sampled, self._labelled_work = True, self._sampled_work()
        return self._labelled_work >= labelled_work

    def _sampled_work(self) -> int:
        """From a few of the last level, which are the nearest to being finished."""
        growth, rules = self._growth, self._growth.recipe.rules
        chance = random.Random(0)
        sample = chance.sample(growth.level, min(len(growth.level), _SAMPLES))
        cubes = self._extender.cubes(sample, growth.cases, False)
        chance.shuffle(cubes)
        degree = rules.rounds or max(rules.least, 1) * rules.players // max(rules.size - 1, 1)
        seats = rules.players * rules.weeks * degree
        works: list[Fraction] = []
        spent = 0
        for cube in cubes:
            seen = visit(replace(cube, budget=_SAMPLE_CONFLICTS), SolverChoice(), _SAMPLE_MODELS)
            edges = seen.cost.conflicts * _EDGES_A_CONFLICT
            edges += int(len(seen.solutions) * seats * _EDGES_A_SEAT)
            works.append(cube.weight * (edges if seen.exhausted else edges * _UNFINISHED))
            spent += edges + _loading(seen.cost.clauses)
            if spent > _FREE and edges:
                break
        return sum(works) * len(cubes) * len(growth.level) // (max(1, len(works)) * len(sample))


def _loading(clauses: int) -> int:
    return min(clauses * _EDGES_A_CLAUSE, _MOST_EDGES_A_CUBE)


def _mean_weight(level: tuple[Partial, ...]) -> Fraction:
    return Fraction(sum(partial.weight for partial in level), len(level))
