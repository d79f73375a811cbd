"""Which picture shows what, and under which heading."""

from collections.abc import Mapping
from typing import Any

from puzzlesat.arguments import unknown_name
from puzzlesat.cnf.status import Status
from puzzlesat.errors import InputError
from puzzlesat.families.events.wording import setting
from puzzlesat.options import problem_options
from puzzlesat.pictures.grid import grid
from puzzlesat.pictures.jug_graph import jug_graph
from puzzlesat.pictures.jug_states import reachable
from puzzlesat.pictures.jug_steps import jug_steps
from puzzlesat.pictures.meetings import meetings
from puzzlesat.pictures.page import Caption, Figure, as_html, as_svg
from puzzlesat.problems.cnf import Cnf
from puzzlesat.problems.jugs import Jugs
from puzzlesat.problems.solutions import Design, Plan, Schedule, Solution, players_of
from puzzlesat.problems.specs import Problem, command_words, names_dimacs, parse_problem
from puzzlesat.report import Report
from puzzlesat.results import Answer
from puzzlesat.verifier.descriptions import description
from puzzlesat.verifier.designs import Inspection
from puzzlesat.verifier.places import counted, listed

_WRITERS = {"svg": as_svg, "html": as_html}
_JUG_KINDS, _DESIGN_KINDS = ("steps", "graph"), ("grid", "meetings")
_MOST_VIOLATIONS_SHOWN = 12
_NO_FORMULAS = "a DIMACS formula has no picture; only jugs and designs have"


def picture(
    subject: Solution | Answer | Report, kind: str | None = None, *, format: str = "svg"
) -> str:
    """The text of an "svg" or "html" file that shows a solution, an answer or a verdict.

    For jugs, `kind` is "steps" (the default) or "graph". For designs it is "grid" (the default)
    or "meetings" (the default for a report). What cannot be drawn raises `InputError`.
    """
    if format not in _WRITERS:
        raise unknown_name("picture format", format, list(_WRITERS))
    if isinstance(subject, Answer):
        page = _of_answer(subject, kind)
    elif isinstance(subject, Report):
        page = _of_report(subject, kind)
    else:
        page = _figure(subject, None, kind), Caption(_title(subject, None))
    return _WRITERS[format](*page)


def has_picture(answer: Answer, kind: str | None) -> bool:
    """Where no plan exists, the state graph shows why."""
    return answer.solution is not None or (kind == "graph" and answer.status is Status.UNSAT)


def notebook_picture(subject: Any) -> str | None:
    """None makes Jupyter show the value as text."""
    try:
        return picture(subject)
    except InputError:
        return None


def drawable(problem: str, kind: str | None, options: Mapping[str, Any]) -> Problem:
    """Refuse what can be refused before a search with these options is spent on it."""
    if names_dimacs(problem):
        raise InputError(_NO_FORMULAS)
    parsed = parse_problem(problem, **problem_options(options))
    _check_kind(kind, isinstance(parsed, Jugs))
    if isinstance(parsed, Jugs) and kind == "graph":
        reachable(parsed)
    return parsed


def _check_kind(kind: str | None, is_for_jugs: bool) -> None:
    what, kinds = ("a jug puzzle", _JUG_KINDS) if is_for_jugs else ("a design", _DESIGN_KINDS)
    if kind not in (None, *kinds):
        raise InputError(f"{what} has no picture {kind!r}; choose {' or '.join(kinds)}")


def _of_answer(answer: Answer, kind: str | None) -> tuple[Figure, Caption]:
    problem = answer.problem
    if isinstance(problem, Cnf):
        raise InputError(_NO_FORMULAS)
    _check_kind(kind, isinstance(problem, Jugs))
    if not has_picture(answer, kind):
        raise InputError(f"there is no solution to draw: {answer.message}")
    jugs = problem if isinstance(problem, Jugs) else None
    figure = _figure(answer.solution, jugs, kind)
    subtitle = f"{command_words(problem)} · {answer.message}"
    if answer._event and isinstance(answer.solution, Schedule):
        return figure, Caption(setting(answer._event, answer.solution.rounds), subtitle)
    return figure, Caption(_title(answer.solution, jugs), subtitle)


def _of_report(report: Report, kind: str | None) -> tuple[Figure, Caption]:
    if report.solution is None:
        raise InputError(f"a picture shows one solution, and there are {len(report.parts):,}")
    if isinstance(report.solution, Design):
        is_of_pairs = Inspection(report.solution).strength == 2
        kind = kind or ("meetings" if is_of_pairs else "grid")
    figure = _figure(report.solution, report._jugs, kind)
    faults = [f"{v.rule}: {v.message}" for v in report.violations[:_MOST_VIOLATIONS_SHOWN]]
    if more := len(report.violations) - len(faults):
        faults.append(f"and {counted(more, 'more violation')}")
    title = f"{'Valid' if report.valid else 'Invalid'}: {report.description}"
    subtitle = f"read as {report.read_as}" if report.read_as else ""
    return figure, Caption(title, subtitle, [*faults, *report.notes])


def _figure(solution: object, jugs: Jugs | None, kind: str | None) -> Figure:
    if isinstance(solution, Design):
        _check_kind(kind, is_for_jugs=False)
        if not players_of(solution):
            raise InputError("a design without players has no picture")
        return meetings(solution) if kind == "meetings" else grid(solution)
    if not isinstance(solution, Plan):
        if solution is None and jugs:
            return jug_graph(None, jugs)
        raise InputError(f"there is no picture of this {type(solution).__name__}")
    _check_kind(kind, is_for_jugs=True)
    counts = {len(state) for state in (*solution.states, *([jugs.start] if jugs else []))}
    if len(solution.states) != len(solution.moves) + 1 or len(counts) != 1 or 0 in counts:
        raise InputError("a picture needs the level of each jug before and after each move")
    if kind != "graph":
        return jug_steps(solution, jugs)
    if not jugs:
        raise InputError("a plan alone has no graph; draw the result of solve or verify")
    return jug_graph(solution, jugs)


def _title(solution: Solution | None, jugs: Jugs | None) -> str:
    if isinstance(solution, Design):
        inspection = Inspection(solution)
        words = description(inspection, valid=not any(inspection.violations()))
        return words[0].upper() + words[1:]
    subject = "The state graph"
    if isinstance(solution, Plan):
        subject = f"A plan of {counted(len(solution.moves), 'move')}"
    if not jugs:
        return subject
    vessels = "jugs" if len(jugs.capacities) > 1 else "a jug"
    return f"{subject} for {vessels} of {listed(jugs.capacities)}"
