"""What a design is called, and how its pairs meet."""

from collections import Counter
from itertools import combinations, islice
from math import comb

from puzzlesat.problems.designs import BlockDesign
from puzzlesat.problems.solutions import BlockSystem, LargeSet, Schedule
from puzzlesat.problems.specs import command_words
from puzzlesat.verifier.coverage import times
from puzzlesat.verifier.designs import Inspection
from puzzlesat.verifier.places import counted, listed

_EXAMPLES = 5
_MOST_SETS = 200_000  # are listed to find the strength of a design that nobody named


def description(inspection: Inspection, valid: bool) -> str:
    """Such as "a Kirkman triple system of order 15". Only a valid design earns such a name."""
    order, sizes = len(inspection.players), inspection.sizes
    size = sizes[0] if len(sizes) == 1 else 0
    complete = valid and all(week.met == week.possible for week in inspection.meetings)
    players = counted(order, "player")
    of_size = f"of {sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else f"of {size}"
    if valid and (name := _by_rules(inspection, of_size)):
        return name
    if isinstance(inspection.design, BlockSystem):
        if complete and size == 3:
            return f"a Steiner triple system of order {order}"
        if complete and size:
            return f"a Steiner system S(2,{size},{order})"
        kind = "a linear space" if complete else "a partial design" if valid else "a list"
        return f"{kind} with {counted(len(inspection.groups), 'block')} {of_size} on {players}"
    if isinstance(inspection.design, LargeSet):
        weeks = counted(len(inspection.weeks), "week")
        if not complete or size != 3:
            return f"{weeks} for {players} in groups {of_size}"
        if len(inspection.groups) == comb(order, 3):
            return f"a large set of Kirkman triple systems of order {order} (Sylvester's problem)"
        return f"{weeks} of the {order - 2} in a large set of Kirkman triple systems"
    rounds = len(inspection.weeks[0])
    if complete and inspection.has_byes:
        return f"a round robin of {players} with byes"
    if valid and inspection.has_byes:
        return f"a schedule of {counted(rounds, 'round')} for {players} in pairs, with byes"
    if complete and size == 2:
        byes = sum(str(player).casefold() == "bye" for player in inspection.players)
        name = f"a round robin of {counted(order - byes, 'player')}"
        return f"{name} with byes" if byes else name
    if complete and size == 3:
        return f"a Kirkman triple system of order {order}"
    if complete and size:
        return f"a resolvable Steiner system S(2,{size},{order})"
    text = f"a schedule of {counted(rounds, 'round')} for {players} in groups {of_size}"
    return f"{text} (golfers:{order // size}-{size}-{rounds})" if valid and size > 1 else text


def _by_rules(inspection: Inspection, of_size: str) -> str | None:
    """The name of a valid design whose rule is not just that pairs meet once."""
    rules, blocks = inspection.rules, f"{counted(len(inspection.groups), 'block')} {of_size}"
    t, v, sizes = rules.strength, rules.players, ",".join(map(str, rules.sizes))
    k = f"{{{sizes}}}" if len(rules.sizes) > 1 else sizes
    resolvable = "resolvable " if rules.rounds else ""
    if rules.holes:
        runs = " ".join(f"{hole}^{count}" for hole, count in Counter(rules.holes).items())
        return (
            f"a {k}-frame of type {runs}"
            if rules.is_frame
            else f"a {resolvable}{k}-GDD of type {runs}"
        )
    if rules.least != rules.most and rules.rounds == 0:
        return f"a ({v},{k},{t}) {'covering' if rules.least else 'packing'} with {blocks}"
    if rules.least == 1 and t > 2 and len(rules.sizes) == 1:
        return f"a {resolvable}Steiner system S({t},{k},{v})"
    if rules.least > 1 or t != 2:
        return f"a {resolvable}{t}-({v},{k},{rules.least}) design with {blocks}"
    return None


def _higher_index(inspection: Inspection) -> BlockDesign | None:
    """The problem that a design solves in which all pairs meet equally often, and not once."""
    groups, v, sizes = inspection.groups, len(inspection.players), inspection.sizes
    if inspection.problem or isinstance(inspection.design, LargeSet) or sizes[0] < 2:
        return None
    if inspection.meetings[0].repeated < inspection.meetings[0].possible:
        return None
    found, is_resolvable = None, isinstance(inspection.design, Schedule)
    blocks = [sorted(map(str, group)) for group in groups]
    for t in range(2, max(sizes[0], 3)):
        if t > 2 and sum(comb(len(block), t) for block in blocks) > _MOST_SETS:
            break
        counts = Counter(subset for block in blocks for subset in combinations(block, t))
        if len(counts) != comb(v, t) or len(indices := set(counts.values())) > 1 or sizes[-1] > v:
            break
        found = BlockDesign(v, tuple(sizes), indices.pop(), t, is_resolvable)
    return (
        None if not found or any(Inspection(inspection.design, None, found).violations()) else found
    )


def pair_summary(inspection: Inspection) -> str:
    """How many pairs meet once, more often and never."""
    rules = inspection.rules
    if (problem := _higher_index(inspection)) and any(inspection.violations()):
        shared = f"any {problem.strength} players meet {times(problem.index)}"
        return f"{shared}, so it is valid with --as {command_words(problem)}"
    if rules.strength != 2 or rules.most != 1 or rules.holes:
        bound = "exactly" if rules.least == rules.most else "at least" if rules.least else "at most"
        who = f"any {counted(rules.strength, 'player')}{' of different holes' * bool(rules.holes)}"
        blocks = f"{rules.least} blocks" if rules.least > 1 else "one block"
        return f"checked that {who} share {bound} {blocks}"
    weeks = inspection.meetings
    scope = " in each week" if isinstance(inspection.design, LargeSet) else ""
    repeated = sum(week.repeated for week in weeks)
    unmet = sum(week.possible - week.met for week in weeks)
    if not repeated and not unmet:
        return f"every pair meets exactly once{scope}"
    once = sum(week.met for week in weeks) - repeated
    text = f"pairs that meet once: {once:,}; more than once: {repeated:,}; never: {unmet:,}"
    if scope:
        return f"{text} (added over the weeks)"
    if not unmet:
        return text
    pairs = (f"{a} with {b}" for a, others in weeks[0].strangers() for b in others)
    examples = listed(islice(pairs, _EXAMPLES))
    return f"{text} (such as {examples})" if unmet > _EXAMPLES else f"{text} ({examples})"
