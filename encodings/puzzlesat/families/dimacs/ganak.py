"""Counts with Ganak where blocking does not finish soon.

Ganak is the faster by far on many models, and the slower by far on few that are hard to find. So
blocking has the first turn, and afterwards goes on with the workers that Ganak leaves idle.
"""

import importlib.util
import sys
from dataclasses import dataclass, field, replace
from functools import partial

from puzzlesat.families.dimacs.as_written import CnfRecipe
from puzzlesat.problems.cnf import Cnf
from puzzlesat.search.cost import Cost
from puzzlesat.search.cubes import MOST_MODELS, Cube, split_by_lookahead, split_by_models, visit
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Task, Workers

BRANCHING_STEPS = 600_000  # for a component, in about the time that Ganak needs for a small one
# Blocking's turn. Conflicts prolong it, since they show a tight formula.
_MODELS, _CONFLICTS_A_MODEL, _MOST_CONFLICTS = 2500, 5, 300_000
_VARIABLES_A_MODEL = 200  # a longer model counts as several
_ENOUGH_MODELS_TO_HALVE = 10


def is_installed() -> bool:
    return importlib.util.find_spec("pyganak") is not None


@dataclass
class Race:
    """After a timeout, `product` is a lower bound, provided that each part has a model."""

    choice: SolverChoice
    workers: Workers
    product: int = 1
    used_ganak: bool = False
    cost: Cost = field(default_factory=Cost)

    def multiply_by(self, part: CnfRecipe) -> None:
        known, cubes, workers = self.product, [Cube(part)], self.workers
        models = conflicts = 0
        ganak: Task | None = None
        try:
            while cubes or any(task is not ganak for task in workers.running):
                if not ganak and _is_ganaks_turn(part.problem, models, conflicts):
                    workers.submit(ganak := partial(_count, part.problem))
                while cubes and workers.has_room:
                    workers.submit(partial(_block, cubes.pop(), self.choice))
                task, result = workers.next_finished()
                if task is ganak:
                    models, self.used_ganak = result, True
                    break
                found, rest, cost = result
                models, conflicts = models + found, conflicts + cost.conflicts
                cubes += reversed(rest)
                self.cost += cost
        finally:
            self.product = known * models
        workers.abandon()


def _is_ganaks_turn(cnf: Cnf, models: int, conflicts: int) -> bool:
    if not cnf.projection:  # it would take that for all variables
        return False
    effort = models * max(1, cnf.variables // _VARIABLES_A_MODEL)
    return effort > _MODELS + conflicts // _CONFLICTS_A_MODEL or conflicts > _MOST_CONFLICTS


def _block(cube: Cube, choice: SolverChoice) -> tuple[int, list[Cube], Cost]:
    """The number of models found, and cubes that cover the rest."""
    seen = visit(cube, choice, MOST_MODELS)
    if seen.exhausted:
        rest = []
    elif len(seen.solutions) >= _ENOUGH_MODELS_TO_HALVE:
        rest = split_by_models(seen.cube)
    else:
        budget = cube.budget if seen.solutions else 2 * cube.budget
        rest = split_by_lookahead(replace(seen.cube, budget=budget))
    return len(seen.solutions), rest, seen.cost


def _count(cnf: Cnf) -> int:
    import pyganak

    sys.set_int_max_str_digits(0)  # it hands the count over as text; this is a worker
    counter = pyganak.Counter()
    counter.add_clauses(list(dict.fromkeys(clause)) for clause in cnf.clauses)
    counter.set_sampling_set(cnf.projection)
    return int(counter.count())
