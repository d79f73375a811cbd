"""Writes results/sylvester.md: the second solution, more players, and the prime symmetries of 15.

Takes ten minutes. The solutions themselves come from sylvester_second.py, and are only checked.
"""

import argparse
import json
import re
import tempfile
from pathlib import Path

from harness import RESULTS, ROOT, puzzlesat, run, save_base_blocks, table, write_result
from sylvester_second import DENNISTON, canonical, census, triples_of, write_whole

from puzzlesat import bench, picture, verify

PLAYERS = 15
LIMIT = 120
BEYOND, BEYOND_LIMIT = (27, 51, 63, 69), 40
SECOND = RESULTS / "designs/sylvester-15.txt"
CHECK = (
    "verify results/designs/sylvester-15.txt --as sylvester:15 --automorphisms "
    "--compare results/sylvester-z13.txt"
)
SOLUTIONS = """\
## A second solution

Sylvester asked for 13 Kirkman weeks that use each of the 455 triples of 15 players once. Denniston
found a solution in 1974, and it is the only one that we can find in print. **There are others.**
[This one](designs/sylvester-15.txt) has no symmetry, whereas [his](sylvester-z13.md) has one of
order 13. One command checks it:

```console
$ puzzlesat {check}
{verdict}
```

We found no earlier second solution, but we could not read the surveys. The search that finds it is
**not SAT**: it is an exact cover by bit masks. Only the four triple systems that it starts from,
and the arrangement of each week into days, come from puzzlesat's solver.

![The 13 weeks, each with seven days of five triples](sylvester-15.svg)

### How many

A solution partitions the triples into 13 triple systems, and arranges each into days: a
*resolution*. Any other resolution of a week gives another solution. Those on one partition are
isomorphic only by the partition's group, so Burnside's lemma counts their classes.

{partitions}

Isomorphic partitions count once. So **Sylvester's problem has at least {total:,} solutions, no
two isomorphic**. The number of all solutions is open.

The resolutions are listed as by `puzzlesat enumerate kirkman:15 --given TRIPLES`, and the groups
and canonical forms come from BLISS. `python benchmarks/sylvester_groups.py --solutions-only`
recomputes this section from the files, in seconds.

### The method

A solution other than Denniston's [has no symmetry](#what-follows). But its triples may have one
that its days do not keep.

1. `classify kirkman:15` gives the four triple systems that have a resolution, with 105, 33, 17 and
   14 Pasch configurations. The one with 33 has an automorphism of order 3 whose five cycles are
   triples of it. That system is the first week.
2. The automorphism splits the other 420 triples into 140 orbits. A *base week* is a copy of one of
   the four systems with its triples in 35 of those orbits, and its *mask* has a bit for each. Four
   base weeks with disjoint masks develop into the other twelve weeks.
3. Each of the four systems holds a Fano plane, so the masks are listed plane by plane. The
   automorphism's normaliser permutes the orbits in 24 ways, and only one plane of each of its
   orbits is kept: 1,431 planes with 11,587,785 masks.
4. The seed shuffles the planes. For all masks of one plane at once, the search finds the disjoint
   ones among the images of all masks, about 14,000 each. It compares a mask with 512 others by an
   OR of their bit columns.
5. Among those it looks for three that cover the remaining orbits. One holds the rarest orbit,
   another the rarest that this one lacks, and the last is looked up.
6. puzzlesat resolves the weeks, verifies the solution and compares it with Denniston's.

The search is not exhaustive, and tries no other fixed week or permutation.

### Repeat it

```sh
pip install ".[sylvester]"
python benchmarks/sylvester_second.py --seed 1
```

It starts from nothing stored, shows its progress, and writes `seed-1-1.txt`. `--partitions N` goes
on until it has N that are not isomorphic. It gives up after `--minutes 90`, with exit code 3. The
solutions depend on the seed, and not on the number of threads.

{runs}"""
RUNS = """\
The figures count from the start of each run, and come from the heads of the files. We ran no other
seeds. Three finds say little about the rate, so another seed may take several times as long.
`sylvester-15.txt` came from a prototype outside the repository; seed 3 finds the same
partition, renamed."""
LARGER = f"""\
`puzzlesat bench instances/suites/sylvester.toml` makes the first five runs of `solve`, with
default options, two workers and 120 s. The others are `puzzlesat solve PROBLEM --timeout
{BEYOND_LIMIT}`. An undecided run says nothing about existence. Each file holds base blocks from a
further run, and its command; `puzzlesat verify` develops and checks it."""
PRIMES = f"""\
Each row is `puzzlesat count sylvester:15 --symmetry CYCLES --timeout {LIMIT}`, for so many
cycles of a prime length on the first players. Every permutation of prime order is one of these,
renamed. The reasons are the program's own words. "Search" is a complete search of the `orbits`
formula, which takes from counting how many weeks and days can be fixed. [Z13](sylvester-z13.md)
has its own page."""
CONCLUSION = """\
By Cauchy's theorem, a solution with any symmetry has one of prime order, and only 13 is left. It is
then [the one class under Z13](sylvester-z13.md). **So any solution other than Denniston's has no
symmetry at all.** We have not searched the literature for this result.

Order 3 has a second proof, which does not use the `orbits` formula. With 4 or 5 cycles, such an
element fixes 5 triples, and the weeks that hold them. But in each of the 7 classes of Kirkman
weeks, every automorphism of order 3 fixes exactly 2 triples, and 5 is odd. The tests check that by
plain search."""


