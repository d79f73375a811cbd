"""Compares rows of literals, to break symmetry (Crawford, Ginsberg, Luks and Roy, 1996)."""

from collections.abc import Iterable
from functools import partial

from puzzlesat.cnf.formula import TRUE, Formula, Words


def at_least_as_great(formula: Formula, pairs: Iterable[tuple[int, int]]) -> None:
    """In the first pair that differs, the first literal is the true one."""
    equal_so_far = TRUE
    for x, y in pairs:
        if x != y:
            still_equal = formula.auxiliaries(1, partial(_equal_up_to, x, y))[0]
            formula.add([-equal_so_far, x, -y])
            formula.add([-equal_so_far, x, still_equal])
            formula.add([-equal_so_far, -y, still_equal])
            equal_so_far = still_equal


def _equal_up_to(x: int, y: int, _: int) -> Words:
    return "rows agree up to ", x, " = ", y
