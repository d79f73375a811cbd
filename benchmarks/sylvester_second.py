"""Finds solutions of Sylvester's problem for 15 players other than Denniston's. This is not SAT.

Such a solution has no symmetry, but its partition of the triples may have one that the days do not
keep. Here that is a permutation of order 3. It fixes one week, and splits the other 420 triples
into 140 orbits. A *base week* is a resolvable triple system that meets 35 of those orbits, and its
*mask* has a bit for each. Four base weeks with disjoint masks develop into the other twelve weeks.

Needs the extra `sylvester`. results/sylvester.md has the method and the measurements.
"""

import argparse
import math
import os
import resource
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import combinations, permutations
from pathlib import Path

import igraph
import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload
from sympy.combinatorics import Permutation, PermutationGroup

import puzzlesat

DENNISTON = Path(__file__).resolve().parent.parent / "results" / "sylvester-z13.txt"
PLAYERS = 15
# A mask takes 18 bytes of three words, and is compared with a tile of 512 others at once.
WORDS, BYTES, TILE = 3, 18, 512
ZERO, ONE = np.uint64(0), np.uint64(1)
# These bound the memory. The search is not exhaustive, so it may drop what does not fit.
BATCH, MOST_NEIGHBOURS = 8192, 20_000

numba.config.SLP_VECTORIZE = 1  # turns the eight ORs of `disjoint_pairs` into vector instructions
compiled = numba.njit(nogil=True)
inlined = numba.njit(nogil=True, inline="always")


# Triple systems and partitions. Players count from 0, a triple is a sorted tuple, and a system is a
# frozenset of triples. A partition is a list of systems, and a solution a resolution of each.


def image(renaming, triples):
    return frozenset(tuple(sorted(renaming[player] for player in triple)) for triple in triples)


def triples_of(rounds):
    """The system of a week of puzzlesat, whose players count from 1."""
    return frozenset(tuple(sorted(int(p) - 1 for p in group)) for day in rounds for group in day)


def players_of(partition):
    return 1 + max(triple[-1] for triple in partition[0])


def incidence_graph(partition):
    """Players, then weeks, then triples, with a colour for each kind."""
    players = players_of(partition)
    triples = [(*triple, players + w) for w, week in enumerate(partition) for triple in week]
    first = players + len(partition)
    edges = [(first + i, end) for i, ends in enumerate(triples) for end in ends]
    return igraph.Graph(edges), [0] * players + [1] * len(partition) + [2] * len(triples)


def automorphisms(partition):
    """Every renaming of the players that maps the weeks' systems to each other."""
    graph, colours = incidence_graph(partition)
    players = players_of(partition)
    generators = [Permutation(g[:players]) for g in graph.automorphism_group(color=colours)]
    return sorted(PermutationGroup(Permutation(players - 1), *generators).generate(af=True))


def canonical(partition):
    """A renamed copy, which is the same for isomorphic partitions."""
    graph, colours = incidence_graph(partition)
    graph.vs["old"] = range(graph.vcount())
    order = graph.permute_vertices(graph.canonical_permutation(color=colours)).vs["old"]
    players = [old for old in order if colours[old] == 0]
    renaming = {old: new for new, old in enumerate(players)}
    return frozenset(image(renaming, week) for week in partition)


def resolutions(system):
    """Every way to arrange the triples into days, by `enumerate --given`."""
    blocks = puzzlesat.BlockSystem(tuple(tuple(p + 1 for p in triple) for triple in sorted(system)))
    search = puzzlesat.enumerate(puzzlesat.Kirkman(players_of([system])), given=blocks, jobs=1)
    found = sorted(tuple(sorted(week.rounds)) for week in search)
    assert search.complete
    return found


@dataclass(frozen=True)
class Census:
    """What one partition gives: the solutions with these very triples, and their classes."""

    group_order: int
    resolutions: list[int]
    classes: int


