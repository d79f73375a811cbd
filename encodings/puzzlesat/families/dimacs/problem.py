"""A DIMACS file, with a projection, as the problem of a verb."""

import re
from collections.abc import Sequence

from puzzlesat.cnf.dimacs_reader import Dimacs
from puzzlesat.errors import InputError
from puzzlesat.problems.cnf import Cnf


def cnf_problem(name: str, dimacs: Dimacs, project: str | Sequence[int] | None = None) -> Cnf:
    own = range(1, dimacs.variables + 1) if dimacs.projection is None else dimacs.projection
    shown = set(own if project is None else _projection(project, dimacs.variables))
    multiplier, obstacle = dimacs.counting.multiplier, dimacs.counting.obstacle
    if multiplier != 1 and shown != set(own):
        multiplier, obstacle = 1, "has a multiplier, which holds only for its own projection"
    return Cnf(
        name,
        dimacs.variables,
        tuple(sorted(shown)),
        dimacs.digest(),
        tuple(dimacs.clauses),
        multiplier,
        obstacle,
    )


def _projection(project: str | Sequence[int], variables: int) -> list[int]:
    text = project if isinstance(project, str) else ",".join(map(str, project))
    found: list[int] = []
    for word in re.findall(r"[^,\s]+", text):
        span = re.fullmatch(r"([0-9]{1,10})(?:(?:-|\.\.)([0-9]{1,10}))?", word)
        if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= variables:
            raise InputError(
                f"--project takes variables from 1 to {variables}, as in 1-9,12; not {word!r}"
            )
        found += range(int(span[1]), int(span[2] or span[1]) + 1)
    return found
