"""Certificates of jug puzzles: the number of plans, or that no plan is shorter."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise, permutations
from math import gcd, inf

from puzzlesat.checker.clauses import Clauses, refuted
from puzzlesat.checker.folder import Json, parsed, require
from puzzlesat.checker.graph import Session, Step, cube_of
from puzzlesat.problems.jugs import Jugs, State


def successors(jugs: Jugs, state: State) -> set[State]:
    changes = []
    for i, j in permutations(range(len(state)), 2):
        amount = min(state[i], jugs.capacities[j] - state[j])
        changes.append({i: state[i] - amount, j: state[j] + amount})
    changes += [{i: 0} for i in range(len(state)) if jugs.tap or jugs.drain]
    changes += [{i: full} for i, full in enumerate(jugs.capacities) if jugs.tap]
    return {tuple([c.get(i, level) for i, level in enumerate(state)]) for c in changes} - {state}


def goals(jugs: Jugs) -> list[dict[int, int]]:
    """Each way to meet the goal, as the levels of some jugs."""
    if isinstance(jugs.goal, int):
        return [{i: jugs.goal} for i, full in enumerate(jugs.capacities) if jugs.goal <= full]
    require(jugs.goal, "the puzzle has no goal")
    return [{i: level for i, level in enumerate(jugs.goal or ()) if level is not None}]


def is_goal(jugs: Jugs, state: State) -> bool:
    return any(all(state[i] == level for i, level in goal.items()) for goal in goals(jugs))


def breaks_an_invariant(jugs: Jugs) -> bool:
    """Levels keep a divisor, water needs a tap or a drain, and a move empties or fills a jug."""
    unit, water, full = gcd(*jugs.capacities, *jugs.start), sum(jugs.start), jugs.capacities
    return not is_goal(jugs, jugs.start) and all(
        any(level % unit for level in goal.values())
        or (not jugs.tap and sum(goal.values()) > water)
        or (not (jugs.tap or jugs.drain) and sum((dict(enumerate(full)) | goal).values()) < water)
        or all(0 < goal.get(i, 0) < capacity for i, capacity in enumerate(full))
        for goal in goals(jugs)
    )


def layers(jugs: Jugs, most: float, only_shortest: bool) -> Iterator[dict[State, set[State]]]:
    """The states at each distance from the start, with the moves that a plan can make there."""
    layer, seen = {jugs.start}, {jugs.start}
    while layer:
        ends = {state for state in layer if is_goal(jugs, state)}
        stops = layer if most == 0 or (ends and only_shortest) else ends
        yield (moves := {s: set() if s in stops else successors(jugs, s) for s in layer})
        layer, most = set().union(*moves.values()) - seen, most - 1
        seen |= layer


def count_plans(session: Session, certificate: Json, jugs: Jugs) -> int:
    require(
        not {"classes", "group", "given", "multiplier"} & {*certificate}, "a key is not for jugs"
    )
    most = inf if jugs.max_steps is None else jugs.max_steps
    if "solution" in certificate:
        plan = [tuple(state) for state in certificate["solution"]["states"]]
        is_legal = plan[0] == jugs.start and all(
            b in successors(jugs, a) for a, b in pairwise(plan)
        )
        require(is_legal and is_goal(jugs, plan[-1]) and len(plan) <= most + 1, "the plan fails")
        most = len(plan) - 2
    if most < 0 or breaks_an_invariant(jugs):
        return 0
    if "distances.jsonl" not in certificate["files"]:
        require(most < inf, "there are no distances")
        values = session.values("graph.jsonl", lambda _: partial(_check_cube, jugs, int(most)))
        return int(values["plans"])
    moves, lines = dict[State, set[State]](), session.folder.lines("distances.jsonl")
    for distance, layer in enumerate(layers(jugs, most, certificate.get("shortest", False))):
        listed = sorted(map(tuple, parsed(next(lines, b"[]"))))
        require(listed == sorted(layer), f"other states are at the distance {distance}")
        moves |= layer
    require(next(lines, None) is None, "distances.jsonl lists too much")
    return _paths(jugs, moves, distance if certificate.get("shortest") else most)


def _paths(jugs: Jugs, moves: dict[State, set[State]], most: float) -> int:
    """From the start to a goal, without a state twice."""
    sources = defaultdict(list)
    for state, following in moves.items():
        for target in following:
            sources[target].append(state)
    to_goal = {state: 0 for state in moves if is_goal(jugs, state)}
    for state in (queue := list(to_goal)):
        queue += (new := [source for source in sources[state] if source not in to_goal])
        to_goal |= dict.fromkeys(new, to_goal[state] + 1)
    total, path, stack = 0, dict[State, None](), [(jugs.start, 0)]
    while stack:
        state, made = stack.pop()
        while len(path) > made:
            path.popitem()
        if state in to_goal and state not in path and made + to_goal[state] <= most:
            total, path[state] = total + (to_goal[state] == 0), None
            stack += [(following, made + 1) for following in moves[state]]
    return total


def _check_cube(jugs: Jugs, most: int, line: Json, proof: bytes) -> Step:
    clauses = plan_formula(jugs, most)
    cube = cube_of(line, clauses.variables)
    return Step("plans", cube=cube, dimacs=refuted([*clauses, *([x] for x in cube)], proof))


def plan_formula(jugs: Jugs, most: int) -> Clauses:
    """Every plan of at most so many moves gives a model. Levels are binary, lowest bit first."""
    clauses, width, count = Clauses(), max(jugs.capacities).bit_length(), len(jugs.capacities)
    never = clauses.any_of([])

    def spelt(bits: list[int], number: int) -> list[int]:
        return [bit if number >> place & 1 else -bit for place, bit in enumerate(bits)]

    def all_of(*literals: int) -> int:
        return -clauses.any_of([-x for x in literals])

    def plus(bits: list[int], amount: list[int], condition: int) -> list[int]:
        total, carry = [], never
        for x, y in zip(bits, [all_of(bit, condition) for bit in amount], strict=True):
            total.append(clauses.gate(lambda *inputs: sum(inputs) % 2, x, y, carry))
            carry = clauses.gate(lambda *inputs: sum(inputs) // 2, x, y, carry)
        return [*total, carry]

    def at_goal(levels: list[list[int]]) -> list[int]:
        return [all_of(*(x for i in g for x in spelt(levels[i], g[i]))) for g in goals(jugs)]

    levels = [clauses.fresh(width) for _ in range(count)]
    clauses.extend([x] for i in range(count) for x in spelt(levels[i], jugs.start[i]))
    reached = clauses.any_of(at_goal(levels))
    for _ in range(most):
        sources, targets, amount = clauses.fresh(count), clauses.fresh(count), clauses.fresh(width)
        clauses.between(int(not jugs.tap), sources, 1)
        clauses.between(int(not (jugs.tap or jugs.drain)), targets, 1)
        after, ends = [clauses.fresh(width) for _ in range(count)], [reached]
        for i, full in enumerate(jugs.capacities):
            sides = plus(after[i], amount, sources[i]), plus(levels[i], amount, targets[i])
            clauses.extend(c for x, y in zip(*sides, strict=True) for c in ([x, -y], [-x, y]))
            brim = spelt(after[i], full)
            for place in (p for p in range(width) if brim[p] < 0):  # no level is above the brim
                clauses.append([brim[place], *(-x for x in brim[place:] if x > 0)])
            ends += [all_of(sources[i], *spelt(after[i], 0)), all_of(targets[i], *brim)]
        clauses.append(ends)
        levels, reached = after, clauses.any_of([reached, *at_goal(after)])
    clauses.append([reached])
    return clauses
