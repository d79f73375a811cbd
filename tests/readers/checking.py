"""Verifying a text as if it were a file."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import puzzlesat
from readers.examples import unordered
from support import content


@contextmanager
def saved(text):
    with TemporaryDirectory() as folder:
        path = Path(folder, "file")
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        yield path


def verified(text, problem=None, **options):
    with saved(text) as path:
        return puzzlesat.verify(path, problem, **options)


def refusal(text, problem=None, **options):
    with pytest.raises(puzzlesat.InputError) as raised:
        verified(text, problem, **options)
    return str(raised.value)


def is_never_valid(text, problem=None, **options):
    """Whether it breaks a rule, or is refused for one of its lines."""
    try:
        return not verified(text, problem, **options).valid
    except puzzlesat.InputError as error:
        return "line " in str(error)


def held(report):
    return unordered(content(report.solution))


def assert_reads(text, design, problem=None, **options):
    report = verified(text, problem, **options)
    assert (held(report), report.violations) == (unordered(design), ())
    return report


def broken(report):
    return [f"{violation.rule}: {violation.message}" for violation in report.violations]
