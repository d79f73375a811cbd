"""The sizes that the schedule benchmarks aim at. The search never sees them.

The most rounds known for g groups of s are from OEIS A107431 and, at second hand, from Miller,
Valkov and Abel (arXiv 2507.23376). The hard twelve are the instances that no solver finished in
60 s in the comparison at github.com/quanghuyuet/Social-Golfer-Problem.
"""

# Row g lists the sizes s = 2, 3, ..., g. A star marks a cell where one more round is open.
_TABLE = """
3
5 4
7 4 5
9 7 5 6
11 8 7 6* 3
13 10 9 7* 7* 8
15 11 10 8* 8* 8* 9
17 13 11 9* 9* 9* 9* 10
19 14 13 9* 7* 7* 5* 5* 4*
"""
_CELLS = {
    (groups, size): cell
    for groups, row in enumerate(_TABLE.strip().splitlines(), 2)
    for size, cell in enumerate(row.split(), 2)
}
MOST_ROUNDS = {sizes: int(cell.rstrip("*")) for sizes, cell in _CELLS.items()}
OPEN = [sizes for sizes, cell in _CELLS.items() if cell.endswith("*")]
# Rows 11 to 20, from s = 3 up to 150 players. These are Miller, Valkov and Abel's as others
# transcribed them; we have not seen the paper.
_LARGER_TABLE = """
16 14 11 11 11 11 12 11 12
17 15 12 13 7 6 6 6 6 7
19 17 16 13 13 13 13 13 13
20 18 14 9 9 8 7 5
22 19 16 10 9 17 7 5
23 21 16 16 16 17 16
25 22 21 17 17 17
26 23 18 19 10 6
28 25 19 19 19
29 26 21 13 5
"""
LARGER_MOST_ROUNDS = {
    (groups, size): int(cell)
    for groups, row in enumerate(_LARGER_TABLE.strip().splitlines(), 11)
    for size, cell in enumerate(row.split(), 3)
}
HARD_TWELVE = (
    *("6-4-7", "6-5-6", "7-3-10", "7-7-8", "8-4-8", "8-4-9"),
    *("8-4-10", "9-3-12", "9-4-9", "9-4-10", "10-3-13", "10-6-7"),
)
