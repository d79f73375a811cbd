"""The answer of `solve` for jugs. Hard lengths are searched side by side."""

from dataclasses import replace
from functools import partial
from itertools import count

from puzzlesat.cnf.status import Status
from puzzlesat.families.finder import Finder
from puzzlesat.families.jugs.recipe import JugRecipe
from puzzlesat.families.jugs.shortest import (
    Shortest,
    of_length,
    shorter_claims,
    shortest,
    unreachable_claims,
)
from puzzlesat.results import Answer
from puzzlesat.search.proofs import Claim
from puzzlesat.search.workers import Task

_PATIENCE = 3000  # conflicts on one length, which take as long as another worker needs to join


class ShortestFinder(Finder):
    _result: Shortest

    @property
    def _recipe(self) -> JugRecipe:
        assert isinstance(self._family.recipe, JugRecipe)
        return self._family.recipe

    def run(self) -> Answer:
        patience = _PATIENCE if self._workers.capacity > 1 else None
        result = self._workers.call(partial(shortest, self._recipe, self._choice, patience))
        self._cost = result.cost
        if result.hard_length is not None:
            result = self._side_by_side(result.hard_length)
        self._result, own = result, self._family.restrictions().get("encoding")
        if result.plan:
            shortest_of = f"no solution {own} is shorter" if own else "no solution is shorter"
            answer = self._answer(Status.SAT, f"{self._family.found(result.plan)}; {shortest_of}")
            return replace(answer, solution=self._recipe.checked(result.plan))
        if result.unreachable:
            answer = self._answer(Status.UNSAT, f"the goal is unreachable: {result.unreachable}")
            return replace(answer, restricted_by=("encoding",)) if result.dead_end else answer
        return self._none_exists()

    def claims(self) -> list[Claim]:
        recipe, result = self._recipe, self._result
        if result.plan:
            return shorter_claims(recipe, len(result.plan.moves))
        if result.unreachable:
            return self._workers.call(partial(unreachable_claims, recipe, result))
        most = recipe.problem.max_steps or 0
        if not recipe.is_standard:  # the formula of all lengths at once may have other plans
            return shorter_claims(recipe, most + 1)
        return [Claim("horizon", self._family.none_exists(), replace(recipe, horizon=most).build)]

    def _side_by_side(self, first: int) -> Shortest:
        """Each worker takes a length. A result counts once all shorter lengths have none."""
        workers, most = self._workers, self._recipe.problem.max_steps
        lengths: dict[Task, int] = {}
        results: dict[int, Shortest] = {}
        for wanted in count(first) if most is None else range(first, most + 1):
            while wanted not in results:
                length = first + len(lengths)
                is_capped = any(r.plan for r in results.values()) or (
                    most is not None and length > most
                )
                if workers.has_room and not is_capped:
                    task = partial(of_length, self._recipe, self._choice, length)
                    lengths[task] = length
                    workers.submit(task)
                else:
                    task, result = workers.next_finished()
                    results[lengths[task]] = result
                    self._cost += result.cost
            if results[wanted].plan or results[wanted].unreachable:
                return results[wanted]
        return Shortest()


finder = ShortestFinder
