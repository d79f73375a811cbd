"""Which family a problem belongs to. A family is imported only when it is needed."""

import importlib
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from puzzlesat.arguments import flag, one_of
from puzzlesat.cnf.formula import DEFAULT_MAX_CLAUSES
from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError
from puzzlesat.families.capabilities import Auditable, Classifiable
from puzzlesat.families.family import Family
from puzzlesat.files import display_name
from puzzlesat.options import OPTIONS, Options, problem_options
from puzzlesat.problems.cnf import Cnf
from puzzlesat.problems.designs import DesignProblem
from puzzlesat.problems.events import Event
from puzzlesat.problems.jugs import Jugs
from puzzlesat.problems.solutions import BlockSystem, LargeSet, Schedule
from puzzlesat.problems.specs import AnyProblem, ProblemLike, names_dimacs, parse_problem
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers
from puzzlesat.words import NO_BASE_BLOCKS

if TYPE_CHECKING:
    from puzzlesat.cnf.dimacs_reader import Dimacs
    from puzzlesat.families.finder import Finder
    from puzzlesat.families.sampler import Sampler

# By the type of a problem or, for a design, of its solutions.
_FOLDERS = {
    Jugs: "jugs",
    Event: "events",
    Cnf: "dimacs",
    BlockSystem: "blocks",
    Schedule: "schedules",
    LargeSet: "sylvester",
}


def pose(asked: ProblemLike, options: Options, verb: str, deadline: Deadline) -> Family:
    with deadline.enforced():
        problem = asked if isinstance(asked, Cnf) else _read(asked, options)
    family: type[Family] = _module(problem, "family").FAMILY
    has_players = issubclass(family, Classifiable)

    if verb not in (family.verbs or [verb]):
        raise InputError(f"{verb} has no meaning for {problem}; use {' or '.join(family.verbs)}")
    for key, value in options.items():
        if value is not False and family.kind not in (OPTIONS[key].families or [family.kind]):
            raise InputError(f"{flag(key)} does not apply to {problem}")
    one_of("breaking", options.get("breaking") or "none", ("none", "order", "players"))
    symmetry = (options.get("symmetry") or "none").strip().lower()
    if symmetry not in ("none", "auto") and not has_players:
        raise InputError(f"--symmetry does not apply to {problem}")
    if symmetry == "auto" and verb == "encode":
        raise InputError("--symmetry auto is a search; run solve, and pass the symmetry it prints")
    if symmetry == "auto" and verb != "solve":
        raise InputError("--symmetry auto would lose solutions; name a group, or leave it out")
    if verb == "audit" and not issubclass(family, Auditable):
        raise InputError(f"{problem} has no plain search to audit an encoding against")
    if verb == "classify" and not has_players:
        raise InputError(f"{problem} has no players to rename; use enumerate or count")
    return family.pose(problem, options, verb, deadline)


def finder_for(family: Family, choice: SolverChoice, workers: Workers) -> "Finder":
    """What `solve` runs."""
    found: Finder = _module(family.problem, "finder").finder(family, choice, workers)
    return found


def sampler_for(family: Family) -> "type[Sampler[Any]]":
    """What `sample` runs. All designs share one."""
    problem = family.problem
    folder = "designs" if isinstance(problem, DesignProblem) else _FOLDERS[type(problem)]
    found: type[Sampler[Any]] = importlib.import_module(f"{__package__}.{folder}.sampling").SAMPLER
    return found


def check_has_players(asked: str, options: Mapping[str, Any]) -> None:
    """Refuse `--format base` before a search is spent on it."""
    problem = None if names_dimacs(asked) else parse_problem(asked, **problem_options(options))
    if not isinstance(problem, DesignProblem):
        raise InputError(NO_BASE_BLOCKS)


def pose_formula(name: str, dimacs: "Dimacs", max_clauses: int) -> Family:
    """A formula that was read already, as its own problem."""
    from puzzlesat.families.dimacs.problem import cnf_problem

    return pose(cnf_problem(name, dimacs), {"max_clauses": max_clauses}, "solve", Deadline())


def _module(problem: AnyProblem, name: str) -> Any:
    own = problem.rules.form if isinstance(problem, DesignProblem) else type(problem)
    folder = next(folder for kind, folder in _FOLDERS.items() if issubclass(own, kind))
    return importlib.import_module(f"{__package__}.{folder}.{name}")


def _read(asked: ProblemLike, options: Options) -> AnyProblem:
    if not isinstance(asked, str | os.PathLike) or not names_dimacs(os.fspath(asked)):
        return parse_problem(asked, **problem_options(options))
    from puzzlesat.cnf.dimacs_reader import read_dimacs
    from puzzlesat.families.dimacs.problem import cnf_problem

    dimacs = read_dimacs(asked, options.get("max_clauses") or DEFAULT_MAX_CLAUSES)
    return cnf_problem(display_name(asked), dimacs, options.get("project"))
