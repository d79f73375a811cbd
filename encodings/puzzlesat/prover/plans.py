"""Certificates of jug puzzles."""

from dataclasses import dataclass
from functools import partial
from math import inf

from puzzlesat.checker.clauses import Clause
from puzzlesat.checker.folder import Json
from puzzlesat.checker.jugs import breaks_an_invariant, layers, plan_formula
from puzzlesat.errors import TooLargeError
from puzzlesat.problems.jugs import Jugs, State
from puzzlesat.prover.draft import Draft
from puzzlesat.prover.leaves import Blocking, Leaf, Model, conquer
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers

_MOST_MOVES = 2_000_000  # that the checker would try


@dataclass(frozen=True)
class _NoPlan(Leaf):
    name: str
    jugs: Jugs
    most: int

    def formula(self) -> tuple[list[Clause], Blocking]:
        return plan_formula(self.jugs, self.most), lambda _: []

    def line(self, models: list[Model]) -> Json:
        return {}  # the checker will miss the clause that blocked a model


def write_plans(
    jugs: Jugs, certificate: Json, draft: Draft, workers: Workers, choice: SolverChoice
) -> None:
    most = inf if jugs.max_steps is None else jugs.max_steps
    if "solution" in certificate:
        most = len(certificate["solution"]["states"]) - 2
    if most < 0 or breaks_an_invariant(jugs):
        return
    workers.describe = lambda: "proving: listing the states"
    if found := workers.call(partial(_distances, jugs, most, "shortest" in certificate)):
        for layer in found:
            draft.add_line("distances.jsonl", layer)
    elif most < inf and not certificate["count"]:
        leaf = _NoPlan("shorter" if "solution" in certificate else "horizon", jugs, int(most))
        conquer([leaf], draft, "graph.jsonl", workers, choice)
    else:
        raise TooLargeError(f"{jugs} has too many states to list")


def _distances(jugs: Jugs, most: float, only_shortest: bool) -> list[list[State]] | None:
    found, tried = [], 0
    for layer in layers(jugs, most, only_shortest):
        found.append(sorted(layer))
        following = len(set().union(*layer.values())) if len(found) < most else 0
        tried += len(layer) * len(jugs.start) ** 2 * any(layer.values())
        if tried + following * len(jugs.start) ** 2 > _MOST_MOVES:
            return None
    return found
