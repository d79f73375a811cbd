"""Invariants that tell the points of a triple system, or the rounds of a round robin, apart.

Such designs are so regular that BLISS must branch twice before refinement does anything. Each
point, or each round, pairs the players off. Two pairings together make cycles, and the short
ones (for triples, the Pasch configurations) are cheap to count.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

MOST_PLAYERS = 128  # the cost grows with the cube of this
Pairing = bytes  # the partner of each player, or the player itself
_BASE = 4 * MOST_PLAYERS  # keeps the two counts apart, even in a sum of three
_IDENTITY = bytes(range(256))


def pairings_of_triples(triples: Iterable[Sequence[int]], players: int) -> list[Pairing] | None:
    """For each player, the pairs that make a triple with it. None if a pair is in two."""
    pairings = [bytearray(_IDENTITY) for _ in range(players)]
    for a, b, c in triples:
        of_a, of_b, of_c = pairings[a], pairings[b], pairings[c]
        if of_a[b] != b or of_a[c] != c or of_b[c] != c or not a < b < c:
            return None
        of_b[c] = of_c[b] = a
        of_a[c] = of_c[a] = b
        of_a[b] = of_b[a] = c
    return list(map(bytes, pairings))


def pairings_of_rounds(rounds: Iterable[Iterable[Sequence[int]]]) -> list[Pairing] | None:
    """None if a round has a player twice."""
    pairings = []
    for games in rounds:
        pairing = bytearray(_IDENTITY)
        for a, b in games:
            if pairing[a] != a or pairing[b] != b or a == b:
                return None
            pairing[a], pairing[b] = b, a
        pairings.append(bytes(pairing))
    return pairings


class CycleCounts(NamedTuple):
    """Numbers that no renaming changes."""

    between: list[int]  # for each of the pairs
    of_players: list[int]


def cycle_counts(
    pairings: Sequence[Pairing], players: int, pairs: Sequence[Sequence[int]]
) -> CycleCounts:
    """For these pairs of pairings."""
    # The square of two pairings' product fixes the players on 4-cycles, and its cube those on
    # 6-cycles. All products are laid end to end, so that the loops run inside `bytes`.
    products = [pairings[i].translate(pairings[j]) for i, j in pairs]
    squares = [product[:players].translate(product) for product in products]
    moved = _moved(squares, players)
    on_four = moved.count
    on_six = _moved(list(map(bytes.translate, squares, products)), players).count
    between = [
        on_four(0, start, start + players) * _BASE + on_six(0, start, start + players)
        for start in range(0, len(moved), players)
    ]
    return CycleCounts(between, [moved[player::players].count(0) for player in range(players)])


def _moved(permutations: list[bytes], players: int) -> bytes:
    """Zero for each fixed point."""
    images, points = b"".join(permutations), _IDENTITY[:players] * len(permutations)
    return (int.from_bytes(images) ^ int.from_bytes(points)).to_bytes(len(images))
