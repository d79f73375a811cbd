"""Which constraint families are at fault: for rejecting a known solution, or all solutions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from puzzlesat.cnf.formula import FALSE, Clause
from puzzlesat.cnf.status import Status
from puzzlesat.errors import InputError
from puzzlesat.problems.solutions import Solution
from puzzlesat.search.choice import STRONG
from puzzlesat.search.pysat_solver import PysatSolver
from puzzlesat.search.recipe import Encoding, Recipe

_CONFLICTS_A_FAMILY = 100_000
_SYMMETRY = "prescribed symmetry"


def clauses_by_family(
    recipe: Recipe, with_parts: bool = False, with_meanings: bool = False
) -> tuple[Encoding[Recipe], dict[str, list[Clause]]]:
    """The families in the order in which they begin."""
    families: dict[str, list[Clause]] = defaultdict(list)

    def sort_in(clauses: list[Clause]) -> None:
        families[(with_parts and formula.current_part) or formula.current_family] += clauses

    formula = recipe.new_formula(sort_in)
    formula.meanings = {} if with_meanings else None
    return recipe.build_on(formula), families


def rejecting_family(recipe: Recipe, solution: Solution) -> str | None:
    """Add the families in their order, and name the one at which the solution stops fitting."""
    return last_rejected(recipe, [solution], are_valid=False)[1]


def last_rejected(
    recipe: Recipe, solutions: Sequence[Solution], are_valid: bool = True
) -> tuple[Solution, str | None]:
    """The solution that fits the longest as the families are added, and the one that ends that."""
    encoding, families = clauses_by_family(recipe)
    order = iter(dict.fromkeys([*(encoding._framework if are_valid else ()), *families]))
    last, family = solutions[0], "declared variables"
    with PysatSolver(STRONG) as solver:
        for solution in solutions:
            try:
                literals = encoding.literals(solution)
            except (IndexError, KeyError, AttributeError):
                shape = f"the solution does not have the shape of {recipe.problem}"
                raise InputError(shape) from None
            while FALSE not in literals and solver.solve(literals) is not Status.UNSAT:
                if (following := next(order, None)) is None:
                    return solution, None
                last, family = solution, following
                solver.add(families[family])
    return last, family


def minimal_core(recipe: Recipe) -> tuple[list[str], bool]:
    """Families of a refuted formula that cannot hold together, and whether each is shown needed.

    No symmetry may be broken: that is sound only beside all the rules, and a core drops some.
    """
    _, families = clauses_by_family(recipe, with_parts=True)
    core, doubtful = list(families), []
    for name in reversed(families):
        rest = [other for other in core if other != name]
        status = _status(families, rest)
        if status is Status.UNSAT:
            core = rest
        elif status is Status.UNKNOWN:
            doubtful.append(name)
    if recipe.symmetry != "none" and _SYMMETRY not in core:  # variables for orbits always have it
        return [*core, _SYMMETRY], False
    # What was too hard beside the dropped families may be easy without them.
    needed = (_status(families, [n for n in core if n != name]) is Status.SAT for name in doubtful)
    return core, not doubtful or (len(core) < len(families) and all(needed))


def _status(families: Mapping[str, list[Clause]], names: Iterable[str]) -> Status:
    with PysatSolver(STRONG) as solver:
        for name in names:
            solver.add(families[name])
        return solver.solve(budget=_CONFLICTS_A_FAMILY)
