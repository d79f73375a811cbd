"""Certificates of designs."""

from contextlib import suppress
from functools import partial
from itertools import count

from puzzlesat.checker.counting import is_refuted
from puzzlesat.checker.designs import has_next_best
from puzzlesat.checker.folder import Json
from puzzlesat.checker.partial import space_of
from puzzlesat.checker.question import KEYS, Question, read_design
from puzzlesat.errors import TooLargeError
from puzzlesat.problems.designs import DesignProblem, Extremal
from puzzlesat.problems.specs import from_table
from puzzlesat.prover.draft import Draft
from puzzlesat.prover.growth import Growth, Labelled, graph_of
from puzzlesat.prover.labels import labelled
from puzzlesat.prover.leaves import TooHard
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers

_MOST_OPTIONS_OF_A_TRY = 50_000


def write_designs(certificate: Json, draft: Draft, workers: Workers, choice: SolverChoice) -> None:
    """The graphs that the checker will ask for."""
    problem = from_table(certificate["instance"])
    assert isinstance(problem, DesignProblem)
    classes: Labelled = {}
    if certificate.get("classes"):
        classes = workers.call(partial(_labels, problem, certificate["classes"]))

    def write(sized: DesignProblem, name: str) -> bool:
        """Whether there is a graph now. An argument that must be trusted is the last resort."""
        question, rules = Question.of(certificate, sized.rules), sized.rules
        if is_refuted(question):
            return False
        is_argued = bool(sized.obstruction() or (rules.weeks > 1 and "argument" in certificate))
        with suppress(*([TooHard, TooLargeError] if is_argued else [])), draft.undone_on_failure():
            slots = (rules.rounds or 1) * rules.weeks
            if is_argued and slots * rules.subset_count(rules.size) > _MOST_OPTIONS_OF_A_TRY:
                raise TooHard
            with workers.deadline.enforced():
                space_of(question)
            Growth(question, draft, name, workers, is_argued).write(classes, choice)
            certificate.pop("argument", None)
            return True
        workers.abandon()
        return False

    if not (isinstance(problem, Extremal) and problem.rules.is_open):
        write(problem, "graph.jsonl")
        return
    best = (
        len(certificate["solution"][KEYS[problem.rules.form]]) if "solution" in certificate else 0
    )
    for size in range(best - 1, 0, -1) if problem.rules.least else count(best + 1):
        sized = problem.with_count(size)
        if not write(sized, f"graph-{size}.jsonl"):
            return
        if best and has_next_best(Question.of(certificate, sized.rules)):
            return


def _labels(problem: DesignProblem, classes: list[Json]) -> Labelled:
    designs = (read_design(entry["solution"], problem.rules) for entry in classes)
    return dict(labelled(graph_of(problem.rules, design)) for design in designs)
