"""Hosts who take turns: one from each group of a seating, as evenly as that seating allows."""

from collections.abc import Sequence
from itertools import count

Seat = tuple[int, int]  # a round and a table


def hosts_in_turn(seating: list[list[list[int]]], earlier: Sequence[int]) -> list[list[int]]:
    """The host of each table of each round, after each player's `earlier` turns.

    It is a matching that grows by alternating paths, while the turns allowed rise by one at a time.
    So no choice is more even, and first turns come before second ones where they can.
    """
    hosts = [[-1] * len(tables) for tables in seating]
    hosted: list[list[Seat]] = [[] for _ in earlier]
    waiting = [(r, t) for r, tables in enumerate(seating) for t in range(len(tables))]

    def serve(seat: Seat, level: int, seen: set[int]) -> bool:
        """Those who were `seen` in vain lead nowhere at this level."""
        queue, asked_by = [seat], dict[int, Seat]()
        for r, t in queue:
            for p in sorted(seating[r][t], key=lambda p: max(hosted[p], default=(-1, 0))):
                if p in seen or p in asked_by:
                    continue
                asked_by[p] = r, t
                if earlier[p] + len(hosted[p]) < level:
                    hand_over(p, asked_by)
                    return True
                queue += hosted[p]
        seen.update(asked_by)
        return False

    def hand_over(p: int, asked_by: dict[int, Seat]) -> None:
        while p >= 0:
            r, t = asked_by[p]
            hosted[p].append((r, t))
            p, hosts[r][t] = hosts[r][t], p
            if p >= 0:
                hosted[p].remove((r, t))

    for level in count(min(earlier) + 1):
        if not waiting:
            break
        free = sum(max(level - turns - len(hosted[p]), 0) for p, turns in enumerate(earlier))
        seen, left = set[int](), []
        for seat in waiting:
            if free and serve(seat, level, seen):
                free -= 1
            else:
                left.append(seat)
        waiting = left
    return hosts
