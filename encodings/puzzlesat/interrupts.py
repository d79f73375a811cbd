"""Keeping Ctrl-C out of steps that must happen together."""

import math
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from puzzlesat.deadline import alarm

T = TypeVar("T")

# Ctrl-C, a request to terminate, and a terminal that is closed.
STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class ForcedInterrupt(KeyboardInterrupt):
    """An interrupt that could wait no longer, and so came in the middle of a step."""


def off_the_main_thread(call: Callable[[], T]) -> T:
    """For PySAT, which there takes Ctrl-C for itself, and afterwards leaves it blocked."""
    results: list[T] = []
    errors: list[Exception] = []

    def run() -> None:
        try:
            results.append(call())
        except Exception as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join()
    if errors:
        raise errors[0]
    return results[0]


@contextmanager
def uninterrupted(patience: float = math.inf) -> Iterator[None]:
    """Deliver a stop signal only after the block, or after so many seconds more."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    waiting = ExitStack()

    def defer(number: int, _: object) -> None:
        if not received:
            waiting.enter_context(alarm(patience, force))
        received.append(number)

    def force() -> None:
        received.clear()
        raise ForcedInterrupt

    handlers = {
        number: signal.signal(number, defer)
        for number in STOP_SIGNALS
        if signal.getsignal(number) is not None
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        waiting.close()
        if received:
            signal.raise_signal(received[0])
