"""The open work of a design's search, as a checkpoint holds it."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from puzzlesat.families.designs.extension import Extender, Partial
from puzzlesat.families.designs.growth import Growth
from puzzlesat.families.designs.recipe import DesignRecipe
from puzzlesat.families.designs.relabellings import Chain, FirstRounds, Listed, Step
from puzzlesat.families.family import stored_cube
from puzzlesat.formats import writers
from puzzlesat.formats.stored import as_tuples, design_from_json
from puzzlesat.search.checkpoint import Json
from puzzlesat.search.conquer import Copies, Work
from puzzlesat.search.cubes import Cube, Relabellings
from puzzlesat.symmetry.action import Action


def to_json(work: Work, plain_cube: Callable[[Work], Json]) -> Json:
    if isinstance(work, Growth):
        return _growth_to_json(work)
    assert isinstance(work, Cube | Copies) and isinstance(work.recipe, DesignRecipe)
    listed = _relabellings_to_json(work.relabellings)
    if isinstance(work, Copies):
        designs = list(map(writers.to_json, work.solutions))
        span = [hex(work.start), hex(work.stop)]  # too many digits for decimal JSON
        return {"kind": "copies", "designs": designs, "relabellings": listed, "span": span}
    action = work.recipe.action
    return plain_cube(work) | {
        "action": action and [action.players, action.rounds],
        "pinned": work.recipe.pinned,
        "chosen": work.recipe.chosen,
        "relabellings": listed,
    }


def from_json(item: Json, recipe: DesignRecipe, extender: type[Extender]) -> Work:
    if item["kind"] == "seeds":
        return _growth_from_json(item, recipe, extender)
    maps = _relabellings_from_json(item["relabellings"], recipe)
    if item["kind"] == "copies":
        assert maps is not None
        start, stop = (int(end, 16) for end in item["span"])
        return Copies(recipe, tuple(map(design_from_json, item["designs"])), maps, start, stop)
    action = item["action"] and Action(*as_tuples(item["action"]))
    recipe = replace(recipe, action=action, pinned=item["pinned"])
    return stored_cube(item, replace(recipe, chosen=as_tuples(item.get("chosen", []))), maps)


def _relabellings_to_json(maps: Relabellings | None) -> object:
    if isinstance(maps, Chain):
        return {"steps": [[step.generators, step.part, step.core] for step in maps.steps]}
    return maps and (maps.permutations if isinstance(maps, Listed) else "first rounds")


def _relabellings_from_json(stored: Any, recipe: DesignRecipe) -> Relabellings | None:
    if stored == "first rounds":
        return FirstRounds(recipe.rules)
    if isinstance(stored, dict):
        return Chain(recipe.rules, tuple(Step(*step) for step in as_tuples(stored["steps"])))
    return Listed(as_tuples(stored)) if stored else None


def _growth_to_json(growth: Growth) -> Json:
    """A subgroup is stored by the numbers that `SmallGroup` gives its elements."""
    assert growth.merges
    level, best = ([[s.bases, str(s.weight)] for s in each] for each in (growth.level, growth.best))
    cases = [list(map(sorted, case)) for case in growth.cases]
    return {"kind": "seeds", "cases": cases, "level": level, "best": best, "spent": growth.spent}


def _growth_from_json(item: Json, recipe: DesignRecipe, extender: type[Extender]) -> Growth:
    level, best = (
        tuple(Partial(as_tuples(bases), Fraction(weight)) for bases, weight in item[key])
        for key in ("level", "best")
    )
    cases = tuple(tuple(map(frozenset[int], case)) for case in item["cases"])
    return Growth(extender, recipe, True, cases, level, best, item["spent"])
