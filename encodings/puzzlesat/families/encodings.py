"""Finds a family's encodings: every class with a `name` of its own in a module of its folders."""

import importlib
import inspect
import pkgutil
from collections.abc import Iterator
from functools import cache
from typing import Any

from puzzlesat.arguments import unknown_name
from puzzlesat.errors import InputError
from puzzlesat.search.encoding_files import file_of, load_class
from puzzlesat.search.recipe import Encoding


def find_encoding(wanted: str | type, problem: object, *folders: str) -> type[Encoding[Any]]:
    if isinstance(wanted, str) and file_of(wanted):
        wanted = load_class(wanted)
    if not isinstance(wanted, str):
        if not issubclass(wanted, Encoding):
            raise InputError(
                f"{wanted.__name__} is no ScheduleEncoding, BlockEncoding or JugEncoding"
            )
        if inspect.isabstract(wanted):
            missing = ", ".join(sorted(wanted.__abstractmethods__))
            missing = missing.replace("meets", "meets (or in_group)")
            raise InputError(f"the encoding {wanted.__name__} lacks {missing}")
        if not wanted._encodes(problem):
            raise InputError(f"the {wanted.name} encoding does not encode {problem}")
        return wanted
    known = {e.name: e for e in _encodings(folders) if e._encodes(problem)}
    if wanted.lower() not in known:
        raise unknown_name(f"encoding of {problem}:", wanted, sorted(known))
    return known[wanted.lower()]


@cache
def _encodings(folders: tuple[str, ...]) -> list[type[Encoding[Any]]]:
    return [
        value
        for module in _modules(folders)
        for value in vars(importlib.import_module(module)).values()
        if isinstance(value, type) and issubclass(value, Encoding)
        if value.__module__ == module and "name" in vars(value)
    ]


def _modules(folders: tuple[str, ...]) -> Iterator[str]:
    for folder in folders:
        package = importlib.import_module(f"{__package__}.{folder}")
        for info in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            if not info.name.endswith(".checking"):  # it would import all the readers
                yield info.name
