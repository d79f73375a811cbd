"""Sizes and CPU times of certificates. Takes about twelve minutes, nearly all for Sylvester's."""

import json
import resource
import sys
import tempfile
from pathlib import Path

from harness import Measured, puzzlesat, run, table, write_result

LIMIT = 3600
CASES = [
    "classify kirkman:15",
    "classify steiner:15",
    "classify golfers:5-2-9",
    "count sylvester:9",
    "solve golfers:4-3-5",
    "solve golfers:4-3-5 --symmetry cyclic:2",
    "classify steiner:25 --symmetry Z25",
    "classify kirkman:15 --symmetry cyclic:7",
    "classify design:2-8-4-3",
    "classify gdd:3-2^6",
    "count jugs:8,5,3 --goal 4,4,0",
    "solve jugs:8,5,3 --goal 4,4,0",
    "solve jugs:10,8,7 --goal 5,5,0",
    "classify sylvester:15 --symmetry cyclic:13",
]
COMPARED = "classify kirkman:15"
WITHOUT_RUST = "import sys, puzzlesat; sys.modules['cdclkit_native'] = None; puzzlesat.check('p')"
PAGE = """
Each command ran once. The times are CPU seconds of the whole process tree, with start-up. "With
`--proof`" includes the search, the certificate and one check. Peak MB is the sum over that run's
processes. The extra `proof` was installed.

{table}

A certificate costs up to {most:.0f} times as much as the search alone. Without the extra `proof`,
the check of `{compared}` takes {python:.1f} s instead of {rust:.1f} s.
"""


def cpu_seconds(command: list[str], folder: str) -> tuple[float, Measured]:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, measured = used(), run(command, LIMIT, cwd=folder)
    assert measured.code in (0, 1), measured
    return used() - before, measured


def main() -> None:
    rows, ratios, engines = [], [], {}
    for words in CASES:
        with tempfile.TemporaryDirectory() as folder:
            alone, _ = cpu_seconds(puzzlesat(words), folder)
            proving, proved = cpu_seconds(puzzlesat(f"{words} --proof p"), folder)
            checking, checked = cpu_seconds(puzzlesat("check p --json"), folder)
            verdict, files = json.loads(checked.stdout), list(Path(folder, "p").iterdir())
            assert verdict["valid"], verdict
            if words == COMPARED:
                python, _ = cpu_seconds([sys.executable, "-c", WITHOUT_RUST], folder)
                engines = {"python": python, "rust": checking}
            sizes = [
                f"{proved.peak_mb:.0f}",
                sum(file.suffix == ".drat" for file in files),
                f"{sum(file.stat().st_size for file in files) / 1000:,.0f}",
            ]
        times = (f"{seconds:.1f}" for seconds in (alone, proving, checking))
        rows.append([f"`{words}`", *times, *sizes, "; ".join(verdict["trusted"]) or "nothing"])
        ratios.append(proving / alone)
        print(*rows[-1], flush=True)
    header = ["Search, s", "With `--proof`, s", "`check`, s", "Peak MB", "Proofs", "kB", "Trusted"]
    runs = table(["Command", *header], rows)
    page = PAGE.format(table=runs, most=max(ratios), compared=COMPARED, **engines)
    write_result("certificates", "Sizes and CPU times of certificates", page)


if __name__ == "__main__":
    main()
