"""Water jugs: plans come shortest first."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.families.capabilities import Auditable, Holding
from puzzlesat.families.encodings import find_encoding
from puzzlesat.families.family import Start, stored_cube
from puzzlesat.families.jugs.lengths import Longer, no_path_is_so_long
from puzzlesat.families.jugs.recipe import JugRecipe
from puzzlesat.families.jugs.shortest import (
    Shortest,
    default_encoding,
    longer_claim,
    shorter_claims,
    shortest,
    symbolic_encoding,
    unreachable_claims,
)
from puzzlesat.options import Options
from puzzlesat.problems.jugs import Jugs
from puzzlesat.problems.solutions import Plan, Solution
from puzzlesat.search.checkpoint import Json
from puzzlesat.search.conquer import Work
from puzzlesat.search.cube_claims import cube_claims
from puzzlesat.search.cubes import Cube
from puzzlesat.search.proofs import Claim
from puzzlesat.search.solver import SolverChoice
from puzzlesat.verifier.plain_search import Effort, all_plans, longest_path
from puzzlesat.words import plural

_MOST_JUGS = 64


@dataclass(frozen=True)
class JugFamily(Auditable):
    problem: Jugs
    recipe: JugRecipe
    only_shortest: bool = False

    kind = "jugs"

    @classmethod
    def pose(cls, problem: Jugs, options: Options, verb: str, deadline: Deadline) -> Self:
        if (jugs := len(problem.capacities)) > _MOST_JUGS:
            raise TooLargeError(f"{jugs} jugs are more than the limit of {_MOST_JUGS}")
        encoding = find_encoding(options.get("encoding") or "states", problem, "jugs")
        recipe = JugRecipe(problem, encoding).tuned(options)
        recipe.check_size()
        if problem.goal is None:
            raise InputError(
                f"{problem} needs --goal: a level for each jug, or one amount for any jug"
            )
        only_shortest = options.get("shortest", False)
        depth = sys.maxsize if problem.max_steps is None else problem.max_steps
        if verb == "encode":
            depth = recipe.bare().horizon
            problem = replace(problem, max_steps=depth)
            recipe = replace(recipe, problem=problem, horizon=depth)
        if "encoding" not in options and options.get("core"):
            # `states` settles most questions as it explores, leaving a core nothing.
            encoding = symbolic_encoding(problem)
        elif "encoding" not in options:
            encoding = default_encoding(
                problem, None if verb == "solve" or only_shortest else depth
            )
        return cls(problem, replace(recipe, encoding=encoding), verb, only_shortest=only_shortest)

    def start(self, choice: SolverChoice) -> Start:
        first = shortest(self.recipe, choice)
        if first.unreachable:
            return Start([], remarks=[f"the goal is unreachable: {first.unreachable}"])
        recipe = self._from(first)
        if not self.only_shortest:
            return Start([Longer(recipe)])
        return Start([Cube(recipe, recipe.scope())] if first.plan else [])

    def claims(self, choice: SolverChoice) -> list[Claim]:
        """The encoding's formulas, whose models are all the plans that `start` leads to."""
        first, most = shortest(self.recipe, choice), self.problem.max_steps
        if first.unreachable:
            return unreachable_claims(self.recipe, first)
        recipe, cubes = self._from(first), list[Cube]()
        claims = shorter_claims(self.recipe, recipe.horizon)
        while (most is None or recipe.horizon <= most) and not (self.only_shortest and cubes):
            if no_path_is_so_long(recipe, choice):
                claims.append(longer_claim(recipe))
                break
            cubes.append(Cube(recipe))
            recipe = replace(recipe, horizon=recipe.horizon + 1)
        return cube_claims(cubes) + claims

    def _from(self, first: Shortest) -> JugRecipe:
        length = len(first.plan.moves) if first.plan else (self.problem.max_steps or 0) + 1
        return replace(self.recipe, horizon=length)

    def plain_solutions(self, effort: Effort) -> list[Solution]:
        return list(all_plans(self.problem, effort))

    def variants(self, solution: Solution, chance: Random, effort: Effort) -> Iterator[Solution]:
        """The plans with at most one move more."""
        assert isinstance(solution, Plan)
        most = min(len(solution.moves) + 1, self.problem.max_steps or sys.maxsize)
        return all_plans(replace(self.problem, max_steps=most), effort)

    def holding(self, solutions: list[Solution], are_all: bool) -> list[Holding]:
        """`encode` pads short plans, and the searches have a formula for each length."""
        by_length = defaultdict(list)
        for plan in solutions:
            assert isinstance(plan, Plan)
            by_length[len(plan.moves)].append(plan)
        padded = self.recipe.bare()
        if self.problem.max_steps is None and (are_all or solutions):
            # To show that there are no others, it is longer than any plan could be.
            horizon = longest_path(self.problem) + 1 if are_all else max(by_length)
            padded = replace(padded, horizon=horizon)
        lengths = range(padded.horizon + 1) if are_all else sorted(by_length)
        sized = [replace(padded, horizon=length) for length in lengths]
        exact: list[Holding] = [(Cube(r, r.scope()), list(by_length[r.horizon])) for r in sized]
        return [(Cube(padded), solutions), *exact]

    def restrictions(self) -> dict[str, str]:
        if (most := self.problem.max_steps) is None:
            return super().restrictions()
        return {"max_steps": f"of at most {plural(most, 'move')}"} | super().restrictions()

    def found(self, solution: Solution) -> str:
        assert isinstance(solution, Plan)
        return f"{plural(len(solution.moves), 'move')}, verified"

    def counted(self, number: int) -> str:
        words = super().counted(number)
        return words.replace("solution", "shortest solution", 1) if self.only_shortest else words

    def identity(self) -> Json:
        identity = super().identity()
        if self.only_shortest:
            identity["instance"] |= {"shortest": True}
        return identity

    def work_to_json(self, work: Work) -> Json:
        if isinstance(work, Longer):
            return {"kind": "longer", "horizon": work.recipe.horizon}
        assert isinstance(work, Cube) and isinstance(work.recipe, JugRecipe)
        return super().work_to_json(work) | {"horizon": work.recipe.horizon}

    def work_from_json(self, item: Json) -> Work:
        recipe = replace(self.recipe, horizon=item["horizon"])
        return Longer(recipe) if item["kind"] == "longer" else stored_cube(item, recipe)


FAMILY = JugFamily
