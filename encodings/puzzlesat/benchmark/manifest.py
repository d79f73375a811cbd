"""The list that goes with exported formulas: each one's size, digest and known status."""

from dataclasses import astuple, dataclass, fields
from functools import partial
from pathlib import Path

from puzzlesat.cnf.status import Status
from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError, PuzzlesatError
from puzzlesat.families.family import Family
from puzzlesat.formats.writers import csv_lines
from puzzlesat.search.choice import STRONG
from puzzlesat.search.cubes import UNLIMITED, Cube, visit
from puzzlesat.search.processes import Processes
from puzzlesat.search.recipe import Recipe
from puzzlesat.search.solver import SolverChoice
from puzzlesat.verbs.solve import solve

MANIFEST = "manifest.csv"
MANIFEST_VERSION = 1
_FIRST_COLUMN = "manifest_version"
_UNKNOWN = Status.UNKNOWN, ""


@dataclass(frozen=True)
class Entry:
    file: str
    instance: str
    encoding: str
    problem: str
    variables: int
    clauses: int
    bytes: int
    sha256: str
    status: str
    evidence: str


def manifest_text(entries: list[Entry]) -> str:
    header = [_FIRST_COLUMN, *(field.name for field in fields(Entry))]
    return csv_lines([header, *([MANIFEST_VERSION, *astuple(entry)] for entry in entries)])


def check_is_ours(path: Path) -> None:
    """Nobody names this file, so another one of that name is not to be lost."""
    if path.is_file():
        with open(path, "rb") as file:
            if not _FIRST_COLUMN.encode().startswith(file.read(len(_FIRST_COLUMN))):
                raise InputError(f"{path} exists and is no manifest of ours; choose another folder")


class Statuses:
    """Whether formulas are satisfiable, as far as a search of so many seconds for each shows."""

    def __init__(self, seconds: float, deadline: Deadline) -> None:
        self._seconds, self._deadline = seconds, deadline
        self._known: dict[object, tuple[Status, str]] = {}

    def of(self, family: Family) -> tuple[Status, str]:
        """With the evidence. Our encodings have a model just if their problem has a solution."""
        recipe = family.recipe
        is_whole = recipe.is_standard and recipe.symmetry == "none" and not recipe.is_weighted
        key = family.problem if is_whole else recipe
        if key not in self._known and (left := min(self._seconds, self._deadline.remaining)) > 0:
            try:
                self._known[key] = _of_problem(family, left) if is_whole else _solved(recipe, left)
            except (TimeoutError, PuzzlesatError):
                self._known[key] = _UNKNOWN
        return self._known.get(key, _UNKNOWN)


def _of_problem(family: Family, seconds: float) -> tuple[Status, str]:
    answer = solve(family.problem, timeout=seconds)
    if answer.status is Status.SAT:
        return Status.SAT, "a verified solution of the problem"
    if answer.status is Status.UNSAT:
        return Status.UNSAT, answer.message.removesuffix(f"; {family.advice}")
    return _UNKNOWN


def _solved(recipe: Recipe, seconds: float) -> tuple[Status, str]:
    with Processes(1, Deadline(seconds)) as workers:
        seen = workers.call(partial(visit, Cube(recipe, budget=UNLIMITED), SolverChoice(STRONG), 1))
    if seen.solutions:
        return Status.SAT, "a verified model of the formula"
    return (Status.UNSAT, f"{STRONG} refuted the formula") if seen.exhausted else _UNKNOWN
