"""The ways in which a given group of player permutations can permute the rounds."""

from collections.abc import Sequence
from itertools import islice

from puzzlesat.symmetry.action import Action, Permutation, point_orbits
from puzzlesat.symmetry.coset_actions import coset_actions, orbit_types
from puzzlesat.symmetry.groups import LARGEST_TABLE, SmallGroup, Subgroup, elements_of

RoundCase = tuple[Subgroup, ...]  # a stabiliser for each orbit, the same one if they are conjugate
_MOST_SUBGROUPS = 100
_MOST_CASES = 300


def round_actions(action: Action, rounds: int) -> list[Action]:
    """Cases that cover each invariant schedule exactly once, fewest round orbits first.

    The rounds of a schedule fall into orbits, and an orbit is determined by the conjugacy class
    of its stabiliser. Where the cases are too many, the one case leaves the rounds open.
    """
    if action.rounds is not None or not elements_of(action.players, LARGEST_TABLE):
        return [action]
    group = SmallGroup(action.players)
    cases = round_cases(group, rounds)
    return [Action(action.players, group.acting_on(case)) for case in cases] or [action]


def round_cases(
    group: SmallGroup, rounds: int, named: Sequence[Permutation] | None = None
) -> list[RoundCase]:
    """None if they are too many. What the generators do to the rounds may be `named` already."""
    if named is not None:
        return [_case_of(group, named)]
    subgroups, complete = group.subgroup_classes(_MOST_SUBGROUPS)
    orbits = orbit_types(group, (h for h in subgroups if group.order <= rounds * len(h)))
    actions = list(islice(coset_actions(orbits, rounds, len(orbits)), _MOST_CASES + 1))
    if not complete or len(actions) > _MOST_CASES:
        return []
    cases = (tuple(o.stabiliser for o, n in action for _ in range(n)) for action in actions)
    return sorted(cases, key=len)


def _case_of(group: SmallGroup, on_rounds: Sequence[Permutation]) -> RoundCase:
    case = []
    for first, *_ in point_orbits(on_rounds, len(on_rounds[0])):
        images = {0: first}
        for element in range(group.order):  # each is an earlier one followed by a generator
            for generator, moves in zip(group.generators, on_rounds, strict=True):
                images[group.table[generator][element]] = moves[images[element]]
        stabiliser = frozenset(element for element, image in images.items() if image == first)
        case.append(min(group.conjugates(stabiliser), key=sorted))
    return tuple(case)
