"""Whether a certificate holds."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from puzzlesat.checker.certificate import NAME, check_certificate
from puzzlesat.checker.folder import Folder, Json, Refused, parsed
from puzzlesat.checker.graph import Session
from puzzlesat.errors import InputError, PuzzlesatError
from puzzlesat.files import PathLike, note_input
from puzzlesat.options import checked_options
from puzzlesat.problems.specs import command_words, from_table
from puzzlesat.progress import Progress
from puzzlesat.prover.draft import Draft, drafting
from puzzlesat.search.proofs import as_finished, check_folder, is_part_of_certificate
from puzzlesat.search.settings import Settings
from puzzlesat.symmetry.action import Action
from puzzlesat.words import plural

# What data of the wrong shape raises in the checker.
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


@dataclass(frozen=True, kw_only=True)
class Check:
    """`message` says what holds, or which step fails. `trusted` is what could not be checked."""

    valid: bool
    trusted: tuple[str, ...]
    message: str


def check(
    folder: PathLike,
    *,
    export: PathLike | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Check:
    """Check the certificate that `proof=folder` wrote. Running out of time is a `TimeoutError`.

    If it holds, `export` gets each DRAT proof beside its formula, for another proof checker.
    """
    running = {"timeout": timeout, "jobs": jobs, "scheduler": scheduler, "progress": progress}
    settings = Settings.of(checked_options("check", running))
    for name, named in (("check", folder), ("--export", "." if export is None else export)):
        if not isinstance(named, str | os.PathLike) or named == "":
            raise InputError(f"{name} needs the name of a folder, not {named!r:.60}")
    path = Path(folder)
    path = path.parent if path.name == NAME and path.is_file() else path
    if not path.is_dir():
        raise InputError(f"{folder} is not a folder")
    for file in filter(is_part_of_certificate, path.glob("*")):
        note_input(file)
    if export:
        check_folder(export, "--export")
    try:
        with drafting(export, "--export") if export else nullcontext() as draft:
            return _checked(path, settings, draft)
    except Refused as refusal:
        return Check(valid=False, trusted=(), message=_printable(f"invalid: {refusal}"))


def _checked(path: Path, settings: Settings, exported: Draft | None) -> Check:
    def run(tasks: Iterable[Callable[[], Any]]) -> Iterator[Any]:
        return as_finished(workers, (partial(_guarded, path, task) for task in tasks))

    def export(proof: str, dimacs: str) -> None:
        assert exported
        exported.write(f"{Path(proof).stem}.cnf", dimacs.encode())
        exported.write(f"{Path(proof).stem}.drat", Folder(path).read(proof))

    def whole() -> Check:
        certificate = parsed(Folder(path).read(NAME))
        session = Session(Folder(path), run, export if exported else None)
        workers.describe = session.progress
        check_certificate(session, certificate)
        message, *trusted = map(_printable, [f"valid: {_statement(certificate)}", *session.trusted])
        return Check(valid=True, trusted=tuple(trusted), message=message)

    with settings.workers() as workers, settings.deadline.enforced():
        verdict: Check = _guarded(path, whole)
    return verdict


def _guarded(path: Path, task: Callable[[], Any]) -> Any:
    try:
        return task()
    except PuzzlesatError:
        raise
    except _MALFORMED as error:
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"{path} holds a malformed certificate ({cause:.120})") from None


def _printable(words: str) -> str:
    """Some come from the folder, which must not write lines of its own into the verdict."""
    return "".join(sign if sign.isprintable() else "?" for sign in words)


def _statement(certificate: Json) -> str:
    """All that was checked, and nothing else."""
    instance, count = certificate["instance"], certificate["count"]
    if "formulas" in certificate:
        names = list(certificate["formulas"])
        subject = f"{names[0]} has" if len(names) == 1 else f"{plural(len(names), 'formula')} have"
        models = count // (certificate.get("multiplier") or 1)
        return f"{subject} {plural(models, 'projected model') if count else 'no model'}"
    noun = "shortest solution" if certificate.get("shortest") else "solution"
    words = [command_words(from_table(instance)), "has"]
    if solution := certificate.get("solution"):
        if "states" in solution:
            best = plural(len(solution["states"]) - 1, "move")
        else:
            [(unit, parts)] = solution.items()
            best = plural(len(parts), unit[:-1])
        words.append(f"a solution of {best}, and no better one")
    else:
        words.append(plural(count, noun) if count else "no solution")
    if certificate.get("given"):
        words.append(f"with the given {next(iter(certificate['given']))}")
    if certificate.get("group"):
        players, rounds = (
            tuple(tuple(x - 1 for x in images) for images in certificate.get(key, ()))
            for key in ("group", "group_on_rounds")
        )
        words.append(f"under the group {Action(players, rounds or None)}")
    if certificate.get("classes"):
        words.append(f"in {plural(len(certificate['classes']), 'isomorphism class')}")
    return " ".join(words)
