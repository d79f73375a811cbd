"""Events beside a plain tabu search and CP-SAT. Takes about ten minutes."""

import json
from collections import Counter
from itertools import chain, pairwise

from harness import Measured, peer, puzzlesat, run, table, write_result

from puzzlesat import Event, Schedule, verify
from puzzlesat.problems.specs import command_words

LIMIT, LONGER = 10, 30
GRACE = 3  # for a peer to start and to build its model
# Players, the size or sizes, rounds, aim, and the best value that we know of.
CASES = [
    (12, 3, 5, "even", 3),
    *((12, 4, w, "even", best) for w, best in enumerate((3, 9, 18, 30, 45), 2)),
    (14, 4, 5, "even", 2),
    (16, 4, 6, "even", 24),
    (20, 4, 6, "even", 6),
    (24, 4, 8, "even", 12),
    (11, 3, 4, "even", 0),
    (13, 4, 4, "even", 0),
    (14, 4, 4, "even", 0),
    (15, 4, 5, "even", 0),
    (18, 4, 5, "even", 0),
    (19, (4, 3, 3, 3, 3, 3), 6, "even", 0),
    (29, (5, 4, 4, 4, 4, 4, 4), 7, "even", 0),
    (30, (5, 5, 4, 4, 4, 4, 4), 7, "even", 0),
    (32, 4, 10, "even", 0),
    (300, 10, 5, "even", 0),
    (12, 4, 4, "mix", 7),
    *((players, 4, w, "mix", 0) for players, w in ((8, 3), (12, 5), (16, 5), (20, 7), (24, 8))),
    (18, 3, 9, "mix", 0),
]
TIES = [
    Event(8, size=4, rounds=7, aim="mix"),
    Event(12, size=4, rounds=5, aim="mix"),
    Event(10, size=4, rounds=8, aim="mix"),
    Event(26, size=4, rounds=6),
    Event(27, size=5, rounds=5),
    Event(20, sizes=(4, 4, 4), rounds=6),
    Event(995, size=6, rounds=10),
]
PEERS = {"tabu_event": "Plain tabu", "cpsat_event": "CP-SAT"}
MOST_PLAYERS_FOR_CPSAT = 100  # its model has rounds x groups x pairs clauses


def score(event: Event, rounds: list | None) -> tuple[int, ...] | None:
    if rounds is None:
        return None
    report = verify(Schedule(tuple(tuple(map(tuple, groups)) for groups in rounds)), event)
    assert report.valid, report
    return (report.most_meetings, report.repeats) if event.aim == "even" else (report.unmet,)


def cell(value: tuple[int, ...] | None, is_proven: bool, seconds: float) -> str:
    if value is None:
        return "none"
    heaped = f" ({value[0]} meetings)" if len(value) > 1 and value[0] > 2 else ""
    return f"{value[-1]}{heaped}{' proven' if is_proven else ''}, {seconds:.1f} s"


def ours(event: Event, limit: int) -> tuple[Measured, dict, tuple[int, ...]]:
    measured = run(puzzlesat(f"solve {command_words(event)} --timeout {limit} --json"), limit + 10)
    answer = json.loads(measured.stdout)
    return measured, answer, score(event, answer["solution"]["rounds"])


def theirs(name: str, event: Event, our_value: tuple[int, ...], our_seconds: float) -> str:
    if name == "cpsat_event" and event.players > MOST_PLAYERS_FOR_CPSAT:
        return "not run"
    sizes = ",".join(map(str, event.group_sizes))
    measured = run(peer(name, sizes, event.rounds, event.aim, LIMIT), LIMIT + GRACE)
    found = [line for line in measured.stdout.splitlines() if line.endswith("]]]")]
    value = score(event, json.loads(found[-1]) if found else None)
    text = cell(value, "optimal" in measured.stdout, measured.seconds)
    is_sooner = value == our_value and measured.seconds < min(our_seconds, LIMIT)
    return f"**{text}**" if is_sooner or (value and value < our_value) else text


def row(players: int, size: int | tuple[int, ...], rounds: int, aim: str, best: int) -> list:
    sizes = {"size" if isinstance(size, int) else "sizes": size}
    event = Event(players, **sizes, rounds=rounds, aim=aim)
    measured, answer, value = ours(event, LIMIT)
    text = cell(value, answer["optimal"], measured.seconds)
    if value[-1] > best:
        again, later, better = ours(event, LONGER)
        text += f"; then {cell(better, later['optimal'], again.seconds)}"
    what = (
        f"{players} in {size}s"
        if isinstance(size, int)
        else f"{players} as {','.join(map(str, size))}"
    )
    cells = [what, rounds, aim, best, text, answer["lower_bound"], f"{measured.peak_mb:.0f}"]
    cells.append(answer["method"])
    cells += [theirs(name, event, value, measured.seconds) for name in PEERS]
    print(*cells, sep=" | ", flush=True)
    return cells


def ties_row(event: Event) -> list:
    measured, answer, _ = ours(event, LIMIT)
    rounds, players = answer["solution"]["rounds"], range(1, event.players + 1)
    groups = list(chain.from_iterable(rounds))
    smaller = Counter(p for group in groups if len(group) < max(event.group_sizes) for p in group)
    met = [[q for group in groups if p in group for q in group if q != p] for p in players]
    spreads = [smaller[p] for p in players], [len(others) - len(set(others)) for others in met]
    out = [set(players).difference(*r) for r in rounds]
    places = Counter((p, at) for r in rounds for at, group in enumerate(r) for p in group)
    return [
        f"`{command_words(event)}`",
        answer["most_meetings"],
        *(f"{min(counts)} to {max(counts)}" for counts in spreads),
        sum(len(first & second) for first, second in pairwise(out)),
        max(places.values()),
        f"{measured.seconds:.1f} s",
    ]


def main() -> None:
    method = (
        f"One run each, with a limit of {LIMIT} s; the times include start-up. Where puzzlesat "
        f"misses the best known value, a second run has {LONGER} s. A value is `repeats` under "
        "`even`, where no pair meets more than twice unless it says so, and `unmet` under `mix`. "
        "`verify` scored every schedule. A run that proves nothing uses all its time.\n\n"
        "[The tabu search](../benchmarks/peers/tabu_event.py) has one core and stops only at 0; "
        "puzzlesat and [CP-SAT](../benchmarks/peers/cpsat_event.py) have two. Bold marks our "
        "losses: a peer with a better value, or one that stopped sooner with the same."
    )
    heads = ["Players", "Rounds", "Aim", "Best known", "puzzlesat", "Bound", "MB", "Found by"]
    rows = [row(*case) for case in CASES]
    parts = [method, table([*heads, *PEERS.values()], rows), "## Ties"]
    heads = ["Event", "Most meetings", "Turns in smaller groups", "Repeats of a player"]
    heads += ["Byes after a bye", "Most rounds in one place", "Time"]
    parts.append(table(heads, list(map(ties_row, TIES))))
    write_result("events", "Events", "\n\n".join(parts))


if __name__ == "__main__":
    main()
