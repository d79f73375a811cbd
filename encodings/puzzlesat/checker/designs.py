"""Certificates of designs: a count, a classification, or that no design is better."""

from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import combinations, count
from math import comb

from puzzlesat.checker.classes import check_classes
from puzzlesat.checker.counting import is_refuted
from puzzlesat.checker.folder import Json, require
from puzzlesat.checker.graph import Session
from puzzlesat.checker.nodes import check_node
from puzzlesat.checker.partial import space_of
from puzzlesat.checker.question import KEYS, Question, blocks_of, read_design
from puzzlesat.problems.designs import DesignProblem, Extremal


def count_designs(session: Session, certificate: Json, problem: DesignProblem) -> Fraction:
    require(not {"shortest", "multiplier"} & certificate.keys(), "a key is not for designs")
    if isinstance(problem, Extremal) and problem.rules.is_open:
        require("classes" not in certificate, "an open problem has no classes")
        _refute_better(session, certificate, problem)
        return Fraction()
    require("solution" not in certificate, "no solution of this problem is better than another")
    total = _count(session, certificate, problem, "graph.jsonl") or Fraction()
    if "classes" in certificate:
        question = Question.of(certificate, problem.rules)
        check_classes(session, question, certificate["classes"], int(total))
    return total


def _count(
    session: Session, certificate: Json, problem: DesignProblem, graph: str
) -> Fraction | None:
    """None if an argument leaves nothing to count."""
    question = Question.of(certificate, problem.rules)
    if is_refuted(question):
        return None
    if graph not in certificate["files"]:
        # Only the search knows the counting arguments for groups on large sets.
        is_unknown = problem.rules.weeks > 1 and question.generators
        reason = problem.obstruction() or (is_unknown and certificate.get("argument"))
        require(reason, f"counting does not refute {problem}, and there is no {graph}")
        session.trusted.append(f"the argument that {problem} has no solution: {reason}")
        return None
    values = session.values(graph, lambda _: partial(check_node, question))
    space = space_of(question)
    return sum((values[space.key(root)] for root in space.roots()), Fraction())


def _refute_better(session: Session, certificate: Json, problem: Extremal) -> None:
    """Each number of rounds or blocks beyond the solution's, until one rules out the rest."""
    step, best = -1 if problem.rules.least else 1, 0
    if "solution" in certificate:
        best = _size_of_solution(certificate, problem)
    require(best or step > 0, "a covering always exists")
    for size in count(best + step, step) if step > 0 else range(best - 1, 0, -1):
        sized = problem.with_count(size)
        total = _count(session, certificate, sized, f"graph-{size}.jsonl")
        require(not total, "there is a better solution")
        if total is None or (best and has_next_best(Question.of(certificate, sized.rules))):
            return


def has_next_best(question: Question) -> bool:
    """Whether a far better design gives a slightly better one, by a block or round more or less."""
    holds_loose_blocks = question.rules.rounds and question.given and not question.gives_rounds
    return not (question.generators or holds_loose_blocks)


def _size_of_solution(certificate: Json, problem: Extremal) -> int:
    rules, t = problem.rules, problem.rules.strength
    require((key := KEYS[rules.form]) in certificate["solution"], f"the solution has no {key}")
    [week] = design = read_design(certificate["solution"], rules)
    blocks = blocks_of(design)
    met = Counter(part for block in blocks for part in combinations(block, t))
    require(
        Question.of(certificate, rules).is_met_by(design)
        and len(set(blocks)) == len(blocks)
        and (len(met) == comb(rules.players, t) if rules.least else max(met.values()) == 1)
        and (
            key == "blocks"
            or all(len({*sum(r, ())}) == len(r) * rules.size == rules.players for r in week)
        ),
        "the solution breaks the rules",
    )
    return len(blocks if key == "blocks" else week)
