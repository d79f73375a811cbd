"""A user's class from a file, named as `lab.py:Pairs`. Only a path that the user gave is run."""

import hashlib
import inspect
import os
import re
import sys
import traceback
from types import ModuleType
from typing import Any

from puzzlesat.arguments import unknown_name
from puzzlesat.errors import InputError, PuzzlesatError
from puzzlesat.search.encoding_type import EncodingType
from puzzlesat.text import read_text

_LARGEST_FILE = 1 << 20
_MODULE_PREFIX = "encoding_file_"


def file_of(encoding: str) -> str | None:
    """The path, if the name of an encoding is one."""
    named = re.fullmatch(r"(.+\.py)(:[^:/\\]*)?", encoding.strip(), re.I | re.S)
    return named[1] if named else None


def load_class(encoding: str, folder: str = "") -> type:
    path = os.path.join(folder, file_of(encoding) or "")
    module = _module(path, read_text(path, _LARGEST_FILE))
    classes = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, EncodingType) and not value.__module__.startswith("puzzlesat.")
    }
    name = encoding.strip().removeprefix(file_of(encoding) or "").lstrip(":")
    if not classes:
        raise InputError(f"{path} has no subclass of ScheduleEncoding or JugEncoding")
    if not name and len(classes) > 1:
        raise InputError(f"name a class, as in {path}:{next(iter(classes))}")
    if name and name not in classes:
        raise unknown_name(f"class in {path}:", name, list(classes))
    chosen = classes[name or next(iter(classes))]
    _check_signatures(chosen)
    return chosen


def _check_signatures(encoding: type) -> None:
    """A call with the wrong arguments fails in our code, which would leave no line to show."""
    ours = next(base for base in encoding.__mro__ if base.__module__.startswith("puzzlesat."))
    for name, method in inspect.getmembers(encoding, inspect.isfunction):
        if inspect.isfunction(original := getattr(ours, name, None)):
            wanted = inspect.signature(original).parameters
            try:
                inspect.signature(method).bind(*wanted)
            except TypeError:
                place = f"{method.__code__.co_filename}, line {method.__code__.co_firstlineno}"
                raise InputError(f"{place}: {name} must take ({', '.join(wanted)})") from None


def _print_aside(*values: object, **options: Any) -> None:
    """Results own the standard output."""
    options.setdefault("file", sys.stderr)
    print(*values, **options)


def text_digest(encoding: type) -> str:
    """The same wherever the file lies."""
    return encoding.__module__.removeprefix(_MODULE_PREFIX).partition(" ")[0]


def users_mistake(error: BaseException) -> InputError | None:
    """The error as one line, if it arose in a file that was loaded here."""
    if isinstance(error, PuzzlesatError | TimeoutError | MemoryError | KeyboardInterrupt):
        return None
    what = f"{type(error).__name__}: {error}"
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        # A copy of the class in a worker keeps its module's name, but not its file.
        if (module := frame.f_globals.get("__name__", "")).startswith(_MODULE_PREFIX):
            path = module.partition(" ")[2].replace("%2E", ".")
            return InputError(f"{path}, line {line}, in {frame.f_code.co_name}: {what}")
    return None


def _module(path: str, text: str) -> ModuleType:
    name = f"{_MODULE_PREFIX}{hashlib.sha256(text.encode()).hexdigest()} {path.replace('.', '%2E')}"
    if name in sys.modules:
        return sys.modules[name]
    try:
        code = compile(text, path, "exec")
    except (SyntaxError, ValueError) as error:
        line, cause = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise InputError(f"{path}, line {line}: {type(error).__name__}: {cause}") from None
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(__file__=path, print=_print_aside)
    sys.path.append(os.path.dirname(os.path.abspath(path)))  # for the modules beside it
    try:
        exec(code, vars(module))
    except BaseException as error:
        del sys.modules[name]
        raise users_mistake(error) or error from None
    return module
