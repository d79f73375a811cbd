"""Problems written as one word, as a table of keys, or as a TOML file of those keys."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Unpack

from puzzlesat.arguments import flag, reject_unknown_keys, unknown_name, whole
from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.options import OPTIONS, PROBLEM_KEYS, ProblemOptions
from puzzlesat.problems import designs
from puzzlesat.problems.cnf import Cnf
from puzzlesat.problems.designs import DesignProblem
from puzzlesat.problems.events import Event
from puzzlesat.problems.jugs import Jugs
from puzzlesat.problems.solutions import BlockSystem, Group
from puzzlesat.text import read_text

Problem = Jugs | DesignProblem | Event
AnyProblem = Problem | Cnf
ProblemLike = AnyProblem | str | os.PathLike[str]

INSTANCE_VERSION = 1
_NUMBER = r"[0-9]{1,18}"
_LIST = f"{_NUMBER}(?:,{_NUMBER})*"
_RUNS = rf"{_NUMBER}(?:[x^]{_NUMBER})?(?:,{_NUMBER}(?:[x^]{_NUMBER})?)*"
_N = f"(?:^|[-,x])({_NUMBER})"
# For each word of a spec: an example, and the problem for each form of the sizes after it.
_SPECS: dict[str, tuple[str, dict[str, Callable[..., Problem]]]] = {
    "covering": ("covering:10-3-2 (v, k, t)", {3 * _N: designs.Covering}),
    "design": (
        "design:2-7-3-2 (t, v, k, index), or design:2-12-3,4-1",
        {f"{2 * _N}[-,x]({_LIST}){_N}": lambda t, v, k, index: designs.BlockDesign(v, k, index, t)},
    ),
    "event": ("event:14, with --size 4 --rounds 5", {"": Event, _N: Event}),
    "frame": ("frame:3-2^7 (blocks of 3, 7 holes of 2)", {f"({_LIST})-({_RUNS})": designs.Frame}),
    "gdd": (
        "gdd:3-2^6 (blocks of 3, 6 holes of 2), or gdd:4-2^9,5^1",
        {f"({_LIST})-({_RUNS})": designs.GroupDivisible},
    ),
    "golfers": (
        "golfers:8-4-10 (groups, size, rounds)",
        {2 * _N: designs.Golfers, 3 * _N: designs.Golfers},
    ),
    "jugs": ("jugs:8,5,3", {}),
    "kirkman": ("kirkman:15", {_N: designs.Kirkman}),
    "packing": ("packing:11-3-2 (v, k, t)", {3 * _N: designs.Packing}),
    "steiner": (
        "steiner:13 or steiner:3-4-8",
        {_N: designs.Steiner, 3 * _N: lambda t, k, v: designs.Steiner(v, k, t)},
    ),
    "sylvester": ("sylvester:15", {_N: designs.Sylvester}),
}
# The specs that take each option of designs. Only in a `design` could a block occur twice.
_TAKERS = {
    "resolvable": ("design", "gdd"),
    "simple": ("design", "gdd", "frame", "covering", "packing"),
    "blocks": ("covering", "packing"),
}


def parse_problem(problem: ProblemLike, **jug_options: Unpack[ProblemOptions]) -> Problem:
    """The problem that a spec such as "kirkman:15" or a TOML file names, with options applied."""
    reject_unknown_keys(jug_options, PROBLEM_KEYS)
    given = {key: value for key, value in jug_options.items() if _is_set(value)}
    if isinstance(problem, Problem):
        return _with_options(problem, given)
    if not isinstance(problem, str | os.PathLike):
        raise InputError(f"a problem is a spec, a path or a problem value, not {problem!r:.60}")
    text = os.fspath(problem)
    if not text.lower().endswith(".toml"):
        return from_table({"problem": text, **given})
    table = read_toml(text)
    try:
        return from_table({**table, **given})
    except InputError as error:
        raise InputError(f"{text}: {error}") from None


def names_dimacs(text: str) -> bool:
    """Whether a PROBLEM argument is neither a spec nor a TOML file."""
    if text.lower().endswith(".toml"):
        return False
    is_spec = re.match(r"[A-Za-z]{2,}:", text) and not os.path.exists(text)
    is_file = os.path.exists(text) and not os.path.isdir(text)  # or a pipe, as from <(...)
    return not is_spec and (text == "-" or "." in text or is_file)


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    import tomllib

    try:
        table = tomllib.loads(read_text(path, limit=1 << 20))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None
    return {key.lower().replace("-", "_"): value for key, value in table.items()}


def from_table(table: Mapping[str, Any]) -> Problem:
    """The inverse of `to_table`."""
    reject_unknown_keys(table, ["problem", "version", "title", *PROBLEM_KEYS])
    if whole("the version", table.get("version", INSTANCE_VERSION)) != INSTANCE_VERSION:
        raise InputError(
            f"instance version {table['version']!r} is unknown; this release reads version "
            f"{INSTANCE_VERSION}"
        )
    if not isinstance(table.get("problem"), str):
        raise InputError('the key "problem" must hold a spec, as in problem = "kirkman:15"')
    options = {key: table[key] for key in PROBLEM_KEYS if key in table}
    problem = _parse_spec(table["problem"], tap=options.get("tap") is True)
    return _with_options(problem, options)


def to_table(problem: AnyProblem) -> dict[str, Any]:
    """The keys of the TOML file that says the same."""
    table: dict[str, Any] = {"problem": str(problem)}
    if isinstance(problem, Jugs):
        goal: object = problem.goal
        if isinstance(goal, tuple):
            goal = ["_" if level is None else level for level in goal]
        options = {"start": list(problem.start), "goal": goal, "tap": problem.tap}
        options |= {"drain": problem.drain, "max_steps": problem.max_steps}
        table |= {key: value for key, value in options.items() if _is_set(value)}
    if isinstance(problem, Event):
        options = {"size": problem.size, "sizes": problem.sizes and list(problem.sizes)}
        options |= {"rounds": problem.rounds, "aim": problem.aim}
        options |= {"rotate_hosts": problem.rotate_hosts}
        table |= {key: value for key, value in options.items() if _is_set(value)}
    return table | {key: value for key in _TAKERS if _is_set(value := getattr(problem, key, None))}


def command_words(problem: AnyProblem) -> str:
    """The problem as it is typed on the command line."""
    table = to_table(problem)
    words = [table.pop("problem")]
    for key, value in table.items():
        words.append(flag(key))
        if value is not True:
            words.append(",".join(map(str, value)) if isinstance(value, list) else str(value))
    return " ".join(words)


def name_of_problem(problem: AnyProblem) -> str:
    """For a sentence. A design's flags make it another problem, so they belong to its name."""
    return command_words(problem) if isinstance(problem, DesignProblem) else str(problem)


