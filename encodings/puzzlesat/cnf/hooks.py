"""A method of a user's class that gives a literal, and may write the clauses that define it."""

import inspect
from collections.abc import Callable, Hashable

from puzzlesat.cnf.formula import FALSE, TRUE, Formula
from puzzlesat.errors import InputError


def check_signature(method: Callable[..., int], *parameters: str) -> None:
    """A call with the wrong arguments fails in our code, which would leave no line to show."""
    try:
        inspect.signature(method).bind(*parameters)
    except TypeError:
        name = getattr(method, "__qualname__", method)
        raise InputError(f"{name} must take (self, {', '.join(parameters)})") from None


def once_for_each_key(hook: Callable[..., int], formula: Formula, name: str) -> Callable[..., int]:
    """The hook, with one literal for each key whether or not it remembers its own answers."""
    earlier = formula.variable_count  # those belong to another instance of the class
    known: dict[Hashable, int] = {}

    def remembering(*arguments: object, **named: object) -> int:
        if named:
            bound = inspect.signature(hook).bind(*arguments, **named)
            arguments, named = bound.args, bound.kwargs
        if named:
            return hook(*arguments, **named)
        if arguments not in known:
            if (literal := hook(*arguments)) not in (TRUE, FALSE):
                formula.check_literal(literal, f"{name} gives", earlier)
            known[arguments] = literal
        return known[arguments]

    return remembering
