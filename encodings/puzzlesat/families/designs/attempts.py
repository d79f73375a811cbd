"""Tries many small formulas, the most promising first, and the undecided again for longer.

Most are refuted at once or solved at once. Every run has a rank, the logarithm of its effort
over its promise, and the lowest rank goes next, as in Levin's universal search.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf, log, nextafter

from puzzlesat.families.designs import weights
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.problems.solutions import Schedule
from puzzlesat.search.choice import QUICK, STRONG
from puzzlesat.search.cubes import Cube, Visit, visit
from puzzlesat.search.portfolio import Job, Member, Turn, effort
from puzzlesat.search.solver import SolverChoice


@dataclass
class Attempt(Job):
    """A recipe with a group, and how far its search has come."""

    group: str
    recipe: DesignRecipe
    clauses: int  # an estimate, until it has run
    first_budget: int = 0  # if not the usual one
    # Turns what it finds into the design that was asked for.
    finish: Callable[[Visit], Visit] | None = None
    gives: int = 0  # the rounds of that design
    choice: SolverChoice = field(default_factory=SolverChoice)
    runs: int = 0
    conflicts: int = 0
    outcome: str = "untried"  # or undecided, refuted, solved
    is_closed: bool = False

    def estimate(self) -> float | None:
        return None if self.is_closed else effort(self.clauses, self._budget)

    def start(self, member: Member, rank: float, spare_workers: int) -> Turn:
        # Each run shuffles the clauses anew, so the next can start on a free worker at once.
        choice = replace(self.choice, seed=self.choice.seed + self.runs)
        task = partial(_run, self.recipe, self._budget, choice, self.finish)
        self.runs += 1
        member.add(self, rank + log(weights.GROWTH))
        return Turn(task, self._record)

    @property
    def _budget(self) -> int:
        return int((self.first_budget or weights.FIRST_BUDGET) * weights.GROWTH**self.runs)

    def _record(self, seen: Visit | None) -> Visit | None:
        if seen and not self.is_closed:
            self.conflicts, self.clauses = seen.cost.conflicts, seen.cost.clauses
            self.outcome = "refuted" if seen.exhausted else "undecided"
        if seen and seen.solutions:
            self.outcome = "solved"
        self.is_closed |= not seen or self.outcome != "undecided"
        return seen


Ranked = list[tuple[float, Attempt]]  # each with what it adds to the rank of its planner


@dataclass
class Planner(Job):
    """Lists attempts, in a worker."""

    plan: Callable[[], Ranked]
    feed: Callable[[Member, Ranked, float], object]
    effort: float = 10_000

    def join(self, member: Member, rank: float) -> None:
        """At equal ranks, what is listed is tried before more is listed."""
        self._rank = rank
        member.add(self, nextafter(rank, inf))

    def estimate(self) -> float:
        return self.effort

    def start(self, member: Member, rank: float, spare_workers: int) -> Turn:
        def absorb(attempts: Ranked) -> None:
            self.feed(member, attempts, self._rank)

        return Turn(self.plan, absorb)


def _run(
    recipe: DesignRecipe, budget: int, choice: SolverChoice, finish: Callable[[Visit], Visit] | None
) -> Visit | None:
    cube = Cube(replace(recipe, given=None), budget=budget)
    if cube.recipe.predicted_clauses() > recipe.max_clauses:
        return None
    seen = visit(cube, choice, 1, QUICK if budget <= weights.LARGEST_QUICK_BUDGET else STRONG)
    if seen.solutions and finish:
        seen = finish(seen)
    if seen.solutions and isinstance(recipe.given, Schedule):
        from puzzlesat.families.designs.embedding import renamed_to_hold

        return renamed_to_hold(seen, recipe.given)
    return seen
