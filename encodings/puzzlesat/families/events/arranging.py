"""The order of the rounds, and of the groups in each. Neither changes who meets whom."""

from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise
from random import Random

from puzzlesat.families.events.venue import Seating, Venue, meetings
from puzzlesat.problems.events import EventRules
from puzzlesat.problems.solutions import Group, Player, Schedule

_TRIALS_A_CHOICE, _MOST_TRIALS = 12, 20_000
_FRESH_STARTS = 6
_MOST_MEETINGS_COMPARED = 10_000  # this runs when time is over, so it has to be quick
_MOST_SEATS_MOVED = 100_000


def in_best_order(venue: Venue, seating: Seating, random: Random) -> Seating:
    """Few sit out twice running, and then few pairs meet twice running. It reverses stretches."""
    rounds = [venue.given[-1] if venue.given else [], *seating]
    out = [venue.absent(tables) if tables else set() for tables in rounds]
    is_small = venue.new_meetings <= _MOST_MEETINGS_COMPARED
    pairs = [set(meetings([tables]) if is_small else ()) for tables in rounds]

    @cache
    def clash(a: int, b: int) -> int:
        return len(out[a] & out[b]) * (venue.new_meetings + 1) + len(pairs[a] & pairs[b])

    def total(order: list[int]) -> int:
        return sum(clash(a, b) for a, b in pairwise(order))

    count = len(seating)
    best = order = list(range(count + 1))
    trials = min(_TRIALS_A_CHOICE * count**2, _MOST_TRIALS) if count > 1 else 0
    for _ in range(min(_FRESH_STARTS, _MOST_TRIALS // trials) if trials else 0):
        if not total(best):
            break
        order = list(order)
        for _ in range(trials):
            i, j = sorted((random.randint(1, count), random.randint(1, count)))
            change = clash(order[i - 1], order[j]) - clash(order[i - 1], order[i])
            if j < count:
                change += clash(order[i], order[j + 1]) - clash(order[j], order[j + 1])
            if change <= 0:
                order[i : j + 1] = order[j : i - 1 : -1]
        best = min(best, order, key=total)
        order = [0, *random.sample(order[1:], count)]
    return [rounds[r] for r in best[1:]]


def with_places_rotated(rules: EventRules, schedule: Schedule, random: Random) -> Schedule:
    """Groups of one size trade numbers, so that nobody keeps coming back to the same one."""
    played = len(rules.given)
    rounds = [list(groups) for groups in schedule.rounds]
    visits: dict[int, Counter[Player]] = defaultdict(Counter)
    choices = []
    for r, groups in enumerate(rounds):
        alike = defaultdict(list)
        for place, group in enumerate(groups):
            if r >= played and place >= len(rules.hosts):
                alike[len(group)].append(place)
        for places in alike.values():
            shuffled = random.sample(places, len(places)) if r else places
            for place, group in zip(places, [groups[at] for at in shuffled], strict=True):
                groups[place] = group
            choices += [(groups, place, places) for place in places if len(places) > 1]
        for place, group in enumerate(groups):
            visits[place].update(group)
    if not choices:
        return schedule

    def change_of(group: Group, old: int, new: int) -> int:
        """A visit is dear where there were many, so that the most of anyone come down first."""
        left, entered = visits[old], visits[new]
        return sum(entered[p] ** 4 - (left[p] - 1) ** 4 for p in group)

    cost, lowest, best, stale = 0, 0, None, 0
    largest = max(rules.event.group_sizes)
    for _ in range(min(_TRIALS_A_CHOICE * 20 * len(choices), _MOST_SEATS_MOVED // largest)):
        groups, one, places = random.choice(choices)
        other, stale = random.choice(places), stale + 1
        if one == other:
            continue
        change = change_of(groups[one], one, other) + change_of(groups[other], other, one)
        if change > 0 and stale < 3 * len(choices):
            continue
        if change > 0 and cost == lowest:  # stuck, so it takes a step uphill
            best = list(map(list, rounds))
        for old, new in ((one, other), (other, one)):
            visits[old].subtract(groups[old])
            visits[new].update(groups[old])
        groups[one], groups[other] = groups[other], groups[one]
        cost, stale = cost + change, 0 if change else stale
        lowest = min(lowest, cost)
    return Schedule(tuple(map(tuple, best if best and cost > lowest else rounds)))
