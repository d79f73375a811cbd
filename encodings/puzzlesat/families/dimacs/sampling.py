"""Uniform models of a DIMACS file. Each component is drawn in the way in which it is counted."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import inf
from random import Random

from puzzlesat.cnf.components import Clauses, components, count_by_branching, variables_of
from puzzlesat.cnf.sampling import Descent, Draw, coin_flips
from puzzlesat.cnf.status import Status
from puzzlesat.errors import SearchError
from puzzlesat.families.dimacs import ganak
from puzzlesat.families.dimacs.as_written import CnfRecipe
from puzzlesat.families.dimacs.counting import _renumbered, check_countable
from puzzlesat.families.dimacs.family import DimacsFamily, _has_model
from puzzlesat.families.sampler import Drawn, Sampler
from puzzlesat.problems.solutions import Assignment, Solution
from puzzlesat.search.choice import open_solver
from puzzlesat.search.cubes import UNLIMITED, Cube, visit
from puzzlesat.search.solver import SolverChoice

_MOST_BLOCKED = 20_000  # models of a component; with more, counts lead the way
_MOST_LISTED = 1000  # models of a branch; a further count would take as long
_RETRY_SHARE = 0.7  # of its clauses, at which branching is tried again on a tight component


class DimacsSampler(Sampler[DimacsFamily]):
    def draw(self, count: int) -> Drawn:
        recipe, choice = self.family.recipe, self.settings.choice
        check_countable(recipe.problem)
        has_ganak = ganak.is_installed() and not (choice.name or choice.command)
        steps = ganak.BRANCHING_STEPS if has_ganak else inf
        with self.settings.workers() as workers:
            if not workers.call(partial(_has_model, recipe, choice)):
                return Drawn(0, [])
            loose = partial(_loose_draws, recipe, count, self._new_chance(), steps)
            population, draws, tight = workers.call(loose)
            for component in tight:
                part, race = _alone(recipe, component), ganak.Race(choice, workers)
                if has_ganak:
                    race.multiply_by(part)
                if race.used_ganak and race.product > _MOST_BLOCKED:
                    task = partial(_tight_draws, part, count, self._new_chance(), race.product)
                    models, found = race.product, workers.call(task)
                else:
                    models, listed = self.by_weight(replace(self.family, recipe=part), count)
                    found = list(map(_literals, listed))
                population *= models
                for draw, more in zip(draws, _numbered_as(component, found), strict=True):
                    draw += more
            return Drawn(population, workers.call(partial(_checked, recipe, draws)))

    def _new_chance(self) -> Random:
        """A worker advances only its own copy of a generator."""
        return Random(self.chance.getrandbits(128))


def _loose_draws(
    recipe: CnfRecipe, count: int, chance: Random, steps: float
) -> tuple[int, list[Draw], list[Clauses]]:
    """The count and the draws of all but the tight components, and then those."""
    cnf, tight = recipe.problem, []
    shown = frozenset(cnf.projection)
    unused = sorted(shown - variables_of(cnf.clauses))
    population, draws = 1 << len(unused), [coin_flips(unused, chance) for _ in range(count)]
    for component in components(cnf.clauses):
        if shown.isdisjoint(variables_of(component)):
            continue
        if (models := count_by_branching(component, shown, steps)) is None:
            tight.append(component)
        else:
            population *= models
            Descent(shown, chance).extend(draws, component)
    return population, draws, tight


def _tight_draws(part: CnfRecipe, count: int, chance: Random, models: int) -> list[Draw]:
    draws: list[Draw] = [[] for _ in range(count)]
    _GanakDescent(part, chance, models).extend(draws, frozenset(part.problem.clauses))
    return draws


class _GanakDescent(Descent):
    def __init__(self, recipe: CnfRecipe, chance: Random, models: int) -> None:
        super().__init__(frozenset(recipe.problem.projection), chance)
        self._recipe, whole = recipe, frozenset(recipe.problem.clauses)
        self._tight, self._least_tight = {whole: models}, len(whole)

    def models(self, component: Clauses) -> int:
        if component in self._tight:
            return self._tight[component]
        if component in self._cache:
            return self._cache[component]
        if len(component) < _RETRY_SHARE * self._least_tight:
            if count_by_branching(component, self._shown, ganak.BRANCHING_STEPS) is not None:
                return super().models(component)
            self._least_tight = len(component)
        part = _alone(self._recipe, component)
        has_model = _has_model(part, SolverChoice())
        is_counted = has_model and part.problem.projection
        self._tight[component] = ganak._count(part.problem) if is_counted else int(has_model)
        return self._tight[component]

    def note(self, component: Clauses, models: int) -> None:
        if component not in self._cache:
            self._tight[component] = models

    def listed(self, component: Clauses) -> list[Draw] | None:
        if (models := self._tight.get(component, inf)) > _MOST_LISTED:
            return None
        cube, found = Cube(_alone(self._recipe, component), budget=UNLIMITED), list[Draw]()
        while True:
            seen = visit(cube, SolverChoice(), _MOST_LISTED + 1)
            cube, found = seen.cube, found + list(map(_literals, seen.solutions))
            if seen.exhausted:
                break
        if len(found) != models:
            raise SearchError(f"Ganak counts {models} models where there are {len(found)}")
        return list(_numbered_as(component, sorted(found)))


def _alone(recipe: CnfRecipe, component: Clauses) -> CnfRecipe:
    cnf = recipe.problem
    part = _renumbered(cnf, sorted(component), frozenset(cnf.projection))
    # The formulas that a worker keeps are told apart by their digests.
    digest = hashlib.sha256(repr((part.clauses, part.projection)).encode()).hexdigest()
    return replace(recipe, problem=replace(part, digest=digest))


def _numbered_as(component: Clauses, draws: list[Draw]) -> Iterator[Draw]:
    """Undoes the numbering of `_alone`."""
    old = [0, *sorted(variables_of(component))]
    return ([old[x] if x > 0 else -old[-x] for x in draw] for draw in draws)


def _literals(solution: Solution) -> Draw:
    assert isinstance(solution, Assignment)
    return list(solution.literals)


def _checked(recipe: CnfRecipe, draws: list[Draw]) -> list[Solution]:
    """Each must be part of a whole model, which the verifier then sees."""
    cnf, solutions = recipe.problem, list[Solution]()
    with open_solver(SolverChoice()) as solver:
        solver.add(list(map(list, cnf.clauses)))
        for draw in draws:
            if solver.solve(draw) is not Status.SAT:
                raise SearchError(f"a drawn assignment is no solution of {cnf}")
            recipe.check_models([solver.model])
            value = {abs(literal): literal for literal in draw}
            solutions.append(Assignment(tuple(map(value.__getitem__, cnf.projection))))
    return solutions


SAMPLER = DimacsSampler
