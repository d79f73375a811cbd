"""How a user's class reaches a worker that cannot import it: from a notebook, a file or afar."""

import copyreg
import io
import os
import pickle
import sys
import threading
from abc import ABCMeta
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cached_property, lru_cache
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

# A fork has the same classes under the same tickets, so it needs no copy of them.
_made_here: WeakValueDictionary[bytes, type] = WeakValueDictionary()
_tickets: WeakKeyDictionary[type, bytes] = WeakKeyDictionary()
_arrived: WeakKeyDictionary[type, tuple[bytes, bytes]] = WeakKeyDictionary()
_copying = threading.Lock()


class EncodingType(ABCMeta):
    def __init__(cls, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        _tickets[cls] = os.urandom(16)
        _made_here[_tickets[cls]] = cls

    def __getattr__(cls, attribute: str) -> str:
        if attribute == "name":
            return cls.__name__
        raise AttributeError(f"type object {cls.__name__!r} has no attribute {attribute!r}")


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("puzzlesat.")


def _reduced(kind: type) -> str | tuple[object, ...]:
    if _is_ours(kind):
        return kind.__qualname__
    if kind in _arrived:
        return _restored, _arrived[kind]
    with suppress(pickle.PicklingError, TypeError):  # it may use a lock or an open file
        return _restored, (_tickets[kind], _copy_of(kind))
    return kind.__qualname__


def _copy_of(kind: type) -> bytes:
    """With its bases, and the functions and values of their modules that they use."""
    import cloudpickle

    names = {
        base.__module__
        for base in kind.__mro__
        if isinstance(base, EncodingType) and not _is_ours(base)
    }

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            """The caches of functools would go by name or not at all. Their copies are empty."""
            if isinstance(value, cached_property):
                return _cached_property, (value.func, value.attrname)
            if isinstance(value, type(_from_copy)) and not _is_in_library(value, names):
                return _cached_function, (value.__wrapped__, value.cache_parameters())
            return super().reducer_override(value)

    with _copying, ExitStack() as stack:
        for name in (names & sys.modules.keys()) - cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(sys.modules[name])
            stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        Pickler(copy := io.BytesIO()).dump(kind)
        return copy.getvalue()


def _is_in_library(function: Any, own_modules: set[str]) -> bool:
    """Whether a worker finds it by its name."""
    found = None if function.__module__ in own_modules else sys.modules.get(function.__module__)
    for name in function.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is function


def _cached_function(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)


def _cached_property(function: Callable[[Any], object], name: str) -> object:
    made = cached_property(function)
    made.attrname = name
    return made


def _restored(ticket: bytes, copy: bytes) -> type:
    return _made_here.get(ticket) or _from_copy(ticket, copy)


@lru_cache(maxsize=1)  # cloudpickle keeps one class for all copies, and the last one loaded wins
def _from_copy(ticket: bytes, copy: bytes) -> type:
    kind: type = pickle.loads(copy)
    _arrived[kind] = ticket, copy
    return kind


copyreg.pickle(EncodingType, _reduced)  # type: ignore[arg-type]
