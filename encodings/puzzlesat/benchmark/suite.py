"""Reads a TOML suite, and refuses it unless every run in it can start."""

import math
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from puzzlesat.arguments import flag, reject_unknown_keys, unknown_name
from puzzlesat.benchmark.runs import TASKS, Run
from puzzlesat.cnf.dimacs_reader import read_dimacs
from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.families.designs.family import require_count
from puzzlesat.families.dimacs.problem import cnf_problem
from puzzlesat.files import PathLike, collecting_inputs, note_input
from puzzlesat.options import OPTIONS, PROBLEM_KEYS, problem_options
from puzzlesat.problems.cnf import Cnf
from puzzlesat.problems.designs import Extremal
from puzzlesat.problems.specs import (
    AnyProblem,
    name_of_problem,
    names_dimacs,
    parse_problem,
    read_toml,
    to_table,
)
from puzzlesat.search.choice import choose_solver
from puzzlesat.search.encoding_files import file_of, load_class
from puzzlesat.verbs.preparation import prepare

SUITE_VERSION = 2  # it only adds to version 1
_DEFAULT = "default"
_MOST_RUNS = 100_000
_Table = dict[str, Any]

# The keys of each kind of table, with their types.
_FORMULA = {
    flag(key).removeprefix("--").replace("-", "_"): row.types[0]
    for key, row in OPTIONS.items()
    if row.in_suites
}
_SHARED = {
    "task": str,
    "limit": int,
    "encodings": list,
    "solvers": list,
    "seeds": list,
    "scramble": bool,
    **_FORMULA,
}
_SUITE = {"version": int, "title": str, "time_limit": float, "jobs": int, "instances": list}
_INSTANCE = {"problem": str, "name": str, **dict.fromkeys(PROBLEM_KEYS, object)}
_ENCODING = {"encoding": str, "name": str, **_FORMULA}
_SOLVER = {"solver": str, "command": str, "name": str}
_TYPE_WORDS = {
    bool: "true or false",
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    list: "a list",
}
_DEFAULTS: _Table = {
    "time_limit": 60,
    "jobs": 1,
    "task": "solve",
    "encodings": [_DEFAULT],
    "solvers": [_DEFAULT],
    "seeds": [0],
}


@dataclass(frozen=True)
class Suite:
    title: str
    runs: tuple[Run, ...]
    inputs: frozenset[str]  # its own file, and those that it names


def read_suite(path: PathLike, time_limit: float | None = None) -> Suite:
    """`time_limit` replaces the suite's own."""
    if path != "-" and not os.path.isfile(path):
        raise InputError(f"there is no suite file {os.fspath(path)}; {_where_to_look(Path(path))}")
    table = read_toml(path)
    with blaming(os.fspath(path)), collecting_inputs() as inputs:
        note_input(path)
        _check_is_suite(table)
        settings = _DEFAULTS | _checked(table, _SUITE | _SHARED)
        settings["time_limit"] = float(settings["time_limit"] if time_limit is None else time_limit)
        if not 0 < settings["time_limit"] < math.inf:
            raise InputError("the time limit must be a positive number of seconds")
        runs: list[Run] = []
        names = []
        for number, entry in enumerate(settings["instances"], 1):
            with blaming(f"instance {number}"):
                runs += _runs_of(entry, settings, Path(path).parent, _MOST_RUNS - len(runs))
            names.append(runs[-1].instance)
        _check_distinct("instances", names)
        return Suite(_label(settings.get("title", Path(path).stem)), tuple(runs), frozenset(inputs))


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Says where in a suite the bad input is."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


def _where_to_look(path: Path) -> str:
    name = path.stem + ".toml"
    for folder in (path.parent, path.parent / "suites", Path("instances", "suites")):
        if os.path.isfile(folder / name):
            return f"did you mean {folder / name}?"
    return "a suite is a TOML file such as instances/suites/quick.toml"


def _check_is_suite(table: _Table) -> None:
    if "problem" in table and "instances" not in table:
        raise InputError(
            "this is one problem, for solve; a suite lists several under the key instances, "
            "as instances/suites/quick.toml does"
        )
    if table.get("version", SUITE_VERSION) not in range(1, SUITE_VERSION + 1):
        raise InputError(
            f"suite version {table['version']!r} is unknown; this release reads versions 1 to "
            f"{SUITE_VERSION}"
        )
    if "instances" not in table:
        reject_unknown_keys(table, [*_SUITE, *_SHARED])
        raise InputError('a suite needs instances, as in instances = ["kirkman:15"]')


