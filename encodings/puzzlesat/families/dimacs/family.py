"""A DIMACS file, with a projection, as the problem of a search."""

import os
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import Self

from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError
from puzzlesat.families.capabilities import Factorable, Factors
from puzzlesat.families.dimacs import ganak
from puzzlesat.families.dimacs.as_written import CnfRecipe
from puzzlesat.families.dimacs.counting import check_countable, count_components, without_unused
from puzzlesat.families.encodings import find_encoding
from puzzlesat.files import PathLike
from puzzlesat.options import Options
from puzzlesat.problems.cnf import Cnf
from puzzlesat.search.checkpoint import Json
from puzzlesat.search.cubes import UNLIMITED, Cube, visit
from puzzlesat.search.settings import Settings
from puzzlesat.search.solver import SolverChoice
from puzzlesat.words import plural, printable

_BLOCKING = "blocking models"


@dataclass(frozen=True)
class DimacsFamily(Factorable):
    problem: Cnf
    recipe: CnfRecipe

    kind = "dimacs"

    @classmethod
    def pose(cls, problem: Cnf, options: Options, verb: str, deadline: Deadline) -> Self:
        if verb == "encode":
            raise InputError(f"{problem} is a formula already")
        encoding = find_encoding(options.get("encoding") or "dimacs", problem, "dimacs")
        if verb == "count":
            check_countable(problem)
        return cls(problem, CnfRecipe(problem, encoding).tuned(options), verb)

    def factors(self, settings: Settings, checkpoint: PathLike | None) -> Factors:
        used = without_unused(self.problem)
        free = self.problem.multiplier << len(self.problem.projection) - len(used.projection)
        choice = settings.choice
        whole = Factors(free, [self._on(used)], _BLOCKING)
        if checkpoint is not None and os.path.exists(checkpoint):
            return whole
        has_ganak = (
            checkpoint is None and not (choice.name or choice.command) and ganak.is_installed()
        )
        with settings.workers() as workers:
            steps = ganak.BRANCHING_STEPS if has_ganak else inf
            known, parts = workers.call(partial(count_components, used, steps))
            if not parts:
                return Factors(free * known, [], "branching on components")
            if checkpoint is not None:  # it holds one search
                return whole
            if len(parts) > 1 and not workers.call(partial(_has_model, self.recipe, choice)):
                return Factors(0, [], _BLOCKING)
            if has_ganak:
                race, ending = ganak.Race(choice, workers, free * known), ""
                try:
                    for part in parts:
                        race.multiply_by(self._on(part).recipe)
                except TimeoutError as stop:
                    ending = str(stop)
                method = "Ganak" if race.used_ganak else _BLOCKING
                return Factors(race.product, [], method, ending, race.cost)
        return Factors(free * known, list(map(self._on, parts)), _BLOCKING)

    def _on(self, part: Cnf) -> Self:
        return replace(self, recipe=replace(self.recipe, problem=part))

    def none_exists(self) -> str:
        return f"{self.problem} is unsatisfiable"

    def counted(self, number: int) -> str:
        variables = plural(len(self.problem.projection), "projection variable")
        words = f"{super().counted(number)} on {variables}"
        if self.problem.multiplier == 1:
            return words
        how = "with" if self.verb == "count" else "without"
        return f"{words}, {how} the file's multiplier of {printable(self.problem.multiplier):,}"

    def identity(self) -> Json:
        instance = {"clauses": self.problem.digest, "projection": self.problem.projection}
        return super().identity() | {"instance": instance}


def _has_model(recipe: CnfRecipe, choice: SolverChoice) -> bool:
    return not visit(Cube(recipe, budget=UNLIMITED), choice, 1).exhausted


FAMILY = DimacsFamily
