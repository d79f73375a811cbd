"""The result of a benchmark: its records, and a score for each encoding with each solver."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean, stdev

from puzzlesat.benchmark.runs import Record

CLOCKS = ("total", "solver")


@dataclass(frozen=True)
class Score:
    """`par2` is the mean time of a run, where an unsolved one counts as twice its limit.

    `spread` is the standard deviation of that mean from seed to seed, if there are several.
    """

    encoding: str
    solver: str
    instances: tuple[str, ...]
    runs: int
    solved: int
    par2: float
    spread: float | None = None


@dataclass(frozen=True)
class Benchmark:
    """`records` holds the finished runs, out of `planned`, in the order of the suite.

    `rank_by` says whose seconds the scores count: a run's "total", or only the "solver"'s.
    """

    title: str
    planned: int
    records: tuple[Record, ...]
    rank_by: str = "total"

    def _seconds(self, record: Record) -> float:
        return record.seconds if self.rank_by == "total" else record.solve_seconds or 0

    def _penalised(self, record: Record) -> float:
        return self._seconds(record) if record.solved else 2 * record.time_limit

    @property
    def complete(self) -> bool:
        return len(self.records) == self.planned

    @property
    def scores(self) -> tuple[Score, ...]:
        """Scores on the same instances stand together, the best first."""
        scores = [
            Score(
                encoding,
                solver,
                tuple(dict.fromkeys(record.instance for record in records)),
                len(records),
                sum(record.solved for record in records),
                round(fmean(map(self._penalised, records)), 4),
                _spread(records, self._penalised),
            )
            for (encoding, solver), records in by_contender(self.records).items()
        ]
        fields = list(dict.fromkeys(score.instances for score in scores))
        return tuple(sorted(scores, key=lambda score: (fields.index(score.instances), score.par2)))


def _spread(records: list[Record], seconds: Callable[[Record], float]) -> float | None:
    """Only seeds that ran on every instance are comparable."""
    by_seed = defaultdict(list)
    for record in records:
        by_seed[record.seed].append(seconds(record))
    instances = len({record.instance for record in records})
    means = [fmean(times) for times in by_seed.values() if len(times) == instances]
    return round(stdev(means), 4) if len(means) > 1 else None


def by_contender(records: Iterable[Record]) -> dict[tuple[str, str], list[Record]]:
    """The records of each encoding with each solver."""
    groups = defaultdict(list)
    for record in records:
        groups[record.encoding, record.solver].append(record)
    return groups