def census(partition):
    """Solutions on one partition are isomorphic only by its group, so Burnside's lemma counts."""
    group = automorphisms(partition)
    days = {
        week: [{triples_of([day]) for day in rounds} for rounds in resolutions(week)]
        for week in partition
    }

    def fixed_solutions(renaming):
        # One week decides the others of its cycle, and must come back with the same days.
        count, left = 1, set(partition)
        while left:
            week, power = left.pop(), renaming
            while image(power, week) != week:
                left.remove(image(power, week))
                power = [renaming[player] for player in power]
            count *= sum({image(power, day) for day in one} == one for one in days[week])
        return count

    classes = sum(map(fixed_solutions, group)) // len(group)
    return Census(len(group), [len(days[week]) for week in partition], classes)


def resolvable_systems():
    """The systems of the Kirkman weeks, by their numbers of Pasch configurations."""
    classification = puzzlesat.classify(puzzlesat.Kirkman(PLAYERS), jobs=1)
    assert classification.complete
    return {found.pasch: triples_of(found.solution.rounds) for found in classification.classes}


@dataclass(frozen=True)
class Action:
    """A permutation of order 3, the week that it fixes, and the orbits of the other triples."""

    permutation: list[int]
    fixed_week: frozenset
    orbits: list[list[tuple]]

    @classmethod
    def fixing(cls, system):
        """The first permutation whose five cycles are triples of the system, and that keeps it."""
        # Canonical, so that a seed's result does not depend on which copy `classify` gives.
        [week] = canonical([system])
        permutation = next(
            g
            for g in automorphisms([week])
            if all(g[g[g[p]]] == p and tuple(sorted((p, g[p], g[g[p]]))) in week for p in g)
        )
        orbits = set()
        for triple in set(combinations(range(PLAYERS), 3)) - week:
            second = image(permutation, [triple])
            orbits.add(frozenset({triple} | second | image(permutation, second)))
        return cls(permutation, week, sorted(map(sorted, orbits)))

    def orbit_numbers(self):
        """Indexed by three players in any order; -1 for a triple of the fixed week."""
        numbers = np.full((PLAYERS,) * 3, -1)
        for number, orbit in enumerate(self.orbits):
            for triple in orbit:
                for players in permutations(triple):
                    numbers[players] = number
        return numbers

    def normaliser(self):
        """A renaming for each way to permute the orbits, and that way. The identity is first."""
        numbers, orbits, found = self.orbit_numbers(), set(map(frozenset, self.orbits)), {}
        for g in automorphisms([self.fixed_week]):
            if all(image(g, orbit) in orbits for orbit in orbits):
                found.setdefault(
                    tuple(numbers[g[a], g[b], g[c]] for (a, b, c), *_ in self.orbits), g
                )
        return np.array(list(found.values())), np.array(list(found))

    def develop(self, base_weeks):
        weeks = [self.fixed_week]
        for week in base_weeks:
            second = image(self.permutation, week)
            weeks += [week, second, image(self.permutation, second)]
        return weeks


# Listing the base weeks. Each resolvable system holds a Fano plane. The other triples through a
# point of the plane pair off the eight players outside it, so they are a one-factor of K8.


def one_factors(points):
    if not points:
        return [()]
    first, *others = points
    return [
        ((first, partner), *rest)
        for partner in others
        for rest in one_factors([point for point in others if point != partner])
    ]


FANO = np.array([sorted((i + step) % 7 for step in (0, 1, 3)) for i in range(7)])
FACTORS = np.array(one_factors(range(8)))


def labelled_planes():
    """For each of the 30 planes on seven points, the 168 maps of FANO onto it."""
    planes, lines = {}, FANO.tolist()
    for renaming in permutations(range(7)):
        planes.setdefault(image(renaming, lines), []).append(renaming)
    return planes


def factor_numbers(factors):
    """The places in FACTORS of one-factors whose edges, and their ends, come in any order."""

    def code(edges):
        return (1 << (7 * edges.min(axis=-1) + edges.max(axis=-1))).sum(axis=-1)

    order = np.argsort(code(FACTORS))
    return order[np.searchsorted(code(FACTORS)[order], code(factors))]


def renamed_factors():
    """A row for each permutation of eight points, with the image of each one-factor."""
    rows = np.arange(len(FACTORS), dtype=np.uint8)[None]
    for last in range(1, 8):  # swaps with the last point lead to the cosets of its stabiliser
        swaps = [Permutation(7)(point, last).array_form for point in range(last)]
        moves = factor_numbers(np.array(swaps)[:, FACTORS]).astype(np.uint8)
        rows = np.concatenate([rows, *moves[:, rows]])
    return rows


