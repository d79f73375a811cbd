"""A schedule with no repeat for a few more players, made over for this event.

Its places go to the players and to some who are missing. Those who must not meet, or have met, get
places that never meet; so do the missing, so that no group loses two.
"""

from itertools import combinations
from random import Random

from puzzlesat.families.events.venue import Seating, Venue, meetings

_BROKEN_RULE = 3  # in repeats
_NOISE = 0.1


def fitted(venue: Venue, model: Seating, effort: float, random: Random) -> Seating:
    """Rough rounds, by swapping two players' places while that removes conflicts."""
    count = sum(map(len, model[0]))
    meet = [[0] * count for _ in range(count)]
    for (x, y), times in meetings(model).items():
        meet[x][y] = meet[y][x] = times
    avoids: list[dict[int, int]] = [{} for _ in range(count)]
    parted = [*venue.barred, *combinations(range(venue.players, count), 2)]
    for (a, b), weight in (
        dict.fromkeys(venue.closed, 1) | dict.fromkeys(parted, _BROKEN_RULE)
    ).items():
        avoids[a][b] = avoids[b][a] = weight
    place = random.sample(range(count), count)

    def trouble(player: int) -> int:
        row = meet[place[player]]
        return sum(weight * row[place[other]] for other, weight in avoids[player].items())

    def trouble_if_swapped(a: int, b: int) -> int:
        place[a], place[b] = place[b], place[a]
        cost = trouble(a) + trouble(b)
        place[a], place[b] = place[b], place[a]
        return cost

    lowest, best = None, place
    step_effort = 3 * count + sum(map(len, avoids)) // 4 + count * max(map(len, avoids)) // 10
    for _ in range(int(effort / step_effort) + 1):
        troubles = list(map(trouble, range(count)))
        if lowest is None or sum(troubles) < lowest:
            lowest, best = sum(troubles), list(place)
        if not lowest:
            break
        [a] = random.choices(range(count), weights=troubles)
        others = [b for b in random.sample(range(count), count) if b != a]
        b = others[0]
        if random.random() > _NOISE:
            b = min(others, key=lambda b: trouble_if_swapped(a, b) - troubles[b])
        place[a], place[b] = place[b], place[a]
    player_at = dict(zip(best, range(venue.players), strict=False))
    return [[[player_at[x] for x in t if x in player_at] for t in tables] for tables in model]
