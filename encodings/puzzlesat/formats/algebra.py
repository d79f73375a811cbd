"""Solutions as statements for GAP with its DESIGN package, and for Sage.

Each solution is assigned to `D`, and added to the list `solutions`.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from puzzlesat.problems.solutions import (
    BlockSystem,
    Design,
    Group,
    Player,
    groups_of,
    in_order,
    normalised,
    renamed,
)

GAP_OPENING = 'LoadPackage("design");;\nsolutions := [];;\n'
SAGE_OPENING = (
    "from sage.combinat.designs.incidence_structures import IncidenceStructure\nsolutions = []\n"
)
Fields = dict[str, Any]
ToFields = Callable[[Design], Fields]


def gap_design(
    design: Design, fields_of: ToFields, byes: Sequence[Group], roster: Group
) -> list[str]:
    """DESIGN needs the points 1 to v, and sorted blocks."""
    players = _players(design, roster)
    number = {player: index for index, player in enumerate(players, 1)}
    design = renamed(design, number.__getitem__)
    blocks = normalised(BlockSystem(tuple(groups_of(design))))
    lines = [f"D := BlockDesign({len(players)}, {_gap(groups_of(blocks))});;"]
    extras = {} if isinstance(design, BlockSystem) else fields_of(design)
    if byes:
        extras["byes"] = [[number[player] for player in group] for group in byes]
    if players != list(number.values()):
        extras["pointNames"] = players
    lines += [f"D.{key} := {_gap(value)};;" for key, value in extras.items()]
    return [*lines, "Add(solutions, D);;"]


def gap_record(fields: Fields) -> list[str]:
    return [f"D := {_gap(fields)};;", "Add(solutions, D);;"]


def sage_design(
    design: Design, fields_of: ToFields, byes: Sequence[Group], roster: Group
) -> list[str]:
    if not all(isinstance(player, int) for player in _players(design, roster)):
        design = renamed(design, str)  # Sage sorts the points
        roster, *byes = (tuple(map(str, group)) for group in (roster, *byes))
    lines = [
        f"D = IncidenceStructure({_sage(_players(design, roster))}, {_sage(groups_of(design))})"
    ]
    extras = {} if isinstance(design, BlockSystem) else fields_of(design)
    if byes:
        extras["byes"] = byes
    lines += [f"D.{key} = {_sage(value)}" for key, value in extras.items()]
    return [*lines, "solutions.append(D)"]


def sage_record(fields: Fields) -> list[str]:
    return [f"D = {_sage(fields)}", "solutions.append(D)"]


def _players(design: Design, roster: Group) -> list[Player]:
    return in_order({player for group in (*groups_of(design), roster) for player in group})


def _gap(value: Any) -> str:
    if isinstance(value, dict):
        return f"rec({', '.join(f'{key} := {_gap(inner)}' for key, inner in value.items())})"
    if isinstance(value, str):
        return '"' + re.sub(r'[\x00-\x1f\x7f"\\]', lambda c: f"\\{ord(c[0]):03o}", value) + '"'
    return str(value) if isinstance(value, int) else f"[{', '.join(map(_gap, value))}]"


def _sage(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_sage(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, str):  # the preparser then has no quotes or backslashes to misread
        return '"' + re.sub(r"[^\w ]", lambda c: f"\\U{ord(c[0]):08x}", value) + '"'
    return str(value) if isinstance(value, int) else f"[{', '.join(map(_sage, value))}]"