def extensions(systems):
    """Every copy of the systems that holds FANO, as a row of seven one-factors. Sorted."""
    planes, shape = labelled_planes(), (len(FACTORS),) * 7
    renamed = renamed_factors()
    copies = {}  # each orbit under renaming the eight, by its least row
    for system in systems:
        for points in combinations(range(PLAYERS), 7):
            lines = system.intersection(combinations(points, 3))
            if len(lines) < len(FANO):
                continue
            outside = [player for player in range(PLAYERS) if player not in points]
            crossing = system - lines
            factors = np.array(
                [
                    [
                        [outside.index(q) for q in triple if q != p]
                        for triple in crossing
                        if p in triple
                    ]
                    for p in points
                ]
            )
            maps = np.array(planes[image({p: i for i, p in enumerate(points)}, lines)])
            rows = renamed[:, factor_numbers(factors)]
            _, distinct = np.unique(np.ravel_multi_index(rows.T, shape), return_index=True)
            rows = rows[distinct]
            for onto in maps:
                codes = np.ravel_multi_index(rows[:, onto].T, shape)
                copies[codes.min()] = codes
    return np.column_stack(np.unravel_index(np.sort(np.concatenate([*copies.values()])), shape))


def prefix_tree(rows):
    """Sorted rows as a tree in preorder: each node's depth, its factor, and its subtree's end."""
    is_new = np.ones(rows.shape, bool)
    is_new[1:] = np.logical_or.accumulate(rows[1:] != rows[:-1], axis=1)
    depths = np.nonzero(is_new)[1]
    ends = np.empty_like(depths)
    for depth in range(rows.shape[1]):
        nodes = np.flatnonzero(depths <= depth)
        is_level = depths[nodes] == depth
        ends[nodes[is_level]] = np.append(nodes[1:], len(depths))[is_level]
    return depths.astype(np.uint8), rows[is_new].astype(np.uint8), ends.astype(np.uint32)


def placements(action):
    """The planes that a base week can hold, one of each orbit of the normaliser.

    Each is a list of all players: the images of FANO's points, then the eight outside.
    """
    numbers, (renamings, _) = action.orbit_numbers(), action.normaliser()
    maps = np.array([onto[0] for onto in labelled_planes().values()])
    found, seen = [], set()
    for points in combinations(range(PLAYERS), 7):
        outside = [player for player in range(PLAYERS) if player not in points]
        planes = np.array(points)[maps]
        for plane, orbits in zip(planes, numbers[tuple(planes[:, FANO].T)].T.tolist(), strict=True):
            lines = plane[FANO]
            if (
                len(set(orbits) - {-1}) == len(FANO)
                and frozenset(map(tuple, np.sort(lines).tolist())) not in seen
            ):
                found.append([*plane, *outside])
                for g in renamings.tolist():
                    seen.update(action.develop([image(g, lines.tolist())])[1:])
    return np.array(found)


@inlined
def holds(mask, orbit):
    return mask[orbit >> 6] >> np.uint64(orbit & 63) & ONE != ZERO


@inlined
def add(mask, orbit):
    mask[orbit >> 6] |= ONE << np.uint64(orbit & 63)


@inlined
def overlap(one, other):
    return (one[0] & other[0] | one[1] & other[1] | one[2] & other[2]) != ZERO


@compiled
def masks_through(placement, orbit_numbers, tree):
    """The masks of the base weeks that hold this plane, and the leaf of the tree for each."""
    depths, factors, ends = tree
    used = np.zeros((8, WORDS), np.uint64)  # at each depth of the walk
    for a, b, c in FANO:
        add(used[0], orbit_numbers[placement[a], placement[b], placement[c]])
    stars = np.zeros((7, len(FACTORS), WORDS), np.uint64)
    for point in range(7):
        for factor in range(len(FACTORS)):
            star = stars[point, factor]
            for a, b in FACTORS[factor]:
                orbit = orbit_numbers[placement[point], placement[7 + a], placement[7 + b]]
                if orbit < 0 or holds(star, orbit):
                    star.fill(~ZERO)  # overlaps the plane, so it is never taken
                    break
                add(star, orbit)

    masks, leaves = np.empty((len(depths), WORDS), np.uint64), np.empty(len(depths), np.int32)
    node = count = 0
    while node < len(depths):
        depth, factor = depths[node], factors[node]
        if overlap(used[depth], stars[depth, factor]):
            node = np.int64(ends[node])
            continue
        for word in range(WORDS):
            used[depth + 1, word] = used[depth, word] | stars[depth, factor, word]
        if depth == 6:
            for word in range(WORDS):
                masks[count, word] = used[7, word]
            leaves[count] = node
            count += 1
        node += 1
    return masks[:count].copy(), leaves[:count].copy()