def points_of(problem: AnyProblem, names: Group | None) -> Group:
    """Those of a block system, since a packing may leave some in no block."""
    if not isinstance(problem, DesignProblem) or problem.rules.form is not BlockSystem:
        return ()
    return names or tuple(range(1, problem.rules.players + 1))


def _is_set(value: object) -> bool:
    return value is not None and value is not False


def _parse_spec(spec: str, tap: bool) -> Problem:
    family, _, sizes = (part.strip() for part in spec.lower().partition(":"))
    if family not in _SPECS:
        raise unknown_name("problem", family, list(_SPECS))
    example, makers = _SPECS[family]
    sizes = re.sub(r"\s*([-,x^])\s*", r"\1", sizes)
    if family == "jugs" and re.fullmatch(_LIST, sizes):
        return Jugs(tuple(map(int, sizes.split(","))), tap=tap)
    for form, make in makers.items():
        if sizes[:1] not in ("-", ",", "x") and (match := re.fullmatch(form, sizes)):
            return make(*map(_value, match.groups()))
    raise InputError(f"cannot read the sizes in {spec!r}; write it like {example}")


def _value(text: str) -> int | tuple[int, ...]:
    """A number, or a list in which g^u stands for u times g."""
    if text.isdigit():
        return int(text)
    runs = [(int(g), int(u or 1)) for g, u in re.findall("([0-9]+)[x^]?([0-9]*)", text)]
    if not all(times for _, times in runs):
        raise InputError(f"{text:.40} has a size of hole that occurs 0 times")
    if sum(times for _, times in runs) > designs.MOST_HOLES:
        raise TooLargeError(f"{text:.40} is more than the limit of {designs.MOST_HOLES:,} holes")
    return tuple(size for size, times in runs for _ in range(times))


def _with_options(problem: Problem, options: Mapping[str, Any]) -> Problem:
    for key in options:
        takers = _TAKERS.get(key) or OPTIONS[key].families
        if ("events" if isinstance(problem, Event) else str(problem).split(":")[0]) not in takers:
            raise InputError(f"{flag(key)} is an option of {', '.join(takers)}, not of {problem}")
    changes = {key: value for key, value in options.items() if hasattr(problem, key)}
    if "size" in options or "sizes" in options:  # either replaces what a file said
        changes = {"size": None, "sizes": None} | changes
    if "start" in options:
        changes["start"] = _levels("start", options["start"])
        if None in changes["start"]:
            raise InputError("the start needs a level for every jug, without wildcards")
    if "goal" in options:
        levels = _levels("goal", options["goal"])
        any_jug = not isinstance(options["goal"], list | tuple) and len(levels) == 1
        changes["goal"] = levels[0] if any_jug and levels[0] is not None else levels
    return replace(problem, **changes) if changes else problem


def _levels(what: str, value: object) -> tuple[int | None, ...]:
    if isinstance(value, list | tuple):
        words = ["_" if level is None else str(level) for level in value]
    else:
        words = re.split(r"\s*[,;]\s*|\s+", str(value).strip("()[] "))
    if not words or not all(re.fullmatch(f"{_NUMBER}|[_*?]", word) for word in words):
        raise InputError(f"the {what} must be whole numbers such as 4,4,0, not {value!r}")
    return tuple(int(word) if word.isdigit() else None for word in words)
