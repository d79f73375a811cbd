"""The formulas behind a search by cubes, for a certificate that has to trust the encoding."""

from collections.abc import Iterable
from functools import partial

from puzzlesat.search.cubes import Cube, load
from puzzlesat.search.proofs import Claim


def cube_claims(cubes: Iterable[Cube]) -> list[Claim]:
    """One for each formula as a whole, so that nothing rests on a relabelling of its cubes."""
    return [
        Claim(
            f"formula-{number}",
            f"The models are the solutions of {r.problem} ({r.encoding.name}, {r.describe()}).",
            partial(load, Cube(r, r.scope())),
            has_solutions=True,
        )
        for number, r in enumerate(dict.fromkeys(cube.recipe for cube in cubes), 1)
    ]