def _runs_of(entry: object, suite: _Table, folder: Path, room: int) -> list[Run]:
    own = _entry(entry, "problem", _INSTANCE | _SHARED)
    problem = _problem(own, folder)
    if isinstance(problem, Cnf):  # it is encoded already
        suite = {key: suite[key] for key in suite.keys() - _FORMULA} | {"encodings": [_DEFAULT]}
    settings = suite | own
    task = settings["task"].lower()
    if task not in TASKS:
        raise unknown_name("task", task, TASKS)
    if "limit" in own and task != "enumerate":
        raise InputError(f"limit is for the task enumerate, not for {task}")
    if any(type(seed) is not int for seed in settings["seeds"]):
        raise InputError(f"seeds must be whole numbers, not {settings['seeds']!r}")
    if math.prod(len(settings[key]) for key in ("encodings", "solvers", "seeds")) > room:
        raise TooLargeError(f"a suite has at most {_MOST_RUNS:,} runs")

    encodings = [_encoding(entry, settings, folder) for entry in settings["encodings"]]
    solvers = [_solver(entry) for entry in settings["solvers"]]
    _check_distinct("encodings", [name for name, _ in encodings])
    _check_distinct("solvers", [name for name, _ in solvers])
    _check_distinct("seeds", settings["seeds"])
    for _, options in encodings:
        _check_request(task, problem, options | {"jobs": settings["jobs"]})
    instance = _label(own.get("name") or _instance_name(own, problem, task))
    limit = settings.get("limit") if task == "enumerate" else None
    limits = limit, settings["jobs"], settings["time_limit"]

    def seeded(solving: _Table, seed: int) -> _Table:
        return solving | {"scramble": seed} if settings.get("scramble") else solving

    return [
        Run(
            instance, encoding, solver, seed, task, problem, formula, seeded(solving, seed), *limits
        )
        for (encoding, formula), (solver, solving), seed in product(
            encodings, solvers, settings["seeds"]
        )
    ]


def _problem(instance: _Table, folder: Path) -> AnyProblem:
    if "problem" not in instance:
        raise InputError('it needs a problem, as in problem = "kirkman:15"')
    text = instance["problem"]
    if names_dimacs(text):
        if options := problem_options(instance):
            raise InputError(f"{next(iter(options))} does not apply to {text}")
        return cnf_problem(text, read_dimacs(folder / text))
    problem = parse_problem(folder / text if _is_file(text) else text, **problem_options(instance))
    if isinstance(problem, Extremal):
        require_count(problem, "a suite")
    return problem


def _is_file(problem: str) -> bool:
    return problem.lower().endswith(".toml")


def _instance_name(instance: _Table, problem: AnyProblem, task: str) -> str:
    text = instance["problem"]
    words = [Path(text).stem if _is_file(text) else name_of_problem(problem)]
    if "goal" in instance:
        goal = to_table(problem)["goal"]
        words += ["to", ",".join(map(str, goal)) if isinstance(goal, list) else str(goal)]
    return " ".join(words if task == "solve" else [task, *words])


def _encoding(entry: object, settings: _Table, folder: Path) -> tuple[str, _Table]:
    own = _entry(entry, "encoding", _ENCODING)
    name = own.pop("name", None)
    encoding = own.pop("encoding", _DEFAULT)
    encoding = encoding if file_of(encoding) else encoding.lower()
    options = {key: settings[key] for key in _FORMULA if key in settings} | own
    if "break" in options:  # a keyword in Python
        options["breaking"] = options.pop("break")
    if encoding != _DEFAULT:
        options["encoding"] = (
            load_class(encoding, os.fspath(folder)) if file_of(encoding) else encoding
        )
    return _label(name or " ".join([encoding, *(f"{k}={v}" for k, v in own.items())])), options


def _solver(entry: object) -> tuple[str, _Table]:
    own = _entry(entry, "solver", _SOLVER)
    if ("solver" in own) == ("command" in own):
        raise InputError("a table in solvers needs either a solver or a command")
    if "command" in own:  # the program is looked for only when it is to run
        return _label(own.get("name") or own["command"]), {"solver_command": own["command"]}
    solver, options = own["solver"].lower(), {}
    if solver != _DEFAULT:
        choose_solver(solver, None, 0)
        options["solver"] = solver
    return _label(own.get("name") or solver), options


def _check_request(task: str, problem: AnyProblem, options: _Table) -> None:
    with suppress(TooLargeError):  # that is a run's result, and no mistake in the suite
        prepare(task, problem, options)


def _entry(entry: object, main_key: str, types: Mapping[str, type]) -> _Table:
    """A word in a list is short for a table with only its main key."""
    if isinstance(entry, dict):
        return _checked(entry, types)
    return _checked({main_key: entry}, types)


def _checked(table: _Table, types: Mapping[str, type]) -> _Table:
    table = {key.lower().replace("-", "_"): value for key, value in table.items()}
    reject_unknown_keys(table, list(types))
    for key, value in table.items():
        wanted = types[key]
        if wanted not in (object, type(value)) and (wanted, type(value)) != (float, int):
            raise InputError(f"{key} must be {_TYPE_WORDS[wanted]}, not {value!r:.60}")
        if wanted in (str, list) and not value:
            raise InputError(f"{key} is empty")
        if wanted in (int, float) and not 0 < value < 1 << 63:
            raise InputError(f"{key} must be positive and finite, not {value!r:.60}")
    return table


def _check_distinct(what: str, names: Sequence[object]) -> None:
    [(name, times)] = Counter(names).most_common(1)
    if times > 1:
        hint = "" if what == "seeds" else '; tell them apart with name = "..."'
        raise InputError(f"{name!r} is twice in {what}{hint}")


def _label(name: str) -> str:
    """On one line, since a record is one line of the CSV file."""
    return " ".join(name.split())
