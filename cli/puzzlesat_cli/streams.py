"""The standard streams, whose readers may be absent, gone or stuck."""

import io
import os
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import click

from puzzlesat.deadline import alarm

_GRACE_SECONDS = 1.0


class StuckOutput(BaseException):
    """Not an `Exception`: a search must not take it for a timeout after which to save its state."""


def open_missing_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115


def silence(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def reader_may_leave(stream: TextIO) -> Iterator[None]:
    """A closed pipe ends the block quietly, and so does not change the exit code."""
    try:
        yield
        stream.flush()
    except BrokenPipeError:
        silence(stream)


def say(line: str) -> None:
    try:
        click.echo(line, err=True)
    except OSError:  # a message that is lost must not change the exit code
        silence(sys.stderr)


@contextmanager
def logged_notes() -> Iterator[None]:
    """Say what the library logs, once the input has proved good: bad input gets one line only.

    That is when the first worker of a search is forked, or else when the block has ended well.
    """
    import logging

    logger, handler = logging.getLogger("puzzlesat"), logging.StreamHandler(log := io.StringIO())
    said: set[str] = set()

    def say_new_notes() -> None:
        for note in log.getvalue().splitlines() if handler in logger.handlers else ():
            if note not in said:
                said.add(note)
                say(note)

    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=say_new_notes)
    try:
        yield
        say_new_notes()
    finally:
        logger.removeHandler(handler)


@contextmanager
def output_deadline(timeout: float, output: str | None) -> Iterator[None]:
    """Give up on a reader that takes no more output once the time is over."""
    is_named_pipe = bool(output and Path(output).is_fifo())

    def ring() -> None:
        if is_named_pipe or not select.select([], [sys.stdout], [], 0.1)[1]:
            silence(sys.stdout)
            raise StuckOutput

    with alarm(timeout + _GRACE_SECONDS, ring):
        yield
