"""Another solver's answer, decoded and verified."""

import json
import re
from dataclasses import replace
from functools import partial
from typing import Any

from puzzlesat.arguments import whole
from puzzlesat.cnf.dimacs_reader import Dimacs, read_dimacs
from puzzlesat.cnf.formula import DEFAULT_MAX_CLAUSES, Clause
from puzzlesat.cnf.scramble import Scramble
from puzzlesat.cnf.solver_output import read_answer
from puzzlesat.cnf.status import Status
from puzzlesat.cnf.wcnf import Outcome, cost, read_outcome
from puzzlesat.errors import InputError, SearchError
from puzzlesat.families.capabilities import Classifiable, Weighted
from puzzlesat.families.family import Family
from puzzlesat.families.registry import pose_formula
from puzzlesat.files import PathLike, display_name
from puzzlesat.formats.stored import design_from_json
from puzzlesat.problems.specs import from_table
from puzzlesat.results import Answer
from puzzlesat.search.choice import STRONG
from puzzlesat.search.encoding_files import file_of
from puzzlesat.search.pysat_solver import PysatSolver
from puzzlesat.search.settings import Settings
from puzzlesat.text import read_text
from puzzlesat.verbs.encode import DIMACS_VERSIONS
from puzzlesat.verbs.preparation import prepare
from puzzlesat.verbs.timing import timed
from puzzlesat.verifier.cnf import first_false_clause

_LARGEST_OUTPUT = 200_000_000


@timed
def decode(
    formula: PathLike,
    answer: PathLike,
    *,
    encoding: str | type | None = None,
    max_clauses: int | None = None,
    timeout: float | None = None,
) -> Answer:
    """Read a solver's output for a DIMACS file. Only your own class needs `encoding`."""
    if formula == answer == "-":
        raise InputError("only one of the two files can be standard input")
    limit = DEFAULT_MAX_CLAUSES if max_clauses is None else whole("--max-clauses", max_clauses, 1)
    settings = Settings.of({"timeout": timeout, "jobs": 1})
    with settings.deadline.enforced():
        return _decode(formula, answer, encoding, limit, settings)


def _decode(
    formula: PathLike, answer: PathLike, encoding: str | type | None, limit: int, settings: Settings
) -> Answer:
    dimacs, name = (
        read_dimacs(formula, limit, allow_cubes=True, allow_soft=True),
        display_name(answer),
    )
    described, scramble = _description(dimacs, display_name(formula), encoding, limit)
    family = described or pose_formula(display_name(formula), dimacs, limit)
    if family.recipe.is_weighted != (dimacs.soft is not None):
        raise InputError(f"{display_name(formula)} is not a file of the kind that encode writes")
    text = read_text(answer, _LARGEST_OUTPUT)
    if dimacs.soft is None and not text.strip():
        raise InputError(f"{name} has no status line; our `solve` prints one only with --json")
    status, literals, is_optimum, stated_cost, doubt = (
        Outcome(*read_answer(text, name))
        if dimacs.soft is None
        else read_outcome(text, name, dimacs.variables)
    )
    problem, answer_of = family.problem, partial(Answer, status=status, **family.heading)
    if status is Status.UNKNOWN:
        return answer_of(message=f"undecided: {doubt}")
    is_as_written = not described or f'sha256: "{dimacs.digest()}"' in dimacs.comments
    if status is Status.UNSAT and dimacs.cubes:  # a solver does not check that they cover all
        outside = [[-literal for literal in cube] for cube in dimacs.cubes]
        if _model_of([*map(list, dimacs.clauses), *outside], settings) is not None:
            message = "according to the solver, no cube has a model; but the cubes leave some out"
            return answer_of(message=message, restricted_by=("edits",))
    if status is Status.UNSAT and not is_as_written:
        message = (
            f"according to the solver, {display_name(formula)} is unsatisfiable; its clauses were "
            f"edited, so this says nothing about {problem}"
        )
        return answer_of(message=message, restricted_by=("edits",))
    if status is Status.UNSAT:
        message = f"according to the solver, {family.none_exists()}"
        return answer_of(message=message, restricted_by=tuple(family.restrictions()))

    if (largest := max(map(abs, literals), default=0)) > dimacs.variables:
        raise InputError(f"{name} sets variable {largest}, but the formula has {dimacs.variables}")
    model = {v if v in literals else -v for v in range(1, dimacs.variables + 1)}
    shown = set(dimacs.projection or ())
    if shown == set(map(abs, literals)) and len(shown) < dimacs.variables:  # as `solve` prints it
        model = _model_of([*map(list, dimacs.clauses), *([x] for x in literals)], settings) or model
    if (clause := first_false_clause(dimacs.clauses, model)) is not None:
        number = dimacs.clauses.index(tuple(clause)) + 1
        raise InputError(f"the model in {name} does not satisfy clause {number} of the formula")
    original = scramble.model(model) if scramble else model
    try:
        [solution] = family.present([family.recipe.declare().solution(original)])
    except SearchError:
        raise InputError(
            f"the model is no solution of {problem}; was the formula edited?"
        ) from None
    if dimacs.soft is not None and isinstance(family, Weighted):
        if is_optimum and stated_cost not in (None, actual := cost(dimacs.soft, model)):
            raise InputError(f"{name} states the cost {stated_cost}, but its model costs {actual}")
        return family.scored(solution, is_optimum and is_as_written)
    symmetry = family.recipe.kept_symmetry
    return answer_of(message=family.found(solution), solution=solution, symmetry=symmetry)


