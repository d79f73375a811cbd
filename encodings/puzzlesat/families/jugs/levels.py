"""What the symbolic jug encodings share. They differ only in how a number is written."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence, Sized
from functools import partial
from itertools import combinations
from math import gcd

from puzzlesat.cnf.formula import FALSE, TRUE, Formula, Words
from puzzlesat.cnf.hooks import once_for_each_key
from puzzlesat.errors import InputError
from puzzlesat.families.jugs.graph import goal_cases, moves_of
from puzzlesat.families.jugs.landmarks import Landmarks
from puzzlesat.families.jugs.recipe import JugRecipe
from puzzlesat.families.jugs.unrolling import Unrolling
from puzzlesat.problems.jugs import Jugs, Move, State, jug_name

Number = Sequence[int]


def unit_of(jugs: Jugs) -> int:
    """Every amount that ever occurs is a multiple of this."""
    return gcd(*jugs.capacities, *jugs.start)


def _differ(state: Number, other: Number, place: int) -> Words:
    return state[place], " ≠ ", other[place]


class JugEncoding(Unrolling):
    """The base of an encoding with a number, as a list of variables, for each jug and step.

    A subclass says how numbers are written and poured. Amounts are in multiples of the gcd of
    the capacities and the start, which is an invariant. Jugs and steps count from 0.
    """

    _framework = (
        "start",
        "goal",
        "one move until the goal",
        "a move changes something, and empties or fills a jug",
        "other jugs keep their levels",
        "no state twice",
        "levels",
        "conserved volume",
        "effect of a move",
    )

    def __init__(self, recipe: JugRecipe, formula: Formula) -> None:
        super().__init__(recipe, formula)
        self.unit = unit_of(self.jugs)
        self.capacities = [capacity // self.unit for capacity in self.jugs.capacities]
        self.levels: list[list[Number]] = []
        self._goal: list[int] = []
        self._landmarks = [Landmarks(formula, self.jugs, sign) for sign in (-1, 1)]
        self._holds = once_for_each_key(self._level_is, formula, f"{type(self).__name__}.equals")

    @abstractmethod
    def number(self, largest: int, what: str) -> Number:
        """Variables for a number from 0 to `largest`, with one assignment for each value."""

    @abstractmethod
    def equals(self, number: Number, value: int) -> int:
        """A literal that holds exactly when the number has this value."""

    @abstractmethod
    def pour(self, step: int, sources: Sequence[int], targets: Sequence[int]) -> None:
        """If `sources[i]` and `targets[j]` hold, set the next levels of jugs i and j."""

    def conserve(self, levels: Sequence[Number], volume: int) -> None:
        """Optional redundant clauses: the levels add up to the volume."""

    @classmethod
    def step_clauses(cls, capacities: Sequence[int]) -> tuple[int, int]:
        """Estimates of the clauses of one step, and of the variables of one state."""
        return 0, 0

    @classmethod
    def predicted_clauses(cls, recipe: JugRecipe) -> int:
        jugs = recipe.problem
        step, digits = cls.step_clauses([c // unit_of(jugs) for c in jugs.capacities])
        return (step + 8 * len(moves_of(jugs))) * max(
            recipe.horizon, 1
        ) + digits * recipe.horizon**2

    def constrain(self) -> None:
        self.begin(self.jugs.start)
        for _ in range(self.recipe.horizon):
            self.extend()
            self.forbid_repeats()
        if not self.recipe.open_ended:
            with self.formula.family("goal", "The last state is a goal."):
                self.formula.add([self._goal[-1]])

    @property
    def at_goal(self) -> int:
        """The literal for the goal after the steps so far."""
        return self._goal[-1]

    def begin(self, start: State | None) -> None:
        """Add the first state. Without a start it is any state that the invariants allow."""
        self._add_state()
        with self.formula.family("start", "The jugs begin at the start."):
            for literal in self.state_literals(0, start or ()):
                self.formula.add([literal])

    def extend(self) -> None:
        """Add a step."""
        formula, t = self.formula, len(self.levels) - 1
        if t == len(self.move):
            self._declare_step()
        self._choose_move(t, self._goal[t])
        self._add_state()
        made = [(move, self.move[t][k]) for k, move in enumerate(self.moves)]
        pours = [(move, x) for move, x in made if None not in (move.source, move.target)]
        everyone = range(len(self.capacities))

        with formula.family("effect of a move", "The move decides the next levels of its jugs."):
            sources, targets = (self._by_jug(t, pours, end) for end in ("source", "target"))
            self.pour(t, sources, targets)

        with formula.family(
            "a move changes something, and empties or fills a jug",
            "A move has water to give and room to take it, and goes on as far as it can.",
        ):
            for move, x in made:
                formula.add([-x, -self._is_empty(t, move.source)])
                formula.add([-x, -self._is_full(t, move.target)])
                formula.add(
                    [-x, self._is_empty(t + 1, move.source), self._is_full(t + 1, move.target)]
                )

        with formula.family(
            "other jugs keep their levels", "A jug that the move does not touch stays as it is."
        ):
            for jug in everyone:
                touching = (x for move, x in made if jug in (move.source, move.target))
                touched = formula.any_of(touching, f"move {t + 1} touches jug {jug_name(jug)}")
                for before, after in zip(self.levels[t][jug], self.levels[t + 1][jug], strict=True):
                    formula.equal(before, after, -touched)

    def extend_shortest(self) -> None:
        """Add a step of a plan from the start, given that none has fewer moves."""
        self.formula.add([-self.at_goal])
        self.extend()
        self.forbid_detours()
        made = list(zip(self.moves, self.move[len(self.levels) - 2], strict=True))
        with self.formula.family("few moves to spare"):
            for landmarks, end in zip(self._landmarks, ("source", "target"), strict=True):
                landmarks.step(self._by_jug(len(self.levels) - 2, made, end), self.at_goal)

    def _by_jug(self, step: int, made: list[tuple[Move, int]], end: str) -> list[int]:
        """For each jug, the literal for "it is the source", or the target, of one of the moves."""
        verb = "pours from" if end == "source" else "pours into"
        return [
            self.formula.any_of(
                (x for move, x in made if getattr(move, end) == jug),
                f"move {step + 1} {verb} jug {jug_name(jug)}",
            )
            for jug in range(len(self.capacities))
        ]

    def forbid_repeats(self) -> None:
        """If the last step moves, it leads to a new state."""
        *earlier, last = [[x for level in state for x in level] for state in self.levels]
        with self.formula.family("no state twice", "No move leads to an earlier state."):
            for state in earlier[:-1]:
                differs = self.formula.auxiliaries(len(last), partial(_differ, state, last))
                self.formula.add([-self.moving[len(earlier) - 1], *differs])
                for d, a, b in zip(differs, state, last, strict=True):
                    if a == b or a == -b or TRUE in (a, b, -a, -b):  # only a user's numbers
                        self.formula.equal(a, -b, d)
                    else:
                        self.formula.extend([[-d, a, b], [-d, -a, -b]])

    def forbid_detours(self) -> None:
        """Keep some shortest plan, by ruling out what the last two moves need never be.

        Two pours between the same jugs do no more than the second alone. Moves on different
        jugs commute, so one order of them is enough.
        """
        if (steps := len(self.levels) - 1) < 2:
            return
        first, second = self.move[steps - 2 : steps]
        jugs = [{move.source, move.target} - {None} for move in self.moves]
        with self.formula.family("no detours"):
            for k, later in combinations(range(len(jugs)), 2):
                if jugs[k] == jugs[later]:
                    self.formula.add([-first[k], -second[later]])
                if jugs[k] == jugs[later] or not jugs[k] & jugs[later]:
                    self.formula.add([-first[later], -second[k]])

    def state_literals(self, step: int, state: State) -> list[int]:
        return [self._has(step, jug, amount) for jug, amount in enumerate(state)]

    def _add_state(self) -> None:
        formula, t, jugs = self.formula, len(self.levels), self.jugs
        with formula.family("levels", "Each jug has exactly one level at each step."):
            self.levels.append([self._level(t, jug) for jug in range(len(self.capacities))])
        if not jugs.tap and not jugs.drain:
            with formula.family(
                "conserved volume", "The levels always add up to those of the start."
            ):
                self.conserve(self.levels[t], sum(jugs.start) // self.unit)
        with formula.family("goal"):
            cases = [[self._has(t, *level) for level in case.items()] for case in goal_cases(jugs)]
            words = f"the goal holds after {t} moves"
            met = [formula.all_of(case, words if len(cases) == 1 else None) for case in cases]
            self._goal.append(formula.any_of(met, words))

    def _level(self, step: int, jug: int) -> Number:
        number = self.number(self.capacities[jug], f"jug {jug_name(jug)} after {step} moves")
        if not self.recipe.is_standard:
            where = f"{type(self).__name__}.number gives"
            if not (isinstance(number, Iterable) and isinstance(number, Sized)):
                raise InputError(f"{where} {number!r:.40}, which is no list of literals")
            if step and len(number) != len(self.levels[0][jug]):
                raise InputError(f"{where} lists of different lengths for jug {jug_name(jug)}")
            last_move = self.moving[-1] if self.recipe.horizon else 0
            for literal in number:
                if literal not in (TRUE, FALSE):
                    self.formula.check_literal(literal, where, last_move)
        return number

    def _level_is(self, step: int, jug: int, amount: int) -> int:
        formula, earlier = self.formula, self.formula.variable_count
        literal = self.equals(self.levels[step][jug], amount)
        if formula.meanings and literal in formula.meanings and abs(literal) > earlier:
            words = f"jug {jug_name(jug)} after {step} moves: exactly {amount * self.unit}"
            formula.meanings[literal] = (words,)
        return literal

    def _describe_sum(self, step: int, jugs: Iterable[int]) -> str:
        return f"jugs {' + '.join(map(jug_name, jugs))} after {step} moves"

    def _has(self, step: int, jug: int, amount: int) -> int:
        return FALSE if amount % self.unit else self._holds(step, jug, amount // self.unit)

    def _is_empty(self, step: int, jug: int | None) -> int:
        return FALSE if jug is None else self._holds(step, jug, 0)

    def _is_full(self, step: int, jug: int | None) -> int:
        return FALSE if jug is None else self._holds(step, jug, self.capacities[jug])
