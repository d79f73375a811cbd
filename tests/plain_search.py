"""The oracles: backtracking and breadth-first search that use no SAT and none of our code."""

from functools import cache
from itertools import combinations, permutations


def jug_successors(jugs, state):
    found = set()
    for i, capacity in enumerate(jugs.capacities):
        if jugs.tap:
            found.add((*state[:i], capacity, *state[i + 1 :]))
        if jugs.tap or jugs.drain:
            found.add((*state[:i], 0, *state[i + 1 :]))
    for i, j in permutations(range(len(state)), 2):
        levels = list(state)
        while levels[i] > 0 and levels[j] < jugs.capacities[j]:
            levels[i] -= 1
            levels[j] += 1
        found.add(tuple(levels))
    return found - {state}


def at_goal(jugs, state):
    if isinstance(jugs.goal, int):
        return jugs.goal in state
    return all(want is None or want == have for want, have in zip(jugs.goal, state, strict=True))


def jug_solutions(jugs):
    found, paths = set(), [(jugs.start,)]
    while paths:
        path = paths.pop()
        if at_goal(jugs, path[-1]):
            found.add(path)
        elif jugs.max_steps is None or len(path) <= jugs.max_steps:
            paths += [(*path, state) for state in jug_successors(jugs, path[-1]) - set(path)]
    return found


def shortest_length(jugs):
    layer, seen, length = {jugs.start}, {jugs.start}, 0
    while layer:
        if any(at_goal(jugs, state) for state in layer):
            return length
        layer = {after for state in layer for after in jug_successors(jugs, state)} - seen
        seen |= layer
        length += 1
    return None


def partitions(players, size):
    if not players:
        yield ()
        return
    for others in combinations(players[1:], size - 1):
        rest = tuple(p for p in players[1:] if p not in others)
        yield from (((players[0], *others), *more) for more in partitions(rest, size))


def packings(options, count):
    """Sorted choices of so many options, whose sets are disjoint."""
    if count == 0:
        yield ()
        return
    for index, (option, used) in enumerate(options):
        rest = [(other, uses) for other, uses in options[index + 1 :] if used.isdisjoint(uses)]
        if len(rest) >= count - 1:
            yield from ((option, *more) for more in packings(rest, count - 1))


def pairs_in(groups):
    return {pair for group in groups for pair in combinations(group, 2)}


@cache
def schedules(groups, size, rounds):
    splits = partitions(tuple(range(1, groups * size + 1)), size)
    return frozenset(packings([(split, pairs_in(split)) for split in splits], rounds))


def exact_covers(items, options):
    """Sorted choices of options whose sets split the items."""
    if not items:
        yield ()
        return
    first = min(items)
    for option, used in options:
        if first in used:
            rest = [(other, uses) for other, uses in options if used.isdisjoint(uses)]
            yield from (tuple(sorted((option, *more))) for more in exact_covers(items - used, rest))


@cache
def steiner_systems(players, size=3, t=2):
    everyone = range(1, players + 1)
    blocks = [(block, set(combinations(block, t))) for block in combinations(everyone, size)]
    return frozenset(exact_covers(set(combinations(everyone, t)), blocks))


@cache
def large_sets_of_nine():
    weeks = [(week, {triple for day in week for triple in day}) for week in schedules(3, 3, 4)]
    return frozenset(exact_covers(set(combinations(range(1, 10), 3)), weeks))


def image(nested, permutation):
    """A design under a renaming, which lists the images of 1, 2, ..."""
    if isinstance(nested, int):
        return permutation[nested - 1]
    return tuple(sorted(image(part, permutation) for part in nested))


def invariant(designs, generators):
    return {design for design in designs if all(image(design, g) == design for g in generators)}


def class_sizes(designs, players):
    """Found by following a transposition and a long cycle, which generate all renamings."""
    generators = [(2, 1, *range(3, players + 1)), (*range(2, players + 1), 1)]
    left, sizes = set(designs), []
    while left:
        orbit = [left.pop()]
        for design in orbit:
            for other in {image(design, g) for g in generators} & left:
                left.remove(other)
                orbit.append(other)
        sizes.append(len(orbit))
    return sorted(sizes)


def multicovers(options, needs, may_repeat):
    """The sorted multisets of options that cover each item exactly as often as it needs."""
    item = next((item for item, times in needs.items() if times), None)
    if item is None:
        yield ()
        return
    usable = [(option, items) for option, items in options if all(needs[i] for i in items)]
    while holder := next((pair for pair in usable if item in pair[1]), None):
        option, items = holder
        left = {i: times - (i in items) for i, times in needs.items()}
        rest = usable if may_repeat else [pair for pair in usable if pair is not holder]
        for others in multicovers(rest, left, may_repeat):
            yield tuple(sorted((option, *others)))
        usable = [pair for pair in usable if pair is not holder]


@cache
def general_designs(players, sizes, t=2, index=1, holes=(), kind="blocks", simple=False):
    """`kind` is blocks, rounds or frame. Holes are runs of consecutive players."""
    everyone = range(1, players + 1)
    hole_of = dict(zip(everyone, [h for h, g in enumerate(holes) for _ in range(g)] or everyone))  # noqa: B905

    def sets(size):
        return [s for s in combinations(everyone, size) if len({hole_of[p] for p in s}) == size]

    blocks, needs = [block for size in sizes for block in sets(size)], dict.fromkeys(sets(t), index)
    if kind == "blocks":
        options = [(block, set(combinations(block, t))) for block in blocks]
        return frozenset(multicovers(options, needs, not simple))
    rounds = []
    for missed in range(len(holes)) if kind == "frame" else [None]:
        seats = {player: int(hole_of[player] != missed) for player in everyone}
        rounds += multicovers([(block, set(block)) for block in blocks], seats, False)
    options = [(r, {s for block in r for s in combinations(block, t)}) for r in rounds]
    return frozenset(
        design
        for design in multicovers(options, needs, True)
        if not simple or len({b for r in design for b in r}) == sum(map(len, design))
    )


@cache
def coverings_or_packings(players, size, t, count, is_covering):
    everyone, found = range(1, players + 1), set()
    for blocks in combinations(combinations(everyone, size), count):
        held = [s for block in blocks for s in combinations(block, t)]
        if len(set(held)) == len(list(combinations(everyone, t)) if is_covering else held):
            found.add(blocks)
    return frozenset(found)
