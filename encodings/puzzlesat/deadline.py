"""Time limits."""

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Self

from puzzlesat.errors import InputError

_RAN_OUT = "time ran out"
_LONGEST_ALARM = 1e8
_SHORTEST_ALARM = 1e-3  # zero would turn the timer off


class Deadline:
    """A moment after which work stops with `TimeoutError`."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and seconds > 0):
            raise InputError(f"the timeout must be a positive number of seconds, not {seconds!r}")
        self._end = math.inf if seconds is None else time.monotonic() + float(seconds)

    @property
    def remaining(self) -> float:
        return self._end - time.monotonic()

    def within(self, other: "Deadline") -> "Deadline":
        """The earlier of the two."""
        return min(self, other, key=lambda deadline: deadline._end)

    def check(self) -> None:
        if self.remaining <= 0:
            raise TimeoutError(_RAN_OUT)

    @contextmanager
    def enforced(self) -> Iterator[Self]:
        """For work that may be cut off anywhere, such as a wait on a pipe or a search in igraph."""
        raised: list[TimeoutError] = []

        def ring() -> None:
            if self.remaining <= 0:
                raised.append(TimeoutError(_RAN_OUT))
                raise raised[0]

        try:
            with alarm(self.remaining, ring), stops_unmasked():
                yield self
        except (Exception, KeyboardInterrupt):
            if raised:  # whatever the code that was cut off has made of it
                raise raised[0] from None
            raise


@contextmanager
def stops_unmasked() -> Iterator[None]:
    """Around C code that runs signal handlers, and reports what they raise as its own failure.

    BLISS does so with a `SystemError`, and a module that is being loaded with an `ImportError`.
    """
    try:
        yield
    except (SystemError, ImportError, RuntimeError) as error:
        if isinstance(stop := error.__cause__, TimeoutError | KeyboardInterrupt):
            raise stop from None
        raise


@contextmanager
def alarm(seconds: float, ring: Callable[[], None]) -> Iterator[None]:
    """Call `ring` after that time, where signals allow it. An earlier alarm takes precedence."""
    if (
        not seconds < _LONGEST_ALARM
        or not hasattr(signal, "setitimer")
        or threading.current_thread() is not threading.main_thread()
        or 0 < signal.getitimer(signal.ITIMER_REAL)[0] <= seconds
    ):
        yield
        return
    started, (outer, interval) = time.monotonic(), signal.getitimer(signal.ITIMER_REAL)
    is_set = True
    handler = signal.signal(signal.SIGALRM, lambda *_: ring() if is_set else None)
    try:
        # The alarm repeats, since C code may swallow the exception of the first.
        signal.setitimer(signal.ITIMER_REAL, max(seconds, _SHORTEST_ALARM), 0.2)
        yield
    finally:
        is_set = False  # a last ring would skip the rest
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        if outer:
            left = outer - (time.monotonic() - started)
            signal.setitimer(signal.ITIMER_REAL, max(left, _SHORTEST_ALARM), interval)
