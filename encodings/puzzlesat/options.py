"""The one table of options. Keywords, flags, TOML keys and bench suites all come from it."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, TypedDict, Union, cast, get_args, get_origin

from puzzlesat.arguments import flag, reject_unknown_keys, whole
from puzzlesat.errors import InputError
from puzzlesat.files import PathLike
from puzzlesat.problems.solutions import Design

if TYPE_CHECKING:
    from sympy.combinatorics import PermutationGroup


@dataclass(frozen=True)
class Option:
    """A row of the table. Its name and type are those of the key that it annotates."""

    metavar: str  # empty for a switch
    help: str
    families: tuple[str, ...] = ()  # the kinds of family that take it, if not all do
    verbs: tuple[str, ...] = ()  # those that take it, beside the verbs of its section
    least: int | None = None
    in_suites: bool = False
    types: tuple[type, ...] = ()


_PROGRESS = "A function that is called with a line of text now and then."
_JUGS, _DESIGNS, _DIMACS = ("jugs",), ("designs",), ("dimacs",)
_EVENTS = ("events",)
_OF_PEOPLE = _DESIGNS + _EVENTS
_PUZZLES = _JUGS + _OF_PEOPLE


class ProblemOptions(TypedDict, total=False):
    """What a problem needs besides its spec. Levels may be text, as in "4,_,_"."""

    goal: Annotated[
        str | int | Sequence[int | str | None] | None,
        Option("LEVELS", "Jugs: 4,4,0 exactly; 4,_,_; or 4 in any jug.", _JUGS),
    ]
    start: Annotated[
        str | Sequence[int] | None,
        Option("LEVELS", "Jugs: by default the largest is full.", _JUGS),
    ]
    tap: Annotated[bool, Option("", "Jugs: fill and empty freely; they start empty.", _JUGS)]
    drain: Annotated[bool, Option("", "Jugs: empty freely.", _JUGS)]
    max_steps: Annotated[int | None, Option("N", "Jugs: at most N moves.", _JUGS)]
    size: Annotated[int | None, Option("S", "Events: even groups of at most S.", _EVENTS)]
    sizes: Annotated[
        str | int | Sequence[int] | None,
        Option("SIZES", "Events: exactly these groups, as 4,4,3; the rest sit out.", _EVENTS),
    ]
    rounds: Annotated[int | None, Option("W", "Events: rounds in all, with any given.", _EVENTS)]
    aim: Annotated[
        str | None,
        Option("AIM", "Events: even (the default) avoids repeats; mix lets most meet.", _EVENTS),
    ]
    rotate_hosts: Annotated[
        bool, Option("", "Events: all host in turn; a group's first is its host.", _EVENTS)
    ]
    resolvable: Annotated[
        bool, Option("", "design, gdd: split the blocks into rounds that seat everyone.", _DESIGNS)
    ]
    simple: Annotated[bool, Option("", "design: no block occurs twice.", _DESIGNS)]
    blocks: Annotated[
        int | None, Option("B", "covering, packing: exactly B different blocks.", _DESIGNS)
    ]


class PeopleOptions(ProblemOptions, total=False):
    """Who takes part, and what is settled. `verify` takes them for an event."""

    given: Annotated[
        PathLike | Design | None, Option("FILE", "Keep these rounds, weeks or blocks.", _OF_PEOPLE)
    ]
    names: Annotated[
        PathLike | Sequence[str] | None,
        Option("FILE", "The players' names: a list or a table.", _OF_PEOPLE),
    ]
    name_column: Annotated[
        str | int | None, Option("HEAD", "The column of --names, by head or number.", _OF_PEOPLE)
    ]
    played: Annotated[
        int | None, Option("N", "Events: keep only the first N of --given.", _EVENTS, least=1)
    ]
    apart: Annotated[
        PathLike | Sequence[Sequence[str | int]] | None,
        Option("FILE", "Events: no two players of a line share a group.", _EVENTS),
    ]
    hosts: Annotated[
        PathLike | Sequence[str | int] | None,
        Option("FILE", "Events: host k stays in group k.", _EVENTS),
    ]


class FormulaOptions(PeopleOptions, total=False):
    """What decides the formula. None always means the default."""

    layout: Annotated[str | None, Option("NAME", "How to read --given, as for verify.", _OF_PEOPLE)]
    fields: Annotated[
        str | Sequence[str] | None,
        Option("NAMES", "The fields of --given, as for verify.", _OF_PEOPLE),
    ]
    lines: Annotated[
        str | None, Option("A-B", "Read only these lines of --given, as for verify.", _OF_PEOPLE)
    ]
    pattern: Annotated[
        str | None, Option("REGEX", "The records of --given, as for verify.", _OF_PEOPLE)
    ]
    symmetry: Annotated[
        Union[str, "PermutationGroup", None],
        Option(
            "GROUP",
            'auto (solve only, and its default), none, cyclic:N, Z13[3] or "(1 2 3)(4 5); (1 4)".',
            in_suites=True,
        ),
    ]
    breaking: Annotated[
        str | None, Option("KIND", "Symmetry to break: none, order, players.", in_suites=True)
    ]
    encoding: Annotated[
        str | type | None,
        Option(
            "NAME",
            "Jugs: order, direct, binary, states. Schedules: meet, blocks, groups, triska-musliu, "
            "differences. Sylvester: also orbits. Your own: FILE.py:CLASS.",
            verbs=("decode", "audit"),
        ),
    ]
    amo: Annotated[
        str | None,
        Option(
            "NAME",
            "At-most-one: auto, pairwise, ladder, bitwise, or as --card.",
            _PUZZLES,
            verbs=("audit",),
            in_suites=True,
        ),
    ]
    card: Annotated[
        str | None,
        Option(
            "NAME",
            "Counts: seqcounter, totalizer, mtotalizer, kmtotalizer, sortnetwrk, cardnetwrk.",
            _PUZZLES,
            verbs=("audit",),
            in_suites=True,
        ),
    ]
    scramble: Annotated[
        int | None, Option("SEED", "Permute the variables and the clauses, and flip signs.")
    ]
    max_clauses: Annotated[
        int | None,
        Option(
            "N",
            "Refuse larger formulas.  [default: 10000000]",
            verbs=("decode", "audit"),
            least=1,
            in_suites=True,
        ),
    ]
    timeout: Annotated[
        float | None,
        Option(
            "SECONDS",
            "Stop then, with exit code 3.",
            verbs=("decode", "verify", "audit", "bench", "check"),
        ),
    ]


class SearchOptions(FormulaOptions, total=False):
    """What decides how the formula is searched."""

    project: Annotated[
        str | Sequence[int] | None,
        Option("VARIABLES", "DIMACS files: project onto 1-9,12.", _DIMACS),
    ]
    solver: Annotated[
        str | None, Option("NAME", "A PySAT solver, such as cadical195 or kissat404.")
    ]
    solver_command: Annotated[
        str | Sequence[str] | None, Option("COMMAND", 'An outside solver, such as "cadical -q".')
    ]
    seed: Annotated[int | None, Option("N", "Vary the search.", verbs=("audit",))]
    jobs: Annotated[
        int | None,
        Option("N", "Worker processes.  [default: all cores]", verbs=("check",), least=1),
    ]
    scheduler: Annotated[
        str | None, Option("ADDRESS", "Run on this Dask cluster.", verbs=("check",))
    ]
    # No help, so no flag.
    progress: Annotated[Callable[[str], object] | None, Option("", "", verbs=("check",))]


class Options(SearchOptions, total=False):
    """All of them, with those that only some searches take."""

    limit: Annotated[
        int | None, Option("N", "Stop after N solutions.", verbs=("enumerate",), least=0)
    ]
    shortest: Annotated[
        bool,
        Option("", "Jugs: only the shortest plans.", _JUGS, verbs=("enumerate", "count", "sample")),
    ]
    checkpoint: Annotated[
        PathLike | None,
        Option(
            "FILE",
            "Record progress here, and go on from it.",
            verbs=("enumerate", "count", "classify"),
        ),
    ]
    up_to_isomorphism: Annotated[
        bool,
        Option(
            "",
            "Designs: one solution of each class is enough, as symmetry breaking leaves it.",
            _DESIGNS,
            verbs=("audit",),
        ),
    ]
    core: Annotated[
        bool,
        Option(
            "",
            "If there is none, list rules that cannot hold together.",
            _PUZZLES,
            verbs=("solve",),
        ),
    ]
    proof: Annotated[
        PathLike | None,
        Option(
            "DIR",
            "Write a certificate that nothing was missed, or that nothing is better.",
            verbs=("solve", "enumerate", "count", "classify"),
        ),
    ]


_SEARCHES = ("solve", "enumerate", "count", "classify", "sample")
_SECTIONS = {
    PeopleOptions: ("verify",),
    ProblemOptions: ("audit",),
    FormulaOptions: ("encode",),
    SearchOptions: _SEARCHES,
}


def _row(key: str, annotation: object) -> Option:
    hint, option = get_args(annotation)
    types = [get_origin(t) or t for t in get_args(hint) or [hint] if t is not type(None)]
    types = [t for t in types if isinstance(t, type)]  # SymPy is named, but not imported
    verbs = [v for section, own in _SECTIONS.items() if key in section.__annotations__ for v in own]
    # NumPy's arrays, Sage's lists and generators are no Sequence, and are welcome.
    plain = tuple(Iterable if t is Sequence else t for t in types)
    return cast(Option, replace(option, types=plain, verbs=(*verbs, *option.verbs)))


OPTIONS = {key: _row(key, annotation) for key, annotation in Options.__annotations__.items()}
PROBLEM_KEYS = tuple(ProblemOptions.__annotations__)


def checked_options(verb: str, options: Mapping[str, object]) -> Options:
    """The options that are set. Problems and deadlines check their own values."""
    reject_unknown_keys(options, [key for key, row in OPTIONS.items() if verb in row.verbs])
    checked = {key: value for key, value in options.items() if value is not None}
    if "symmetry" in checked:
        checked["symmetry"] = _in_cycles(checked["symmetry"])
    for key, value in checked.items():
        row = OPTIONS[key]
        if isinstance(value, str) and not value.strip():  # often a shell variable that is unset
            raise InputError(f"{flag(key)} is empty")
        if key in PROBLEM_KEYS or key == "timeout":
            continue
        if row.types == (int,):
            checked[key] = whole(flag(key), value, row.least)
        elif not isinstance(value, row.types):
            raise InputError(f"{flag(key)} cannot be {value!r:.60}")
    return cast(Options, checked)


def _in_cycles(symmetry: object) -> object:
    """SymPy's points count from 0, and players from 1. Whoever has its group has imported it."""
    sympy = sys.modules.get("sympy.combinatorics")
    if not (sympy and isinstance(symmetry, sympy.PermutationGroup)):
        return symmetry
    generators = ([tuple(p + 1 for p in c) for c in g.cyclic_form] for g in symmetry.generators)
    return "; ".join("".join(map(str, cycles)) or "(1)" for cycles in generators)


def described(verb: str) -> str:
    """The verb's options, for `help`."""
    rows = ((key, row) for key, row in OPTIONS.items() if verb in row.verbs)
    lines = (f"{key}: {row.help or _PROGRESS}".replace("--", "") for key, row in rows)
    return "".join(f"\n        {line}" for line in lines)


def problem_options(options: Mapping[str, Any]) -> ProblemOptions:
    return cast(ProblemOptions, {key: options[key] for key in PROBLEM_KEYS if key in options})
