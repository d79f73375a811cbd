"""Checkpoints of earlier versions, as this release goes on with them.

Version 1 has no partial designs that still grow, and no chains of relabellings. Version 2 has no
cubes with chosen blocks. So the work that each holds can be read as it is.
"""

from dataclasses import replace
from typing import TypeVar

from puzzlesat.errors import InputError
from puzzlesat.families.designs.family import DesignFamily
from puzzlesat.families.encodings import find_encoding
from puzzlesat.families.family import Family
from puzzlesat.search.checkpoint import Json

F = TypeVar("F", bound=Family)


def migrated_body(stored: Json) -> Json:
    """Version 1 left a classification far larger cubes than a fresh start does.

    So its open work starts again. The classes stay, and are counted anew.
    """
    if stored["version"] > 1 or stored["search"].get("command") != "classify" or not stored["work"]:
        return stored
    classes = [known | {"weight": "0"} for known in stored["found"]["classes"]]
    return stored | {"work": None, "found": {"classes": classes}}


def migrated_family(family: F, search: Json) -> F:
    """A search ends with the default encoding, and the shortcuts, that it began with."""
    if not isinstance(family, DesignFamily):
        return family
    recipe = family.recipe
    # Under every group, the default for Sylvester's problem was `meet`.
    if family.may_choose_encoding and (recipe.encoding.name, search.get("encoding")) == (
        "orbits",
        "meet",
    ):
        recipe = replace(recipe, encoding=find_encoding("meet", family.problem, *family.folders))
    if not recipe.treats_players_alike and search.get("shortcuts") is not False:
        if recipe.names_players():
            raise InputError(
                f"the checkpoint assumes that {recipe.encoding.__name__} treats all players alike, "
                "which it does not declare and its clauses do not show; start a new checkpoint"
            )
        recipe = replace(recipe, is_shown_alike=True)
    return replace(family, recipe=recipe)
