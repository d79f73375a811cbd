"""The groups that the automatic search names, such as Z13[3] or Z3xF8[7], as actions."""

import re
from math import gcd, lcm

from puzzlesat.errors import InputError
from puzzlesat.problems.conditions import factorised
from puzzlesat.symmetry.action import Action, Permutation, order_of, parse_action
from puzzlesat.symmetry.affine import AffineGroup, Ring, unit_of_largest_order

_FACTOR = r"([zf])([0-9]{1,9})(?:\[([0-9]{1,9})\])?"


def read_symmetry(text: str, players: int, rounds: int | None, most_rounds: int = 0) -> Action:
    """A group's name, or what `parse_action` reads.

    A named group moves as many copies of its ring as fit, and fixes the other players.
    """
    if not (group := named_group(text, players)):
        return parse_action(text, players, rounds, most_rounds)
    if re.fullmatch("z[0-9]+", text.strip().lower()):  # one cycle, and not one for each prime
        return parse_action(f"cyclic:{group.order}", players, None)
    translations, multiplier = group.on_elements()
    generators = [*translations, multiplier] if group.multiplier > 1 else translations
    return Action(tuple(_repeated(generator, players) for generator in generators))


def named_group(text: str, players: int) -> AffineGroup | None:
    name = "".join(text.lower().replace("×", "x").split())
    if not re.fullmatch(f"{_FACTOR}(?:x{_FACTOR})*", name):
        return None
    rings: list[Ring] = []
    points = 1
    for letter, size, multiplier in re.findall(_FACTOR, name):
        points *= int(size)
        if int(size) < 2 or points > players:
            raise InputError(f"a named group's ring needs a size from 2 to the {players} players")
        rings += _rings(letter.upper(), int(size), int(multiplier or 1))
    return AffineGroup(tuple(rings))


def _rings(letter: str, size: int, multiplier: int) -> list[Ring]:
    powers = [(p, e, letter == "F" and e > 1) for p, e in factorised(size).items()]
    if letter == "F" and len(powers) > 1:
        raise InputError(f"there is no field F{size}; its size must be a prime power")
    orders = [order_of(unit_of_largest_order(*power)) for power in powers]
    if not multiplier or lcm(*orders) % multiplier:
        raise InputError(
            f"{letter}{size} has no multiplier of order {multiplier}; "
            f"the order must divide {lcm(*orders)}"
        )
    return [Ring(*power, gcd(n, multiplier)) for power, n in zip(powers, orders, strict=True)]


def _repeated(images: Permutation, players: int) -> Permutation:
    size = len(images)
    moved = players - players % size
    return tuple(p - p % size + images[p % size] if p < moved else p for p in range(players))
