"""Spots isomorphic designs in a batch without building their graphs.

The players of each are renumbered by values that no renaming changes. Designs that then agree are
isomorphic, whatever the values were. Others may be too, and are left to BLISS.
"""

import hashlib
from collections.abc import Sequence
from itertools import chain
from typing import Any

from puzzlesat.problems.solutions import Design, LargeSet, weeks_of

_FEWEST_DESIGNS = 30  # fewer do not repay importing NumPy
_MOST_PLAYERS, _MOST_BLOCKS = 64, 100  # a block is one word, and the work is cubic in the blocks
_DESIGNS_AT_ONCE = 32  # their arrays stay in the processor's cache


def forms(designs: Sequence[Design], players: int) -> list[bytes] | None:
    """A digest for each of some solutions of one problem. None where that would not pay."""
    if len(designs) < _FEWEST_DESIGNS or isinstance(designs[0], LargeSet):
        return None
    weeks = [weeks_of(design)[0] for design in designs]
    rounds = list(chain.from_iterable(weeks))
    blocks = list(chain.from_iterable(rounds))
    lengths = [set(map(len, parts)) for parts in (weeks, rounds, blocks)]
    is_small = players <= _MOST_PLAYERS and len(blocks) <= _MOST_BLOCKS * len(designs)
    if not is_small or any(len(each) > 1 for each in lengths):
        return None
    np, shape = _numpy(), [each.pop() for each in lengths]
    seats = np.fromiter(chain.from_iterable(blocks), np.intp).reshape(-1, *shape) - 1
    starts, kind = range(0, len(designs), _DESIGNS_AT_ONCE), repr(shape).encode()
    rows = (_renumbered(seats[start : start + _DESIGNS_AT_ONCE], players) for start in starts)
    return [hashlib.sha256(kind + row.tobytes()).digest() for row in chain.from_iterable(rows)]


def _renumbered(seats: Any, players: int) -> Any:
    """From the players of (design, round, block, seat) to sorted blocks as sets of bits."""
    np, (count, rounds, blocks, _) = _numpy(), seats.shape
    flat = seats.reshape(count, rounds * blocks, -1)
    if seats.shape[3] == 2 and 2 * blocks == players:
        of_blocks = _cycle_counts(seats, players)
    elif seats.shape[3] == 3 and 6 * rounds * blocks == players * (players - 1):
        of_blocks = _pasch_counts(flat, players)
    else:
        of_blocks = _walks(flat, rounds, players)
    place = (flat + players * np.arange(count)[:, None, None]).ravel()
    for _ in range(3):  # colour refinement, from blocks to rounds and players and back
        of_rounds = _mixed(_mixed(of_blocks).reshape(count, rounds, -1).sum(2))
        of_blocks = _mixed(of_blocks + of_rounds.repeat(blocks, 1))
        of_players = np.zeros(count * players, np.uint64)
        np.add.at(of_players, place, of_blocks.repeat(flat.shape[2]))
        of_blocks += _mixed(of_players)[place].reshape(flat.shape).sum(2)
    ranks = of_players.reshape(count, players).argsort(1).argsort(1).astype(np.uint64)
    bits = np.sort((1 << ranks).ravel()[place].reshape(seats.shape).sum(3), axis=2)
    return np.take_along_axis(bits, _mixed(bits).sum(2).argsort(1)[:, :, None], axis=1)


def _walks(blocks: Any, rounds: int, players: int) -> Any:
    """For each block, a digest of its walks of three steps, through shared players or rounds."""
    np, (count, length, _) = _numpy(), blocks.shape
    holds = np.zeros((count, length, players), np.float32)
    np.put_along_axis(holds, blocks, 1, axis=2)
    round_of = np.arange(length) * rounds // length
    step = (holds @ holds.transpose(0, 2, 1)) ** 2 + np.float32(3) * (round_of[:, None] == round_of)
    walks = (step @ step @ step).astype(np.uint64)
    return (walks * walks * (walks + step.astype(np.uint64))).sum(2)


def _pasch_counts(blocks: Any, players: int) -> Any:
    """Walks cannot tell the blocks of a Steiner triple system apart."""
    np, count = _numpy(), len(blocks)
    row = players * (players * np.arange(count)[:, None, None] + blocks)
    third = np.tile(np.arange(players), count * players)
    for shift in (1, 2):
        third[row + np.roll(blocks, shift, 2)] = np.roll(blocks, -shift, 2)
    a, b, x = row[..., None], np.roll(row, 1, 2)[..., None], np.arange(players)
    return (third[a + third[b + x]] == third[b + third[a + x]]).sum((2, 3), np.uint64)


def _cycle_counts(seats: Any, players: int) -> Any:
    """Nor the games of a round robin. Each lies on a cycle with every other round."""
    np, (count, rounds, _, _) = _numpy(), seats.shape
    row = players * np.arange(count * rounds).reshape(count, rounds, 1, 1)
    partner = np.empty(count * rounds * players, np.intp)
    partner[row + seats] = seats[..., ::-1]
    other, a, b = row.reshape(count, 1, 1, rounds), seats[..., :1], seats[..., 1:]
    a, b = partner[row + partner[other + a]], partner[other + b]
    on_four, on_six = a == b, partner[other + a] == partner[row + b]
    return (on_four.sum(3) * rounds + on_six.sum(3)).astype(np.uint64).reshape(count, -1)


def _mixed(values: Any) -> Any:
    """Scatters 64-bit words, so that their sums seldom agree."""
    values = values * _numpy().uint64(0x9E3779B97F4A7C15)
    return (values ^ values >> 29) * values


def _numpy() -> Any:
    import numpy

    return numpy
