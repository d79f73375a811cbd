"""The search for one solution as a queue of ranked jobs with budgets, which the families feed.

Each member of the portfolio has a share of the effort, and runs its job of lowest rank. Effort is
estimated from clauses and conflicts, never read from a clock, so that one worker always runs the
same jobs in the same order.
"""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from math import inf
from typing import Any, Generic, NamedTuple, TypeVar

from puzzlesat.search.cubes import Visit
from puzzlesat.search.workers import Task, Workers

Target = TypeVar("Target")


def effort(clauses: int, conflicts: int) -> float:
    """Roughly microseconds, for building a formula and searching it."""
    return float(2.5 * clauses + conflicts * (30 + 0.7 * clauses**0.5))


class Turn(NamedTuple):
    task: Task
    # Takes the task's result, and returns the visit to a cube, if it made one.
    absorb: Callable[[Any], Visit | None]


class Job(ABC):
    @abstractmethod
    def estimate(self) -> float | None:
        """Its effort. It is `inf` while the job must wait, and None once it is not wanted."""

    @abstractmethod
    def start(self, member: "Member", rank: float, spare_workers: int) -> Turn:
        """It has left the queue, and may put itself or others there."""


class Member:
    def __init__(self, share: float = 1, *jobs: Job) -> None:
        self.share, self.spent = share, 0.0
        self._queue: list[tuple[float, int, Job]] = []
        self._tickets = count()
        for job in jobs:
            self.add(job)

    def add(self, job: Job, rank: float = 0) -> None:
        heapq.heappush(self._queue, (rank, next(self._tickets), job))

    def estimate(self) -> float:
        """Of its next job, or `inf` if none is ready."""
        while self._queue:
            if (estimate := self._queue[0][2].estimate()) is not None:
                return estimate
            heapq.heappop(self._queue)
        return inf

    def start(self, spare_workers: int) -> Turn:
        rank, _, job = heapq.heappop(self._queue)
        return job.start(self, rank, spare_workers - len(self._queue))


class Portfolio(Generic[Target]):
    """`targets` names what to work on now, such as some numbers of rounds; none ends the search.

    `feed` is asked once for the members that work on each.
    """

    def __init__(
        self,
        workers: Workers,
        targets: Callable[[], Iterable[Target]],
        feed: Callable[[Target], list[Member]],
    ) -> None:
        self._workers, self._targets, self._feed = workers, targets, feed
        self.members: dict[Target, list[Member]] = {}
        self.spent = self._level = 0.0
        self._joined: set[Member] = set()

    def race(self) -> Iterator[Visit | None]:
        """Each finished turn, until there is no target or no job."""
        workers, turns = self._workers, dict[Task, tuple[Member, Turn, float]]()
        while targets := list(self._targets()):
            while workers.has_room and (ready := self._ready(targets)):
                member = min(ready, key=lambda m: (m.spent + ready[m]) / m.share)
                turn = member.start(workers.capacity - len(workers.running) - len(ready))
                self._charge(member, ready[member])
                turns[turn.task] = member, turn, ready[member]
                workers.submit(turn.task)
            if not workers.running:
                return
            task, result = workers.next_finished()
            member, turn, estimate = turns.pop(task)
            if seen := turn.absorb(result):
                self._charge(member, effort(seen.cost.clauses, seen.cost.conflicts) - estimate)
            yield seen

    def _ready(self, targets: list[Target]) -> dict[Member, float]:
        for target in targets:
            if target not in self.members:
                self.members[target] = self._feed(target)
        members = (member for target in targets for member in self.members[target])
        ready = {member: estimate for member in members if (estimate := member.estimate()) < inf}
        # One that joins late gets its share from now on, and not the effort that it missed.
        for member in ready.keys() - self._joined:
            member.spent += self._level * member.share
        self._joined.update(ready)
        self._level = min((member.spent / member.share for member in ready), default=self._level)
        return ready

    def _charge(self, member: Member, effort: float) -> None:
        member.spent += effort
        self.spent += effort
