"""A suite's formulas as DIMACS files."""

import os
import re
import tempfile
from collections.abc import Callable, Collection
from itertools import count
from pathlib import Path
from typing import Any

from puzzlesat.benchmark.runs import Run
from puzzlesat.benchmark.suite import Suite, blaming
from puzzlesat.errors import InputError
from puzzlesat.files import PathLike, replacing, reserved, spare
from puzzlesat.interrupts import uninterrupted
from puzzlesat.problems.cnf import Cnf
from puzzlesat.problems.events import Event
from puzzlesat.verbs.encode import Encoded, encode


def write_formulas(
    suite: Suite, folder: PathLike, timeout: float | None, progress: Callable[[str], object] | None
) -> list[Path]:
    """No file appears in the folder until all are written."""
    formulas, target = _formulas(suite, timeout), Path(folder)
    paths, is_new = [target / name for name in formulas], not os.path.exists(target)
    try:
        target.mkdir(parents=True, exist_ok=True)
        spool = tempfile.TemporaryFile(dir=target)  # noqa: SIM115
    except OSError as error:
        raise InputError(f"cannot write into {folder}: {error.strerror}") from None
    try:
        with spool:  # one for all, since a draft of each could pass the limit on open files
            _check_outputs(paths, suite)
            ends = []
            for number, (name, formula) in enumerate(formulas.items(), 1):
                if progress:
                    progress(f"formula {number} of {len(formulas)}: {name}")
                with blaming(name):
                    formula._write_dimacs(spool, name)
                ends.append(spool.tell())
            _check_outputs(paths, suite)
            spool.seek(0)
            with uninterrupted():
                for path, end in zip(paths, ends, strict=True):
                    with replacing(path) as file:
                        while chunk := spool.read(min(end - spool.tell(), 1 << 20)):
                            file.write(chunk)
        return paths
    finally:
        if is_new and not any(target.iterdir()):
            target.rmdir()


def _check_outputs(paths: list[Path], suite: Suite) -> None:
    for path in paths:
        spare(suite.inputs, path)
        with reserved(path):
            pass


def _formulas(suite: Suite, timeout: float | None) -> dict[str, Encoded]:
    """By file name. Runs that differ only in how they search share a formula."""
    formulas: dict[str, Encoded] = {}
    seen = set()
    for run in suite.runs:
        if isinstance(run.problem, Cnf):  # it is a file already
            continue
        options = _options(run)
        if (key := (run.problem, *sorted(options.items()))) not in seen:
            seen.add(key)
            with blaming(f"{run.instance} with {run.encoding}"):
                name = _unused_name(run, set(map(str.casefold, formulas)))
                formulas[name] = encode(run.problem, timeout=timeout, **options)
    return formulas


def _options(run: Run) -> dict[str, Any]:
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
