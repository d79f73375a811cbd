"""Reading and writing files, with errors that name the cause. The path "-" is a standard stream."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, BinaryIO

from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.locks import InUseError, is_at, lock_file, locked_name

PathLike = str | os.PathLike[str]
_collections: ContextVar[tuple[set[str], ...]] = ContextVar("collections of inputs", default=())


class LeaveUnwritten(Exception):
    """Ends a `replacing` block quietly, and drops what it wrote.

    A file from an earlier run is worth more than the news that this one found nothing.
    """


def display_name(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fsencode(path).decode(errors="replace")


def is_same_file(path: PathLike, other: PathLike) -> bool:
    """Whether writing one would destroy the other."""
    if "-" in (path, other):
        return False
    if os.path.exists(path) and os.path.exists(other):
        return os.path.isfile(path) and os.path.samefile(path, other)
    return os.path.realpath(path) == os.path.realpath(other)


def is_stream(output: PathLike) -> bool:
    """A standard stream, a device or a pipe: none can be replaced or cut back."""
    # Replacing the file behind /dev/stderr would wipe a log that the shell appends to.
    if output == "-" or re.fullmatch(
        r"/dev/std(out|err)|/(dev|proc/self)/fd/\d+", os.fspath(output)
    ):
        return True
    return os.path.exists(output) and not os.path.isfile(output)


def is_occupied(output: PathLike) -> bool:
    """Whether writing would destroy a file."""
    return not is_stream(output) and os.path.exists(output)


@contextmanager
def collecting_inputs() -> Iterator[set[str]]:
    """The real paths of the files that the block reads, for `spare`."""
    paths: set[str] = set()
    token = _collections.set((*_collections.get(), paths))
    try:
        yield paths
    finally:
        _collections.reset(token)


def note_input(path: PathLike) -> None:
    for paths in _collections.get():
        paths.add(os.path.realpath("/dev/stdin" if path == "-" else path))


def spare(inputs: Iterable[PathLike], output: PathLike) -> None:
    if any(is_same_file(output, path) for path in inputs):
        raise InputError(f"writing {output} would overwrite a file that this command needs")


@contextmanager
def reading(path: PathLike) -> Iterator[BinaryIO]:
    note_input(path)
    try:
        opened = nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb")  # noqa: SIM115
    except TimeoutError:  # an OSError, but here it is our deadline
        raise
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    with opened as file:
        yield file


def read_bytes(path: PathLike, limit: int) -> bytes:
    with reading(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise TooLargeError(f"{display_name(path)} is larger than the limit of {limit:,} bytes")
    return data


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends without an exception.

    No other run can write `path` meanwhile.
    """
    with suppress(LeaveUnwritten), (_stream if is_stream(path) else _draft)(path) as file:
        yield file
        file.flush()


@contextmanager
def appending(path: PathLike, holder: str = "run") -> Iterator[BinaryIO]:
    """The file itself, which no other run can write meanwhile. A new one that stays empty goes."""
    target = _target(path)
    with ExitStack() as name, ExitStack() as held:
        with _blaming(path, holder):
            name.enter_context(locked_name(target))
            is_new = not target.exists()
            file = held.enter_context(open(target, "a+b"))
            if lock_file(file) and is_at(file, target):
                name.close()
        try:
            yield file
            if not is_at(file, target):
                raise InputError(f"{path} was moved or replaced while this run was writing it")
        finally:
            if is_new and is_at(file, target) and not file.seek(0, os.SEEK_END):
                held.close()  # Windows removes no open file
                target.unlink()


@contextmanager
def reserved(path: PathLike) -> Iterator[None]:
    """No other run can write `path` meanwhile, and this one can `rewrite` it again and again."""
    from puzzlesat.drafts import open_draft

    target = _target(path)
    with ExitStack() as name:
        with _blaming(path):
            name.enter_context(locked_name(target))
            _check_free(target)
            open_draft(target).close()  # so that a bad folder does not cost a search
        yield


def rewrite(path: PathLike, data: bytes) -> None:
    """Replace a `reserved` file at one stroke."""
    from puzzlesat.drafts import install, open_draft

    with _blaming(path), open_draft(target := _target(path)) as file:
        file.write(data)
        install(file, target)


@contextmanager
def _draft(path: PathLike) -> Iterator[BinaryIO]:
    from puzzlesat.drafts import install, open_draft  # tempfile is slow to import

    target = _target(path)
    with ExitStack() as name, ExitStack() as old, ExitStack() as new:
        with _blaming(path):
            name.enter_context(locked_name(target))
            is_held = False
            if os.path.lexists(target):
                file = old.enter_context(open(target, "ab"))
                is_held = lock_file(file) and is_at(file, target)
            if is_held:  # then no marker has to stay, which `kill -9` would leave behind
                name.close()
            draft = new.enter_context(open_draft(target))
        yield draft
        with _blaming(path):
            if is_held:
                name.enter_context(locked_name(target))
            old.close()
            _check_free(target)  # it may be another file by now
            install(draft, target)


def _target(path: PathLike) -> Path:
    if not os.path.basename(path) or is_stream(path):
        raise InputError(f"cannot write {os.fspath(path)!r}: it is not the name of a file")
    return Path(os.path.realpath(path))


def _check_free(target: Path) -> None:
    """A rename would ignore that it is read-only, or that it is being written."""
    if os.path.lexists(target):
        with open(target, "ab") as file:
            lock_file(file)


@contextmanager
def _stream(path: PathLike) -> Iterator[BinaryIO]:
    file: Any
    if path == "-" or os.fspath(path) == "/dev/stdout":
        sys.stdout.flush()
        if not isinstance(sys.stdout.buffer, io.RawIOBase):
            yield sys.stdout.buffer
            return
        # Under python -u there is no buffer, and a signal would cut a write short.
        file = open(sys.stdout.fileno(), "wb", closefd=False)  # noqa: SIM115
    else:
        with _blaming(path):
            file = open(path, "ab")  # noqa: SIM115
    with closing(file.raw):  # without a last flush, which a stuck reader would block
        yield file


@contextmanager
def _blaming(path: PathLike, holder: str = "run") -> Iterator[None]:
    try:
        yield
    except InUseError as error:
        raise InputError("; ".join([f"another {holder} is writing {path}", *error.args])) from None
    except TimeoutError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
