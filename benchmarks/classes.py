"""Classification beside GAP's DESIGN and xcover, and larger cases. It needs `gap`."""

import json
import resource
import sys
from concurrent.futures import ProcessPoolExecutor

from harness import peer, puzzlesat, run, table, write_result

LIMIT, GAP_LIMIT, FRONTIER_LIMIT = 600, 60, 600
BESIDE_GAP = (
    *(f"design:2-{sizes}" for sizes in ("6-3-2", "7-3-2", "8-4-3", "9-3-2", "9-3-2 --resolvable")),
    *(f"design:2-{sizes}" for sizes in ("9-4-3", "10-4-2", "11-5-2", "16-6-2", "12-3,4-1")),
    "design:2-13-3-2 --symmetry cyclic:13",
    *(f"gdd:{sizes}" for sizes in ("3-2^6", "3-4^3", "3-4^3 --resolvable", "4-2^7")),
    "steiner:31 --symmetry cyclic:31",
)
CYCLIC = (31, 37, 43)
LARGER = (
    "kirkman:15",
    "steiner:15",
    "golfers:5-3-3",
    "golfers:5-2-9",
    "design:2-10-3-2",
    "kirkman:21 --symmetry cyclic:5",
    "kirkman:21 --symmetry cyclic:7",
    "steiner:43 --symmetry cyclic:43",
)
FRONTIER = ("steiner:2-4-25 --symmetry cyclic:3", "kirkman:21 --symmetry cyclic:3")


def timed(command, limit):
    """The run, and the CPU seconds of its whole process tree."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    measured = run(command, limit)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return measured, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def classified(words, limit=LIMIT):
    """The classes, the solutions, the CPU seconds and the peak memory."""
    command = puzzlesat(f"classify {words} --jobs 1 --timeout {limit} --json")
    measured, seconds = timed(command, 2 * limit)
    result = json.loads(measured.stdout)
    prefix = "" if result["complete"] else "at least "
    counts = (f"{prefix}{number:,}" for number in (len(result["classes"]), result["labelled"]))
    return [*counts, f"{seconds:.1f}", f"{measured.peak_mb:.0f}"]


def beside_gap():
    rows = []
    for words in BESIDE_GAP:
        classes, _, ours, _ = classified(words)
        gap, seconds = timed(peer("gap_classify", *words.split()), GAP_LIMIT)
        assert gap.code is None or gap.stdout.strip() == classes, (words, gap)
        theirs = f"over {GAP_LIMIT}" if gap.code is None else f"{seconds:.1f}"
        rows.append([f"`{words}`", classes, ours, theirs])
    return (
        "GAP runs `BlockDesigns`, and for rounds `MakeResolutionsComponent`. Its time includes "
        "about 0.1 s for the Python that writes its input.\n\n"
        + table(["Problem", "Classes", "puzzlesat", "GAP"], rows)
    )


def beside_xcover():
    run(peer("xcover_count", 7), LIMIT)  # its first run compiles
    rows = []
    for v in CYCLIC:
        words = f"count steiner:{v} --symmetry cyclic:{v} --jobs 1"
        (ours, our_time), (theirs, their_time) = (
            timed(command, LIMIT) for command in (puzzlesat(words), peer("xcover_count", v))
        )
        assert ours.stdout == theirs.stdout, (ours, theirs)
        rows.append([v, f"{int(ours.stdout):,}", f"{our_time:.1f}", f"{their_time:.1f}"])
    return (
        "`count steiner:V --symmetry cyclic:V`. xcover lists every solution by dancing cells, and "
        "verifies none. puzzlesat finds and verifies about one of each orbit of the normaliser.\n\n"
        + table(["V", "Solutions", "puzzlesat", "xcover"], rows)
    )


def cases(problems, limit, at_once=1):
    with ProcessPoolExecutor(at_once) as pool:
        found = pool.map(classified, problems, [limit] * len(problems))
        rows = [[f"`{words}`", *cells] for words, cells in zip(problems, found, strict=True)]
    return table(["Problem", "Classes", "Labelled", "Seconds", "Peak MB"], rows)


def main(frontier_limit=FRONTIER_LIMIT):
    sections = {
        "Beside GAP's DESIGN": beside_gap(),
        "Beside xcover": beside_xcover(),
        "Larger cases": cases(LARGER, LIMIT),
        "Out of reach": f"They run side by side, and are stopped after {frontier_limit} s.\n\n"
        + cases(FRONTIER, frontier_limit, len(FRONTIER)),
    }
    method = (
        "`puzzlesat classify PROBLEM --json --jobs 1`, run once. Times are CPU seconds of the "
        "whole process tree, with start-up, both counts and the output."
    )
    body = "\n\n".join(f"## {title}\n\n{text}" for title, text in sections.items())
    write_result("classes", "Classification", f"{method}\n\n{body}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