def system_at(placement, tree, leaf):
    depths, factors, _ = tree
    triples = FANO.tolist()
    for point in range(7):
        ancestor = np.flatnonzero(depths[: leaf + 1] == point)[-1]
        triples += [(point, 7 + a, 7 + b) for a, b in FACTORS[factors[ancestor]]]
    return image(placement.tolist(), triples)


def mask_of(orbits):
    bits = sum(1 << int(orbit) for orbit in orbits)
    return np.array([bits >> 64 * word & 2**64 - 1 for word in range(WORDS)], np.uint64)


def byte_tables(moves):
    """For each permutation of the orbits and byte of a mask, the image of each of its values."""
    tables = np.zeros((len(moves), BYTES, 256, WORDS), np.uint64)
    for (which, orbit), target in np.ndenumerate(moves):
        tables[which, orbit // 8, np.arange(256) >> orbit % 8 & 1 == 1] |= mask_of([target])
    return tables


@compiled
def images(masks, tables, numbers):
    """Number k * len(masks) + i stands for the image of mask i under permutation k."""
    found = np.empty((len(numbers), WORDS), np.uint64)
    for n in range(len(numbers)):  # a loop of its own, so that the reads from memory overlap
        i = np.uint32(numbers[n]) % np.uint32(len(masks))
        found[n, 0], found[n, 1], found[n, 2] = masks[i, 0], masks[i, 1], masks[i, 2]
    values = found.view(np.uint8)  # the low byte first, as on x86 and ARM
    for n in range(len(numbers)):
        k = np.uint32(numbers[n]) // np.uint32(len(masks))
        x = y = z = ZERO
        for byte in range(BYTES):
            part = tables[k, byte, values[n, byte]]
            x, y, z = x ^ part[0], y ^ part[1], z ^ part[2]
        found[n, 0], found[n, 1], found[n, 2] = x, y, z
    return found


class BaseWeeks:
    """The masks through some planes, and, numbered as by `images`, those through their images.

    A system with several planes is listed under each, which only costs a little time.
    """

    def __init__(self, action, tree, planes, each=map):
        self.tree, self.planes = tree, planes
        self.renamings, moves = action.normaliser()
        self.tables, self.inverse_tables = byte_tables(moves), byte_tables(np.argsort(moves))
        self.through = partial(masks_through, orbit_numbers=action.orbit_numbers(), tree=tree)
        lists = [masks for masks, _ in each(self.through, planes)]
        self.masks = np.concatenate(lists)
        self.starts = np.cumsum([0, *map(len, lists)])
        self.shared = np.array([common_orbits(masks) for masks in lists])

    def masks_at(self, numbers):
        return images(self.masks, self.tables, np.asarray(numbers, np.uint32))

    def system(self, number):
        """A mask does not say which triple of each orbit is meant, so list its plane again."""
        k, i = divmod(number, len(self.masks))
        plane = np.searchsorted(self.starts, i, side="right") - 1
        _, leaves = self.through(self.planes[plane])
        placement = self.renamings[k][self.planes[plane]]
        return system_at(placement, self.tree, leaves[i - self.starts[plane]])

    def batches(self, seed):
        """The numbers of all listed masks, a plane at a time in random order."""
        for plane in np.random.default_rng(seed).permutation(len(self.planes)):
            start, end = self.starts[plane : plane + 2]
            parts = math.ceil((end - start) / BATCH)
            for part in range(parts):
                yield range(start + part, end, parts)


# Finding four disjoint masks.


def lowest_bit(word):
    return (int(word) & -int(word)).bit_length() - 1


@overload(lowest_bit)
def lowest_bit_in_one_instruction(word):
    return lambda word: np.int64(trailing_zeros(word))


@inlined
def list_orbits(mask, relevant, orbits):
    """Write the mask's relevant orbits to the start of `orbits`, and return their number."""
    count = 0
    for word in range(WORDS):
        bits = mask[word] & relevant[word]
        while bits:
            orbits[np.uint64(count)] = 64 * word + lowest_bit(bits)
            count += 1
            bits &= bits - ONE
    return count


@compiled
def common_orbits(masks):
    common = np.full(WORDS, ~ZERO)
    for i in range(len(masks)):
        for word in range(WORDS):
            common[word] &= masks[i, word]
    return common


@compiled
def avoiding(masks, mask):
    """The masks that are disjoint from this one, and their places."""
    places, count = np.empty(len(masks), np.uint32), 0
    for i in range(len(masks)):
        places[np.uint64(count)] = i  # without a branch, which could not be predicted
        count += not overlap(masks[i], mask)
    return gathered(masks, places[:count]), places[:count]


@compiled
def gathered(masks, places):
    chosen = np.empty((len(places), WORDS), np.uint64)
    for i in range(len(places)):
        for word in range(WORDS):
            chosen[i, word] = masks[places[i], word]
    return chosen


@compiled
def split(masks, orbit):
    """The masks that hold the orbit, and the others."""
    holding, lacking = np.empty(len(masks), np.uint32), np.empty(len(masks), np.uint32)
    count = 0
    for i in range(len(masks)):
        holding[np.uint64(count)] = lacking[np.uint64(i - count)] = i
        count += holds(masks[i], orbit)
    return gathered(masks, holding[:count]), gathered(masks, lacking[: len(masks) - count])


@compiled
def columns_of(masks):
    """For each tile and orbit, a bit for each mask that holds it. The padding holds every orbit."""
    tiles = (len(masks) + TILE - 1) // TILE
    words = np.full(tiles * WORDS * TILE, ~ZERO)
    columns = words.reshape(tiles, 64 * WORDS, TILE // 64)
    for i in range(len(masks)):
        for word in range(WORDS):
            columns[i // TILE, 64 * word + i % 64, i % TILE // 64] = masks[i, word]
    # Transpose each square of 64 by 64 bits, by swapping ever smaller corners.
    width, low = 32, np.uint64(2**32 - 1)
    while width:
        shift, step = np.uint64(width), width * TILE // 64
        for start in range(0, len(words), 2 * step):
            for i in range(start, start + step):
                upper, lower = np.uint64(i), np.uint64(i + step)
                change = (words[upper] >> shift ^ words[lower]) & low
                words[upper] ^= change << shift
                words[lower] ^= change
        width //= 2
        low ^= low << np.uint64(width)
    return columns


@compiled
def disjoint_pairs(these, those, relevant):
    """Every (i, j) for which these[i] and those[j] share none of the relevant orbits."""
    columns, pairs = columns_of(these), []
    orbits, clashes = np.empty(64 * WORDS, np.uint8), np.empty(TILE // 64, np.uint64)
    for j in range(len(those)):
        count = list_orbits(those[j], relevant, orbits)
        for tile in range(len(columns)):
            # Eight names and not an array, so that they stay in registers.
            a = b = c = d = e = f = g = h = ZERO
            for k in range(count):
                column = columns[tile, orbits[k]]
                a, b, c, d = a | column[0], b | column[1], c | column[2], d | column[3]
                e, f, g, h = e | column[4], f | column[5], g | column[6], h | column[7]
            clashes[0], clashes[1], clashes[2], clashes[3] = a, b, c, d
            clashes[4], clashes[5], clashes[6], clashes[7] = e, f, g, h
            if ~(a & b & c & d & e & f & g & h):
                for word in range(len(clashes)):
                    bits = ~clashes[word]
                    while bits:
                        i = TILE * tile + 64 * word + lowest_bit(bits)
                        if i < len(these):
                            pairs.append((i, j))
                        bits &= bits - ONE
    return pairs


@compiled
def neighbours_of(batch, masks, starts, shared, inverse_tables):
    """For each mask of the batch, a row with the numbers of those disjoint from it, and its length.

    Moving the batch backwards is cheaper than moving all masks forwards. The masks of a plane
    share its seven orbits, so only the few on each side that avoid the other plane are compared.
    """
    neighbours = np.empty((len(batch), MOST_NEIGHBOURS), np.uint32)
    counts = np.zeros(len(batch), np.int64)
    for k in range(len(inverse_tables)):
        moved = images(batch, inverse_tables[k : k + 1], np.arange(len(batch)).astype(np.uint32))
        common = common_orbits(moved)
        for plane in avoiding(shared, common)[1]:
            ours, our_places = avoiding(moved, shared[plane])
            theirs, their_places = avoiding(masks[starts[plane] : starts[plane + 1]], common)
            for i, j in disjoint_pairs(ours, theirs, ~shared[plane]):
                row = our_places[i]
                if counts[row] < MOST_NEIGHBOURS:
                    neighbours[row, counts[row]] = k * len(masks) + starts[plane] + their_places[j]
                    counts[row] += 1
    return neighbours, counts


@compiled
def rarest_first(masks, wanted):
    frequency, orbits = np.zeros(64 * WORDS, np.int64), np.empty(64 * WORDS, np.uint8)
    for i in range(0, len(masks), 16):  # a sample will do, as the order only affects the speed
        for k in range(list_orbits(masks[i], wanted, orbits)):
            frequency[orbits[k]] += 1
    count = list_orbits(wanted, wanted, orbits)
    return [key % 256 for key in sorted([256 * frequency[o] + o for o in orbits[:count]])]


@compiled
def place_of(masks, x, y, z):
    for i in range(len(masks)):
        if masks[i, 0] == x and masks[i, 1] == y and masks[i, 2] == z:
            return i
    return -1


@compiled
def covers_by_three(masks, wanted):
    """The places of every three masks that partition `wanted`, and the disjoint pairs tried.

    All masks lie within `wanted`. As in any exact cover, one of the three holds the first orbit,
    and another the first orbit that this one lacks. The third is then known, and is looked up.
    """
    order, covers, tried = rarest_first(masks, wanted), [], 0
    waiting, others = split(masks, order[0])
    for orbit in order[1:]:
        if not len(waiting):
            break
        waiting, firsts = split(waiting, orbit)
        seconds, others = split(others, orbit)
        for i, j in disjoint_pairs(seconds, firsts, wanted):
            tried += 1
            a, b = firsts[j], seconds[i]
            x, y, z = wanted[0] ^ a[0] ^ b[0], wanted[1] ^ a[1] ^ b[1], wanted[2] ^ a[2] ^ b[2]
            if place_of(others, x, y, z) >= 0:
                first, second = place_of(masks, a[0], a[1], a[2]), place_of(masks, b[0], b[1], b[2])
                covers.append((first, second, place_of(masks, x, y, z)))
    return covers, tried


def exact_covers(weeks, everything, stop, batch):
    """The fours of masks with one in the batch that partition `everything`.

    Also the work done: how many masks, disjoint pairs and disjoint triples were tried.
    """
    firsts = weeks.masks[batch]
    neighbours, counts = neighbours_of(
        firsts, weeks.masks, weeks.starts, weeks.shared, weeks.inverse_tables
    )
    found, work = [], np.zeros(3, int)
    for number, first, row, count in zip(batch, firsts, neighbours, counts, strict=True):
        if stop.is_set():
            break
        covers, tried = covers_by_three(weeks.masks_at(row[:count]), everything ^ first)
        found += [[number, *row[list(cover)].tolist()] for cover in covers]
        work += 1, count, tried
    return found, work


# From a partition to a checked file.


def solution_on(partition):
    """The first resolution of each week, once puzzlesat has verified it and found it new."""
    solution = puzzlesat.LargeSet(tuple(resolutions(week)[0] for week in partition))
    report = puzzlesat.verify(solution, puzzlesat.Sylvester(PLAYERS), compare=DENNISTON)
    if not report.valid or report.isomorphic is not False:
        raise RuntimeError(f"the search gave no new solution: {report}")
    return solution


def as_text(solution):
    weeks = []
    for number, week in enumerate(solution.weeks, 1):
        days = (" | ".join(" ".join(f"{p:2}" for p in group) for group in day) for day in week)
        rows = (f"  Day {day}: {groups}\n" for day, groups in enumerate(days, 1))
        weeks.append(f"Week {number}\n{''.join(rows)}")
    return "\n".join(weeks)


def write_whole(path, text):
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        unfinished.write_text(text)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


class Meter:
    """Shows progress, with what the run has cost so far."""

    def __init__(self):
        self.start = time.monotonic()

    def seconds(self):
        return time.monotonic() - self.start

    def cost(self):
        usage = resource.getrusage(resource.RUSAGE_SELF)
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        cpu = sum(os.times()[:4])  # with puzzlesat's workers
        return f"{self.seconds():.0f} s on the clock, {cpu:.0f} s of CPU, {peak / 1e9:.1f} GB"

    def show(self, text):
        print(f"[{self.cost()}] {text}", file=sys.stderr, flush=True)


def new_partitions(action, weeks, batches, each, stop, meter):
    """Partitions, no two isomorphic, each with the number of masks tried by then."""
    search = partial(exact_covers, weeks, mask_of(range(len(action.orbits))), stop)
    work, hits, seen = np.zeros(3, int), 0, set()
    # In the order of the batches, so that the result depends on the seed and not on the threads.
    for covers, done in each(search, batches):
        work += done
        hits += len(covers)
        tried, pairs, triples = work.tolist()
        meter.show(
            f"tried {tried:,} masks: {pairs:,} disjoint pairs, {triples:,} triples, {hits} covers"
        )
        for cover in covers:
            partition = action.develop(map(weeks.system, cover))
            if (form := canonical(partition)) not in seen:
                seen.add(form)
                yield partition, tried
        if stop.is_set():
            return


def run(options, pool, stop):
    """The number of solutions written."""
    meter = Meter()
    systems = resolvable_systems()
    action = Action.fixing(systems[33])
    meter.show(f"resolvable systems with {sorted(systems)} Pasch configurations")
    tree = prefix_tree(extensions(systems.values()))
    weeks = BaseWeeks(action, tree, placements(action), pool.map)
    meter.show(
        f"listed {len(weeks.masks):,} masks through {len(weeks.planes):,} planes, "
        f"each with {len(weeks.renamings)} images"
    )

    found = 0
    batches = weeks.batches(options.seed)
    for partition, tried in new_partitions(action, weeks, batches, pool.map, stop, meter):
        found += 1
        text = as_text(solution_on(partition))
        path = options.output / f"seed-{options.seed}-{found}.txt"
        command = (
            f"python benchmarks/sylvester_second.py --seed {options.seed} --partitions {found}"
        )
        write_whole(path, f"# {command}\n# Found after {tried:,} masks: {meter.cost()}.\n{text}")
        counted = census(partition)
        print(
            f"{path}: verified, and not Denniston's. Its triples have a group of order "
            f"{counted.group_order}, and its weeks {counted.resolutions} resolutions, "
            f"which give {counted.classes:,} solutions, no two isomorphic.",
            flush=True,
        )
        if found == options.partitions:
            break
    meter.show(f"found {found} of {options.partitions} partitions")
    return found


def at_least(least):
    def number(text):
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return number


def main(words=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    option = parser.add_argument
    option("--seed", type=at_least(0), default=1, help="decides the order of the search (1)")
    option("--partitions", type=at_least(1), default=1, help="how many to find (1)")
    option("--minutes", type=at_least(1), default=90, help="when to give up, with exit code 3 (90)")
    option("--jobs", type=at_least(1), default=2, help="threads, which take 0.7 GB each (2)")
    option("--output", type=Path, default=Path(), help="the folder for seed-S-N.txt (this one)")
    options = parser.parse_args(words)
    if not (options.output.is_dir() and os.access(options.output, os.W_OK)):
        parser.error(f"{options.output} is no folder that can be written to")

    pool, stop = ThreadPoolExecutor(options.jobs), threading.Event()
    timer = threading.Timer(min(60 * options.minutes, threading.TIMEOUT_MAX), stop.set)
    timer.start()
    try:
        return 0 if run(options, pool, stop) == options.partitions else 3
    except KeyboardInterrupt:
        return 130
    finally:
        timer.cancel()
        stop.set()
        pool.shutdown(cancel_futures=True)


if __name__ == "__main__":
    sys.exit(main())
