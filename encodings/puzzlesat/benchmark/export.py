"""A suite's formulas as DIMACS files."""

import hashlib
import os
import re
import tempfile
from collections.abc import Callable, Collection, Iterator
from itertools import count, pairwise
from pathlib import Path
from typing import Any, BinaryIO

from puzzlesat.benchmark.manifest import MANIFEST, Entry, Statuses, check_is_ours, manifest_text
from puzzlesat.benchmark.runs import Run
from puzzlesat.benchmark.suite import Suite, blaming
from puzzlesat.deadline import Deadline
from puzzlesat.errors import InputError
from puzzlesat.files import PathLike, replacing, reserved, spare
from puzzlesat.interrupts import uninterrupted
from puzzlesat.problems.cnf import Cnf
from puzzlesat.problems.events import Event
from puzzlesat.problems.specs import command_words
from puzzlesat.verbs.encode import Encoded, encode

_SECONDS_FOR_A_STATUS = 5


def write_formulas(
    suite: Suite,
    folder: PathLike,
    time_limit: float | None,
    timeout: float | None,
    progress: Callable[[str], object] | None,
) -> list[Path]:
    """No file appears in the folder until all are written. The manifest's path is left out."""
    statuses = Statuses(time_limit or _SECONDS_FOR_A_STATUS, Deadline(timeout))
    formulas, target = _formulas(suite, timeout), Path(folder)
    paths, is_new = [target / name for name in (*formulas, MANIFEST)], not os.path.exists(target)
    try:
        target.mkdir(parents=True, exist_ok=True)
        spool = tempfile.TemporaryFile(dir=target)  # noqa: SIM115
    except OSError as error:
        raise InputError(f"cannot write into {folder}: {error.strerror}") from None
    try:
        with spool:  # one for all, since a draft of each could pass the limit on open files
            _check_outputs(paths, suite)
            ends = [0]
            for number, (name, (_, formula)) in enumerate(formulas.items(), 1):
                if progress:
                    progress(f"formula {number} of {len(formulas)}: {name}")
                with blaming(name):
                    formula._write_dimacs(spool, name)
                ends.append(spool.tell())
            entries = []
            for (name, (run, formula)), span in zip(formulas.items(), pairwise(ends), strict=True):
                if progress:
                    progress(f"status of {name}")
                entries.append(_entry(name, run, formula, _chunks(spool, *span), statuses))
            spool.write(manifest_text(entries).encode())
            ends.append(spool.tell())
            _check_outputs(paths, suite)
            with uninterrupted():
                for path, span in zip(paths, pairwise(ends), strict=True):
                    with replacing(path) as file:
                        file.writelines(_chunks(spool, *span))
        return paths[:-1]
    finally:
        if is_new and not any(target.iterdir()):
            target.rmdir()


def _chunks(spool: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    spool.seek(start)
    while chunk := spool.read(min(end - spool.tell(), 1 << 20)):
        yield chunk


def _entry(
    name: str, run: Run, encoded: Encoded, chunks: Iterator[bytes], statuses: Statuses
) -> Entry:
    digest, length, family = hashlib.sha256(), 0, encoded._family
    for chunk in chunks:
        digest.update(chunk)
        length += len(chunk)
    words = name, run.instance, run.encoding, command_words(family.problem)
    return Entry(*words, *size_of(encoded), length, digest.hexdigest(), *statuses.of(family))


def size_of(encoded: Encoded) -> tuple[int, int]:
    """Its variables, and its clauses with any soft ones."""
    hard = sum(size.clauses for size in encoded.families.values())
    return encoded.variables, hard + len(encoded.soft_clauses)


def _check_outputs(paths: list[Path], suite: Suite) -> None:
    check_is_ours(paths[-1])
    for path in paths:
        spare(suite.inputs, path)
        with reserved(path):
            pass


def _formulas(suite: Suite, timeout: float | None) -> dict[str, tuple[Run, Encoded]]:
    """By file name. Runs that differ only in how they search share a formula."""
    formulas: dict[str, tuple[Run, Encoded]] = {}
    seen = set()
    for run in suite.runs:
        if isinstance(run.problem, Cnf):  # it is a file already
            continue
        options = formula_options(run)
        if (key := (run.problem, *sorted(options.items()))) not in seen:
            seen.add(key)
            with blaming(f"{run.instance} with {run.encoding}"):
                name = _unused_name(run, set(map(str.casefold, formulas)))
                formulas[name] = run, encode(run.problem, timeout=timeout, **options)
    return formulas


def formula_options(run: Run) -> dict[str, Any]:
    options = dict(run.formula_options)
    if options.get("symmetry", "").strip().lower() in ("auto", "none"):  # auto is not one formula
        del options["symmetry"]
    if run.task != "solve":  # so that a model counter finds the same number
        options.setdefault("breaking", "order")
    if "scramble" in run.solver_options:
        options["scramble"] = run.seed
    return options


def _unused_name(run: Run, taken: Collection[str]) -> str:
    """Some file systems ignore case, so `taken` is folded."""
    words = (re.sub(r"\W+", "-", name).strip("-") for name in (run.instance, run.encoding))
    stem = ".".join(word.encode()[:100].decode(errors="ignore") or "_" for word in words)
    end = "wcnf" if isinstance(run.problem, Event) else "cnf"
    names = (f"{stem}.{end}" if number == 1 else f"{stem}.{number}.{end}" for number in count(1))
    return next(name for name in names if name.casefold() not in taken)
