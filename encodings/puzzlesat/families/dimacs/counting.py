"""Counts what can be counted without listing models."""

from collections.abc import Set
from dataclasses import replace

from puzzlesat.cnf.components import components, count_by_branching, variables_of
from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.problems.cnf import Cnf

_MOST_UNUSED = 250_000  # printing a longer count takes seconds, and cannot be interrupted


def check_countable(cnf: Cnf) -> None:
    if cnf.uncountable:
        raise InputError(f"{cnf} {cnf.uncountable}")
    if (unused := len(cnf.projection) - len(without_unused(cnf).projection)) > _MOST_UNUSED:
        raise TooLargeError(
            f"{cnf} has {unused:,} projection variables in no clause; the limit is "
            f"{_MOST_UNUSED:,}, and --project leaves them out"
        )


def without_unused(cnf: Cnf) -> Cnf:
    """Each projection variable in no clause just doubles the count."""
    used = variables_of(cnf.clauses)
    return replace(cnf, projection=tuple(filter(used.__contains__, cnf.projection)))


def count_components(cnf: Cnf, most_steps: float) -> tuple[int, list[Cnf]]:
    """The product of the counts of the loose components, and the others."""
    shown, product, tight = frozenset(cnf.projection), 1, []
    for part in sorted(components(cnf.clauses), key=len):
        if (models := count_by_branching(part, shown, most_steps)) == 0:
            return 0, []
        if models is None:
            tight.append(part)
        else:
            product *= models
    place = {clause: number for number, clause in enumerate(cnf.clauses)} if tight else {}
    return product, [_renumbered(cnf, sorted(part, key=place.__getitem__), shown) for part in tight]


def _renumbered(cnf: Cnf, clauses: list[tuple[int, ...]], shown: Set[int]) -> Cnf:
    """Without gaps, since a solver's models and Ganak's work grow with the largest variable."""
    new = {old: index for index, old in enumerate(sorted(variables_of(clauses)), 1)}
    return replace(
        cnf,
        variables=len(new),
        projection=tuple(index for old, index in new.items() if old in shown),
        digest=f"{cnf.digest} part with {min(new, default=0)}",
        clauses=tuple(tuple(new[x] if x > 0 else -new[-x] for x in clause) for clause in clauses),
    )