def _model_of(clauses: list[Clause], settings: Settings) -> set[int] | None:
    with settings.workers() as workers:
        return workers.call(partial(_solved, clauses))


def _solved(clauses: list[Clause]) -> set[int] | None:
    with PysatSolver(STRONG) as solver:
        solver.add(clauses)
        return set(solver.model) if solver.solve() is Status.SAT else None


def _description(
    dimacs: Dimacs, name: str, encoding: str | type | None, limit: int
) -> tuple[Family | None, Scramble | None]:
    """What the file's comments say that it encodes, if `encode` wrote it."""
    notes = {key: value for key, _, value in (line.partition(": ") for line in dimacs.comments)}
    version = re.fullmatch("puzzlesat, format version (.*)", notes.get("generator", ""))
    if not version:
        return None, None
    if version[1] not in map(str, DIMACS_VERSIONS):
        raise InputError(f"{name} has format version {version[1]}, which this release cannot read")
    try:
        keys = ("instance", "encoding", "symmetry", "breaking")
        stored: dict[str, Any] = {key: json.loads(notes[key]) for key in keys}
        given, names = (json.loads(notes.get(key, "null")) for key in ("given", "names"))
        # Lists only: a text could name a file to read.
        stored |= {key: [*v] for key, v in json.loads(notes.get("lists", "{}")).items()}
        # A name in a file must never make us run code.
        if not encoding and ("class" in notes or file_of(stored["encoding"])):
            raise ValueError("it is of your own class; name that with --encoding FILE.py:CLASS")
        written = {key: json.loads(notes[key]) for key in ("class", "encoding") if key in notes}
        stored["encoding"] = encoding or stored["encoding"]
        scramble = _scramble(json.loads(notes.get("scramble", "null")), dimacs)
        problem = from_table(stored.pop("instance"))
        # The file is here already, whatever size its formula was predicted to have.
        stored |= {"given": given and design_from_json(given), "max_clauses": 100 * limit}
        family, _ = prepare("encode", problem, stored)
        if any(family.identity().get(key) != value for key, value in written.items()):
            raise ValueError(f"it is of {next(iter(written.values()))}, and --encoding is another")
        if names and not (isinstance(family, Classifiable) and len(names) == family.players):
            raise ValueError("the wrong number of names")
        return replace(family, names=tuple(names)) if names else family, scramble
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"cannot use the description at the top of {name}: {error}") from None


def _scramble(stored: dict[str, int] | None, dimacs: Dimacs) -> Scramble | None:
    if stored is None:
        return None
    if stored["variables"] > dimacs.variables:
        raise ValueError("it scrambles more variables than the file has")
    scramble = Scramble(stored["seed"])
    scramble.cover(stored["variables"])
    return scramble
