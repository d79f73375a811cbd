"""Results as the command line prints them. Text carries its remarks as comments."""

from dataclasses import asdict
from typing import Any

from puzzlesat.cnf.formula import FamilySize
from puzzlesat.errors import InputError
from puzzlesat.formats.writers import (
    JSON_VERSION,
    closing,
    comments,
    json_line,
    opening,
    render,
    render_numbered,
    to_json,
)
from puzzlesat.problems.solutions import Design
from puzzlesat.problems.specs import AnyProblem, command_words, points_of, to_table
from puzzlesat.results import Answer, Audit, Classification, Count, Result
from puzzlesat.words import NO_BASE_BLOCKS, plural

_QUALITY = ("most_meetings", "repeats", "unmet", "lower_bound", "optimal", "method", "notes")


def title(problem: AnyProblem, symmetry: str, format: str) -> str:
    return comments(format, command_words(problem), *_symmetry(symmetry)) + opening(format)


def remarks(result: Result) -> list[str]:
    """What CSV and Markdown have no place for."""
    notes = result.notes if isinstance(result, Answer) else ()
    return [*notes, result.message, *_symmetry(result.symmetry)]


def _symmetry(symmetry: str) -> list[str]:
    return [] if symmetry == "none" else [f"symmetry: {symmetry}"]


def answer_report(answer: Answer, format: str, with_actions: bool = False) -> str:
    if format == "json":
        fields: dict[str, Any] = {"status": answer.status}
        fields["solution"] = answer.solution and to_json(answer.solution)
        fields["restricted_by"] = answer.restricted_by
        if answer.bound is not None:
            fields |= {"bound": answer.bound, "optimal": answer.optimal}
        if answer.core is not None:
            fields["core"] = answer.core
        if answer.lower_bound is not None:
            fields |= {key: getattr(answer, key) for key in _QUALITY}
        if answer._event:
            fields |= {"played": len(answer._event.given), "hosts": len(answer._event.hosts)}
            fields["apart"] = [line.players for line in answer._event.apart]
        if with_actions:
            fields["actions"] = list(map(asdict, answer.actions))
        return _json(answer, fields)
    if answer.solution is None:
        return ""
    if format == "base":
        return (
            title(answer.problem, "none", "text") + _base(answer) + comments("text", answer.message)
        )
    roster = answer._event.roster if answer._event else points_of(answer.problem, answer._names)
    body = render(answer.solution, format, roster)
    notes = [*answer.notes, answer.message]
    if (event := answer._event) and event.apart:
        notes.insert(0, f"apart: {json_line([line.players for line in event.apart])}")
    if event and (event.given or event.hosts):
        notes.insert(0, f"played {len(event.given)}, hosts {len(event.hosts)}")
    if isinstance(answer.solution, Design) and answer.lower_bound is None:
        notes += [f"symmetry: {answer.symmetry}", f"breaking: {answer.breaking}"]
    if with_actions:
        notes += [
            f"{a.outcome} after {plural(a.conflicts, 'conflict')}: {a.group}, {a.symmetry}"
            for a in answer.actions
        ]
    return title(answer.problem, "none", format) + body + _ending(format, *notes)


def audit_report(result: Audit, format: str) -> str:
    if format == "json":
        witness = result.witness and to_json(result.witness)
        return _json(
            result, {"verdict": result.verdict, "witness": witness, "family": result.family}
        )
    return f"{result.message}\n{render(result.witness, format) if result.witness else ''}"


def _base(answer: Answer) -> str:
    from puzzlesat.formats.base_form import base_form

    if not isinstance(answer.solution, Design) or answer.lower_bound is not None:
        raise InputError(NO_BASE_BLOCKS)
    return base_form(answer.solution, answer.symmetry, answer._names)


def listing_summary(result: Count, format: str) -> str:
    if format == "json":
        return _json(result, {"count": result.count, "complete": result.complete})
    return _ending(format, result.message)


def count_report(result: Count, format: str) -> str:
    if format == "json":
        return listing_summary(result, format)
    return f"{result.count}\n" if result.complete else f"at least {result.count}\n"


def classification_report(result: Classification, format: str) -> str:
    if format == "json":
        classes = [
            {"solution": to_json(c.solution), "automorphisms": c.automorphisms}
            | c._described().facts()
            for c in result.classes
        ]
        return _json(
            result, {"classes": classes, "labelled": result.labelled, "complete": result.complete}
        )
    parts = [title(result.problem, result.symmetry, format)]
    roster = points_of(result.problem, result._names)
    for number, found in enumerate(result.classes, 1):
        order = plural(found.automorphisms, "automorphism")
        parts.append(comments(format, f"class {number}: {order}"))
        parts.append(render_numbered(render(found.solution, format, roster), format, number, order))
    return "".join(parts) + _ending(format, result.message)


def size_report(families: dict[str, FamilySize], as_json: bool) -> str:
    sizes = families.values()
    total = FamilySize(sum(size.variables for size in sizes), sum(size.clauses for size in sizes))
    if as_json:
        rows = [{"name": name, **asdict(size)} for name, size in families.items()]
        return json_line({"version": JSON_VERSION, **asdict(total), "families": rows})
    width = max(map(len, ["total", *families]))
    lines = [f"{'':{width}} {'variables':>10} {'clauses':>10}\n"]
    for name, size in (*families.items(), ("total", total)):
        lines.append(f"{name:{width}} {size.variables:10} {size.clauses:10}\n")
    return "".join(lines)


def _json(result: Result, fields: dict[str, Any]) -> str:
    instance = to_table(result.problem)
    notes = {"message": result.message, "symmetry": result.symmetry, "breaking": result.breaking}
    return json_line({"version": JSON_VERSION, "instance": instance, **fields, **notes})


def _ending(format: str, *remarks: str) -> str:
    return comments(format, *remarks) + closing(format)
