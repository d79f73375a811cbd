"""What a user's class may do that ours never do: state other rules for each length."""

import sys
from typing import Any

from puzzlesat.families.jugs.levels import JugEncoding
from puzzlesat.families.jugs.recipe import JugRecipe

# `cached_property` reads the `__dict__`, and passes on nothing of it.
_BASES = {"functools"} | {base.__module__ for base in (*JugEncoding.__mro__, *JugRecipe.__mro__)}
# Our members that are the same, up to any step, in the formulas of all lengths.
_BLIND = {
    *("formula", "count", "levels", "capacities", "unit", "jugs", "moves", "name", "at_goal"),
    *("number", "equals", "pour", "conserve", "state_literals", "__class__"),
    *("recipe", "problem", "amo", "card", "max_clauses"),
}


def sees_the_length(recipe: JugRecipe) -> bool:
    """Whether the class's own code can tell how many steps the formula has.

    If it cannot, every longer formula begins with the clauses of this one.
    """
    if getattr(recipe.encoding, "constrain", None) is not JugEncoding.constrain:
        return True
    revealing = {"move", "moving", *dir(JugEncoding), *dir(recipe)} - _BLIND
    read: set[str] = set()

    def watch(subject: object, name: str) -> object:
        if name in revealing and sys._getframe(1).f_globals.get("__name__") not in _BASES:
            read.add(name)
        return object.__getattribute__(subject, name)

    def watched(kind: type) -> Any:
        return type(kind.__name__, (kind,), {"__getattribute__": watch})

    watched(JugRecipe)(**vars(recipe) | {"encoding": watched(recipe.encoding)}).build(len)
    return bool(read)