def link(path):
    return f"[{path.name}]({path.relative_to(RESULTS).as_posix()})"


def partitions(paths):
    """The table of what each file's triples give, and the sum of their classes."""
    rows, first_file, total = [], {}, 0
    for path in paths:
        report = verify(path, f"sylvester:{PLAYERS}")
        assert report.valid, path
        partition = [triples_of(week) for week in report.solution.weeks]
        counted = census(partition)
        first = first_file.setdefault(canonical(partition), path)
        total += counted.classes if first == path else 0
        classes = f"{counted.classes:,}" if first == path else f"the same as {first.name}"
        name = link(path) + (", Denniston's" if path == DENNISTON else "")
        resolutions = " ".join(map(str, counted.resolutions))
        rows.append([name, counted.group_order, resolutions, classes])
    header = ["File", "Order of the partition's group", "Resolutions of each week", "Classes"]
    return table(header, rows), total


def runs(paths):
    figures = r"after (\S+) masks: (\S+) s on the clock, (\S+) s of CPU, (\S+) GB"
    rows = [[link(path), *re.search(figures, path.read_text()).groups()] for path in paths]
    header = ["File", "Masks tried", "Seconds on the clock", "Seconds of CPU", "Peak GB"]
    return f"{table(header, rows)}\n\n{RUNS}" if rows else "No run of it is recorded yet."


def solutions():
    found = sorted(RESULTS.glob("designs/sylvester-15/seed-*.txt"))
    checked = run(puzzlesat(CHECK), LIMIT, cwd=ROOT)
    assert checked.code == 0 and "not isomorphic" in checked.stdout, checked
    write_whole(RESULTS / "sylvester-15.svg", picture(verify(SECOND).solution, "grid"))
    listed, total = partitions([DENNISTON, SECOND, *found])
    return SOLUTIONS.format(
        check=CHECK,
        verdict=checked.stdout.strip(),
        partitions=listed,
        total=total,
        runs=runs(found),
    )


def larger(folder):
    suite, rows = ROOT / "instances/suites/sylvester.toml", []
    for record in bench(suite, output=Path(folder, "runs.csv")).records:
        assert record.status in ("sat", "undecided"), record
        is_kept = record.status == "sat" and record.problem != f"sylvester:{PLAYERS}"
        outcome = save_base_blocks(record.problem) if is_kept else record.message
        rows.append([f"`{record.problem}`", f"{record.seconds:.1f}", outcome])
    for players in BEYOND:
        measured = run(
            puzzlesat(f"solve sylvester:{players} --timeout {BEYOND_LIMIT} --json --actions"),
            2 * LIMIT,
        )
        answer = json.loads(measured.stdout)
        tried = [f"{action['group']} {action['outcome']}" for action in answer["actions"]]
        groups = ", ".join(tried) or "no run ended"
        outcome, kept = f"**not found**: {groups}", f"designs/sylvester-{players}.txt"
        if answer["solution"]:
            outcome = save_base_blocks(f"sylvester:{players}")
        elif (RESULTS / kept).exists():
            outcome += f"; [another run]({kept}) found one"
        rows.append([f"`sylvester:{players}`", f"{measured.seconds:.1f}", outcome])
    return f"{LARGER}\n\n{table(['Problem', 'Seconds', 'Outcome'], rows)}"


def cycle_type(prime, cycles):
    """Whether it is refuted, and its row."""
    starts = range(1, prime * cycles, prime)
    symmetry = "".join(f"({' '.join(map(str, range(a, a + prime)))})" for a in starts)
    words = f"count sylvester:{PLAYERS} --symmetry '{symmetry}' --timeout {LIMIT} --json"
    measured = run(puzzlesat(words), 2 * LIMIT)
    result = json.loads(measured.stdout)
    assert result["count"] == 0, f"a second solution: {words}"
    reason = result["message"].partition("complete; ")[2] or "search"
    outcome = f"none: {reason}" if result["complete"] else "**undecided**"
    print(prime, cycles, outcome, flush=True)
    return result["complete"], [prime, cycles, f"{measured.seconds:.1f}", outcome]


def primes():
    types = [(p, n) for p in (2, 3, 5, 7, 11) for n in range(1, PLAYERS // p + 1)]
    results = {kind: cycle_type(*kind) for kind in types}
    is_settled = all(is_refuted for is_refuted, _ in results.values())
    rows = table(["Order", "Cycles", "Seconds", "Solutions"], [row for _, row in results.values()])
    conclusion = CONCLUSION if is_settled else "Nothing, until every row is decided."
    return f"{PRIMES}\n\n{rows}\n\n### What follows\n\n{conclusion}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--solutions-only", action="store_true", help="keep the page's other sections as they are"
    )
    is_partial = parser.parse_args().solutions_only
    first = solutions()
    if is_partial:
        page = (RESULTS / "sylvester.md").read_text()
        head, rest = page[: page.index("\n## ")], page[page.index("\n## More players") :]
        write_whole(RESULTS / "sylvester.md", f"{head}\n{first}\n{rest}")
        return
    with tempfile.TemporaryDirectory() as empty:  # or bench would go on from the old records
        more = f"## More players\n\n{larger(empty)}"
    body = f"{first}\n\n{more}\n\n## The symmetries of 15 players\n\n{primes()}"
    write_result("sylvester", "Sylvester's problem", body)


if __name__ == "__main__":
    main()
