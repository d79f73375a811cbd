"""Compares rows of literals, to break symmetry (Crawford, Ginsberg, Luks and Roy, 1996)."""

from collections.abc import Iterable

from puzzlesat.cnf.formula import TRUE, Formula


def at_least_as_great(formula: Formula, pairs: Iterable[tuple[int, int]]) -> None:
    """In the first pair that differs, the first literal is the true one."""
    equal_so_far = TRUE
    for x, y in pairs:
        if x != y:
            still_equal = formula.auxiliaries(1)[0]
            formula.add([-equal_so_far, x, -y])
            formula.add([-equal_so_far, x, still_equal])
            formula.add([-equal_so_far, -y, still_equal])
            equal_so_far = still_equal
