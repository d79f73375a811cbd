"""Cube and conquer: a complete search, on all workers, until no cube is left."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Generic, TypeVar

from puzzlesat.problems.solutions import Solution
from puzzlesat.search.cost import Cost
from puzzlesat.search.cubes import (
    MOST_MODELS,
    Cube,
    Relabellings,
    split_by_lookahead,
    split_by_models,
    visit,
)
from puzzlesat.search.recipe import Recipe
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers

T = TypeVar("T")
# Runs in the worker, on solutions that each stand for so many.
Digest = Callable[[list[Solution], Fraction], T]
_POINTS_A_BATCH = 100_000
_ENOUGH_MODELS_TO_HALVE = 10


@dataclass(frozen=True)
class Copies:
    """Solutions that are still to be listed under the relabellings start..stop - 1."""

    recipe: Recipe
    solutions: tuple[Solution, ...]
    relabellings: Relabellings
    start: int
    stop: int


class Stage(ABC):
    """Work that waits until all before it is done, so that solutions come in some order."""

    @abstractmethod
    def open(self, choice: SolverChoice) -> "list[Work]":
        """The work that takes its place."""


Work = Cube | Copies | Stage


@dataclass
class _Result(Generic[T]):
    digested: list[T] = field(default_factory=list)
    follow_up: list[Work] = field(default_factory=list)
    cost: Cost = field(default_factory=Cost)


@dataclass(frozen=True)
class Policy(Generic[T]):
    choice: SolverChoice
    digest: Digest[T]
    list_copies: bool = False  # or else only weigh them
    limit: int | None = None  # only a hint, which keeps batches small


@dataclass(frozen=True)
class _Job(Generic[T]):
    work: Work
    policy: Policy[T]

    def __call__(self) -> _Result[T]:
        if isinstance(self.work, Copies):
            return self._list_copies(self.work)
        if isinstance(self.work, Stage):
            return _Result([], self.work.open(self.policy.choice))
        return self._visit(self.work)

    def _visit(self, cube: Cube) -> _Result[T]:
        policy = self.policy
        seen = visit(cube, policy.choice, min(MOST_MODELS, policy.limit or MOST_MODELS))
        result: _Result[T] = _Result(cost=seen.cost)
        if not seen.exhausted and len(seen.solutions) >= _ENOUGH_MODELS_TO_HALVE:
            result.follow_up += split_by_models(seen.cube)
        elif not seen.exhausted:
            budget = cube.budget if seen.solutions else 2 * cube.budget
            result.follow_up += split_by_lookahead(replace(seen.cube, budget=budget))
        if seen.solutions and policy.list_copies and (maps := cube.relabellings):
            copies = Copies(cube.recipe, tuple(seen.solutions), maps, 0, maps.count)
            result.follow_up.insert(0, copies)
        elif seen.solutions:
            result.digested.append(policy.digest(seen.solutions, cube.weight))
        return result

    def _list_copies(self, copies: Copies) -> _Result[T]:
        solutions: list[Solution] = [
            copies.recipe.checked(copy)
            for index in range(copies.start, copies.stop)
            for copy in copies.relabellings.copies(copies.solutions, index)
        ]
        return _Result([self.policy.digest(solutions, Fraction(1))])


class CubeAndConquer(Generic[T]):
    """Depth first, so that the work in hand stays small however many solutions there are."""

    def __init__(self, work: list[Work], policy: Policy[T], workers: Workers) -> None:
        self._stack = work[::-1]
        self._policy, self._workers = policy, workers
        self.finished = 0
        self.cost = Cost()

    def unfinished(self) -> list[Work]:
        """What is left. This is exact between the steps of `run`, and after a timeout."""
        running: list[Any] = self._workers.running
        return [job.work for job in running] + self._stack[::-1]

    def describe(self) -> str:
        return (
            f"{self.finished:,} tasks done, {len(self._stack) + len(self._workers.running):,} open"
        )

    def run(self) -> Iterator[list[T]]:
        """What each finished task digested, which may be nothing."""
        self._fill()
        while self._workers.running:
            _, result = self._workers.next_finished()
            self._stack += reversed(result.follow_up)
            self.finished += 1
            self.cost += result.cost
            self._fill()
            yield result.digested

    def _fill(self) -> None:
        while self._stack and self._workers.has_room:
            if isinstance(self._stack[-1], Stage) and self._workers.running:
                return
            work = self._stack.pop()
            if isinstance(work, Copies):
                batch = _POINTS_A_BATCH // work.relabellings.points
                step = min(batch, self._policy.limit or batch) // len(work.solutions) + 1
                if (middle := work.start + step) < work.stop:
                    self._stack.append(replace(work, start=middle))
                    work = replace(work, stop=middle)
            self._workers.submit(_Job(work, self._policy))
