"""Time and memory of `verify`: a small file, large round robins, and files that it refuses."""

import json
import random
import shlex
import tempfile
from collections.abc import Callable, Iterator
from math import comb
from pathlib import Path

from harness import Measured, puzzlesat, run, table, write_result

from puzzlesat.formats.writers import render
from puzzlesat.problems.solutions import Schedule, renamed

PLAYERS = (250, 500, 1000)
SMALL_SECONDS, LARGE_SECONDS, LARGE_MB, REFUSAL_SECONDS = 0.5, 5, 500, 2
WORDS = "it was the best of times and the worst of times, an age of wisdom or of folly.".split()  # noqa: SIM905


def round_robin(players: int) -> Schedule:
    last = players - 1
    return Schedule(
        tuple(
            (
                (r + 1, players),
                *(((r + i) % last + 1, (r - i) % last + 1) for i in range(1, players // 2)),
            )
            for r in range(last)
        )
    )


def pairs_in_rows(schedule: Schedule) -> str:
    return "\n".join(" ".join(f"{a}-{b}" for a, b in pairs) for pairs in schedule.rounds)


def games_under_headings(schedule: Schedule) -> str:
    return "".join(
        f"Round {number}\n" + "".join(f"{a} vs {b}\n" for a, b in pairs)
        for number, pairs in enumerate(schedule.rounds, 1)
    )


LAYOUTS: dict[str, Callable[[Schedule], str]] = {
    "JSON": lambda schedule: json.dumps(schedule.rounds),
    "Python tuples": lambda schedule: repr(schedule.rounds),
    "text, `1-2 3-4`": pairs_in_rows,
    "text, a line per game": games_under_headings,
    "text, with names": lambda s: render(renamed(s, lambda player: f"Zoë {player}"), "text"),
    "a record per seat, with tabs": lambda schedule: render(schedule, "csv").replace(",", "\t"),
}


def unreadable_files() -> Iterator[tuple[str, bytes]]:
    chance = random.Random(1)
    prose = (" ".join(chance.choices(WORDS, k=chance.randint(5, 16))) for _ in range(100_000))
    yield "empty", b""
    yield "random bytes", chance.randbytes(5_000_000)
    yield "prose", "\n".join(prose).encode()
    yield "too large", b"1 2 | 3 4\n" * 6_000_000
    yield "too deeply nested", b"[" * 100_000 + b"1" + b"]" * 100_000


def measure(content: bytes, code: int, repeats: int = 1) -> Measured:
    """The median run on a file with this content, which must end with this exit code."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "solution")
        file.write_bytes(content)
        runs = [run(puzzlesat(f"verify {shlex.quote(str(file))}"), 60) for _ in range(repeats)]
    for measured in runs:
        if measured.code != code:
            raise SystemExit(f"exit code {measured.code}, not {code}: {measured.stderr}")
    return sorted(runs, key=lambda measured: measured.seconds)[repeats // 2]


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def small_file() -> str:
    seconds = measure(pairs_in_rows(round_robin(16)).encode(), 0, repeats=5).seconds
    return (
        f"A round robin of 16 players takes {seconds:.2f} s, the median of 5 runs with start-up. "
        f"The target is {SMALL_SECONDS} s: {verdict(seconds <= SMALL_SECONDS)}."
    )


def large_files() -> str:
    schedules = list(map(round_robin, PLAYERS))
    rows = []
    for name, write in LAYOUTS.items():
        runs = [measure(write(schedule).encode(), 0) for schedule in schedules]
        cells = [f"{measured.seconds:.2f} s, {measured.peak_mb:.0f} MB" for measured in runs]
        growth = f"{runs[-1].seconds / runs[-2].seconds:.1f}"
        is_met = runs[-1].seconds <= LARGE_SECONDS and runs[-1].peak_mb <= LARGE_MB
        rows.append([name, *cells, growth, verdict(is_met)])
    sizes = [f"{players:,} players, {comb(players, 2):,} pairs" for players in PLAYERS]
    return (
        f"The target for {PLAYERS[-1]:,} players is {LARGE_SECONDS} s and {LARGE_MB} MB. "
        "Growth is its time over that for half as many; 4 is linear in the pairs.\n\n"
        + table(["Layout", *sizes, "Growth", "Target"], rows)
    )


def refusals() -> str:
    rows = []
    for name, content in unreadable_files():
        seconds = measure(content, 2).seconds
        rows.append(
            [name, f"{len(content):,}", f"{seconds:.2f}", verdict(seconds <= REFUSAL_SECONDS)]
        )
    return f"The target is exit code 2 within {REFUSAL_SECONDS} s.\n\n" + table(
        ["File", "Bytes", "Seconds", "Target"], rows
    )


def main() -> None:
    parts = {"A small file": small_file(), "Round robins": large_files(), "Refusals": refusals()}
    body = "\n\n".join(f"## {title}\n\n{text}" for title, text in parts.items())
    write_result("verify", "Speed of verify", body)


if __name__ == "__main__":
    main()
