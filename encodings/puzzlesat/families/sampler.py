"""Draws solutions uniformly. A family whose search takes shortcuts has a sampler of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Generic, NamedTuple, TypeVar

from puzzlesat.families.family import Family
from puzzlesat.problems.solutions import Solution
from puzzlesat.search.settings import Settings

F = TypeVar("F", bound=Family)


class Drawn(NamedTuple):
    population: int
    solutions: list[Solution]  # none if the population is empty


@dataclass(frozen=True)
class Sampler(Generic[F]):
    """Running out of time is a `TimeoutError`, since a part of a search gives no fair sample."""

    family: F
    settings: Settings
    chance: Random
    # So many draws from a complete search, each solution by its weight.
    by_weight: Callable[[Family, int], Drawn]

    def draw(self, count: int) -> Drawn:
        return self.by_weight(self.family, count)
