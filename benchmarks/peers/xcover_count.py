"""Counts the cyclic triple systems on V points by xcover's dancing cells, listing every one.

Usage: xcover_count.py V. It does not use the normaliser, and it verifies nothing.
"""

import sys
from itertools import combinations

from xcover import covers


def options(v):
    """For each orbit of triples that repeats no pair, the differences that it covers."""
    orbits = {
        min(tuple(sorted((p - first) % v for p in (0, *pair))) for first in (0, *pair))
        for pair in combinations(range(1, v), 2)
    }
    for triple in sorted(orbits):
        differences = {min(b - a, v - b + a) for a, b in combinations(triple, 2)}
        if len(differences) == 3 or 3 * triple[1] == v == triple[1] + triple[2]:
            yield sorted(differences)


if __name__ == "__main__":
    points = int(sys.argv[1])
    print(sum(1 for _ in covers(list(options(points)), primary=list(range(1, points // 2 + 1)))))
