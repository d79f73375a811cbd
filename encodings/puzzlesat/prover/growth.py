"""The graph of a design: partial designs grow level by level, and isomorphic ones are merged."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain
from math import factorial, prod
from random import Random

from puzzlesat.checker.clauses import Clause
from puzzlesat.checker.cover import Cover, Item, Option
from puzzlesat.checker.folder import Json
from puzzlesat.checker.groups import Permutation
from puzzlesat.checker.nodes import children_of
from puzzlesat.checker.partial import Partial, Space, space_of
from puzzlesat.checker.question import Design, Question, blocks_of
from puzzlesat.problems.rules import Rules
from puzzlesat.problems.solutions import BlockSystem, LargeSet, Schedule
from puzzlesat.prover.draft import Draft
from puzzlesat.prover.labels import PartialGraph, labelled, renaming_between
from puzzlesat.prover.leaves import Blocking, Leaf, Model, TooHard, conquer, exhaust
from puzzlesat.search.choice import QUICK
from puzzlesat.search.proofs import as_finished
from puzzlesat.search.pysat_solver import PysatSolver
from puzzlesat.search.solver import SolverChoice
from puzzlesat.search.workers import Workers
from puzzlesat.symmetry.canonical import DesignGraph

Labelled = Mapping[bytes, tuple[int, ...]]  # the labels of each class, by its canonical form
# Effort is in conflicts. These are the costs of a child and of a completion, written and checked.
_CHILD, _COMPLETION, _CLAUSES_A_CONFLICT = 20, 30, 5
_EASY, _MOST_GROWTH, _MOST_GROWTH_OF_A_TRY = 3000, 4_000_000, 200_000
_FEW, _SAMPLE = 3, 16


@dataclass
class _Node:
    partial: Partial
    labels: tuple[int, ...]
    weight: Fraction  # its share in the value of the root


@dataclass(frozen=True)
class _DesignLeaf(Leaf):
    question: Question
    partial: Partial
    classes: Labelled
    name = None

    def formula(self) -> tuple[list[Clause], Blocking]:
        _, clauses, options = _encoded(self.question, self.partial)
        return clauses, lambda model: [-x for x in model[: len(options)] if x > 0]

    def line(self, models: list[Model]) -> Json:
        space, completions = space_of(self.question), []
        cover, _, options = _encoded(self.question, self.partial)
        for model in models:
            true, images = [x for x in model[: len(options)] if x > 0], None
            if self.classes:
                whole = cover.extended([options[x - 1] for x in true])
                key, labels = labelled(graph_of(space.rules, space.design(whole)))
                if key in self.classes:
                    images = [p + 1 for p in renaming_between(labels, self.classes[key])]
            completions.append([true, images])
        return {"node": self.partial, "completions": completions}


@lru_cache(maxsize=1)
def _encoded(question: Question, node: Partial) -> tuple[Cover, list[Clause], list[Option]]:
    cover = Cover(space_of(question), node)
    return cover, *cover.formula()


def graph_of(rules: Rules, design: Design) -> DesignGraph:
    players = range(1, rules.players + 1)
    if rules.form is BlockSystem:
        return DesignGraph(BlockSystem(tuple(blocks_of(design))), players)
    return DesignGraph(Schedule(design[0]) if rules.form is Schedule else LargeSet(design), players)


class Growth:
    """Writes one graph. A mere try gives up with `TooHard` where the graph would be large."""

    def __init__(
        self, question: Question, draft: Draft, name: str, workers: Workers, is_a_try: bool
    ) -> None:
        self._question, self._draft, self._name, self._workers = question, draft, name, workers
        self._is_a_try, self._spent, self._nodes = is_a_try, 0, 0
        space = space_of(question)  # a child's graph has all rounds and the group
        self._child_cost = _CHILD + space.rounds * space.rules.weeks + len(space.group.elements)

    def write(self, classes: Labelled, choice: SolverChoice) -> None:
        self._workers.describe = lambda: f"proving: {self._nodes:,} partial designs"
        leaves = list(chain.from_iterable(map(self._leaves_below, self._calendars())))
        jobs = (_DesignLeaf(self._question, node.partial, classes) for node in leaves)
        conquer(jobs, self._draft, self._name, self._workers, choice, not self._is_a_try)

    def _calendars(self) -> Iterator[_Node]:
        """The nodes at which all weeks and rounds have their stabilisers."""
        space = space_of(self._question)
        for root in space.roots():
            level = [_Node(root, (), Fraction(1))]
            while level:
                yield from (node for node in level if not space.openings(node.partial))
                lines, level = self._grown([n for n in level if space.openings(n.partial)])
                self._add(lines)

    def _leaves_below(self, calendar: _Node) -> list[_Node]:
        """The first level that is easy, or else the one whose nodes stand for the most.

        There the completions are fewest, since each stands for as many solutions as its node.
        """
        level, lines, start = [calendar], list[Json](), self._spent
        best, best_score = level, Fraction()
        while level and self._spent - start < _MOST_GROWTH and len(level) < 10 * len(best) + 1000:
            score = Fraction(sum(n.weight for n in level) * self._orders(level[0]), len(level))
            if score >= best_score:
                self._add(lines)
                best, best_score, lines = level, score, []
                # A few nodes grow for less than a failed sample costs.
                if self._is_easy(level, _EASY + 3 * (self._spent - start) * (len(level) > _FEW)):
                    return level
            more, following = self._grown(level)
            if len(more) < len(level):  # some are whole
                break
            lines, level = lines + more, following
        if len(level) < len(best):  # growing on has done the solver's work
            self._add(lines)
            return level
        return best

    def _orders(self, node: _Node) -> int:
        cover = Cover(space_of(self._question), node.partial)
        return prod(factorial(len(slots)) for slots in cover.twins)

    def _is_easy(self, level: list[_Node], effort: int) -> bool:
        nodes = Random(0).sample(level, min(len(level), _SAMPLE))
        leaves = [_DesignLeaf(self._question, node.partial, {}) for node in nodes]
        return self._workers.call(partial(_fit, leaves, effort * len(leaves) // len(level)))

    def _grown(self, level: list[_Node]) -> tuple[list[Json], list[_Node]]:
        size = min(20, len(level) // self._workers.capacity + 1)
        tasks = (
            partial(_branches, self._question, first, [n.partial for n in level[first:][:size]])
            for first in range(0, len(level), size)
        )
        lines, following = [], dict[bytes, _Node]()
        for number, item, children in sorted(chain(*as_finished(self._workers, tasks))):
            parent, copies = level[number], list[Permutation | None]()
            for child, share, key, labels in children:
                known = following.setdefault(key, _Node(child, labels, Fraction()))
                known.weight += parent.weight * share
                renaming = renaming_between(labels, known.labels)
                copies.append(None if labels == known.labels else renaming[1:])
            lines.append({"node": parent.partial, "item": item, "copies": copies})
            self._spent += self._child_cost * (len(children) + 1)
        self._nodes += len(following)
        if self._is_a_try and self._spent > _MOST_GROWTH_OF_A_TRY:
            raise TooHard
        return lines, list(following.values())

    def _add(self, lines: list[Json]) -> None:
        for line in lines:
            self._draft.add_line(self._name, line)


def _fit(leaves: list[_DesignLeaf], effort: int) -> bool:
    """Whether so much effort exhausts them all."""
    for leaf in leaves:
        clauses, blocking = leaf.formula()
        effort -= len(clauses) // _CLAUSES_A_CONFLICT
        with PysatSolver(QUICK) as solver:
            models, is_all = exhaust(solver, clauses, blocking, effort, effort // _COMPLETION)
            effort -= solver.conflicts + _COMPLETION * len(models)
        if not is_all:
            return False
    return effort >= 0


_Child = tuple[Partial, Fraction, bytes, tuple[int, ...]]


def _branches(
    question: Question, first: int, partials: list[Partial]
) -> list[tuple[int, Item | None, list[_Child]]]:
    """For each partial design that is not whole: its number, its item and its children."""
    space, branches = space_of(question), []
    for number, node in enumerate(partials, first):
        item = None
        if space.openings(node) or (item := _next_item(space, Cover(space, node))):
            known: dict[Partial, tuple[bytes, tuple[int, ...]]] = {}
            children = []
            for child, share in children_of(space, node, item):
                if (developed := space.developed(child, space.identity)) not in known:
                    known[developed] = labelled(PartialGraph(space, developed))
                children.append((child, share, *known[developed]))
            branches.append((number, item, children))
    return branches


def _next_item(space: Space, cover: Cover) -> Item | None:
    """Finishing one round, or one player, after another lets the most nodes be merged."""
    given = {min(space.group.orbit(0, block)) for block in blocks_of(space.question.given)}
    options = cover.matrix.options
    moves = [len(space.group.orbit(0, (player,))) for player in space.identity]

    def rank(item: Item) -> tuple[int, ...]:
        kind, place, players = item
        if not any(cover.copies(option) > 0 for option in options[item]):
            return (0,)
        if kind == "block":
            return (1,) if players in given else (3,)
        week = cover.matrix.slots[place][0] if kind == "seat" else place
        order = 0 if kind == "seat" and cover.rounds[place] else 2 if kind == "seat" else 1
        # Players whom the group hardly moves keep most of its normaliser, so they go first.
        turns = sorted(moves[player] * len(moves) + player for player in players)
        return 4 if week else 2, week, order, -len(players), *turns

    exact = (item for item, room in cover.room.items() if 0 < room == cover.need(item))
    return min(exact, key=rank, default=None)
