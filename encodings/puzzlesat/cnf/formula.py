"""A formula under construction: declared variables, and clauses that stream to a sink."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from operator import neg
from typing import Any

from puzzlesat.errors import InputError, TooLargeError

Clause = list[int]
Words = tuple[str | int, ...]  # text, and literals that stand for their own words
Sink = Callable[[list[Clause]], object]

# Constants behave as literals (TRUE == -FALSE), and `Formula.add` simplifies them away.
TRUE = 1 << 31
FALSE = -TRUE
DEFAULT_MAX_CLAUSES = 10_000_000
_BATCH = 10_000
_MOST_SPELLED = 4


def too_large(what: str, clauses: int | None, limit: int) -> TooLargeError:
    size = "too many" if clauses is None or clauses > 10**24 else f"about {clauses:,}"
    return TooLargeError(
        f"{what} needs {size} clauses; the limit is {limit:,}, and --max-clauses raises it"
    )


class Variables:
    """Consecutive variables, one for each key. An undeclared key is a `KeyError`."""

    def __init__(
        self, name: str, keys: Iterable[Hashable], first: int, meaning: Callable[[Any], str] | None
    ) -> None:
        self.name = name
        self._variable = {key: variable for variable, key in enumerate(keys, first)}
        self._meaning = meaning

    def __getitem__(self, key: Hashable) -> int:
        return self._variable[key]

    def __iter__(self) -> Iterator[int]:
        return iter(self._variable.values())

    def __len__(self) -> int:
        return len(self._variable)

    def items(self) -> Iterable[tuple[Any, int]]:
        return self._variable.items()

    def meanings(self) -> Iterator[tuple[int, str]]:
        meaning = self._meaning or (lambda key: f"{self.name}{key}")
        return ((variable, meaning(key)) for key, variable in self.items())

    def symbols(self) -> Iterator[tuple[int, str]]:
        if self._meaning:
            return ((variable, f"[{meaning}]") for variable, meaning in self.meanings())
        indices = ((v, key if isinstance(key, tuple) else (key,)) for key, v in self.items())
        return ((v, f"{self.name}({','.join(map(str, index))})") for v, index in indices)


@dataclass
class FamilySize:
    """The clauses of one constraint family, and the auxiliary variables that it introduces."""

    variables: int = 0
    clauses: int = 0


class Formula:
    """Hands out variables, and passes clauses on in batches so that memory stays flat."""

    def __init__(
        self, sink: Sink, max_clauses: int = DEFAULT_MAX_CLAUSES, is_trusted: bool = True
    ) -> None:
        self._is_trusted = is_trusted  # or else each literal is checked
        self.variable_count = 0
        self.clause_count = 0
        self.groups: list[Variables] = []
        self.families: dict[str, FamilySize] = {}
        self.sentences: dict[str, str] = {}
        # Of auxiliary literals. They are kept only for a formula that is to be read.
        self.meanings: dict[int, Words] | None = None
        self.soft: list[tuple[int, Clause]] = []  # with their weights; they pass through no sink
        self.current_family = "unnamed"
        self.current_part: str | None = None
        self.has_empty_clause = False
        self.max_clauses = max_clauses
        self._sink = sink
        self._batch: list[Clause] = []
        self._checked = 0  # so many clauses of the batch

    def variables(
        self, name: str, keys: Iterable[Hashable], meaning: Callable[[Any], str] | None = None
    ) -> Variables:
        """Declare a variable for each key. `meaning` puts a key into words."""
        self._check_batch()
        group = Variables(name, keys, self.variable_count + 1, meaning)
        self.variable_count += len(group)
        self.groups.append(group)
        return group

    def auxiliaries(self, count: int, meaning: Callable[[int], str | Words] | None = None) -> range:
        """They are counted with the current family. `meaning` puts the i-th into words."""
        self._check_batch()
        self._size().variables += count
        self.variable_count += count
        new = range(self.variable_count - count + 1, self.variable_count + 1)
        if meaning and self.meanings is not None:
            for index, variable in enumerate(new):
                words = meaning(index)
                self.meanings[variable] = words if isinstance(words, tuple) else (str(words),)
        return new

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        """Name some clauses of a family that a core can do without, such as one given round."""
        self.flush()
        self.current_part = name
        yield
        self.flush()
        self.current_part = None

    @contextmanager
    def family(self, name: str, sentence: str | None = None) -> Iterator[None]:
        """Name the clauses added in this block, and say what they state."""
        self.flush()
        if sentence:
            self.sentences[name] = sentence
        outer, self.current_family = self.current_family, name
        try:
            yield
            self.flush()
        finally:
            self.current_family = outer

    @contextmanager
    def without_clauses(self) -> Iterator[None]:
        """Keep the variables of this block, and drop its clauses."""
        self.flush()
        kept = self._sink, self.clause_count, self.has_empty_clause, self.families
        self._sink, self.families = lambda clauses: None, {}
        yield
        self.flush()
        self._sink, self.clause_count, self.has_empty_clause, self.families = kept

    def add(self, clause: Iterable[int]) -> None:
        """Add a clause, without its constants and repeats. A tautology is dropped."""
        literals = dict.fromkeys(clause)
        literals.pop(FALSE, None)
        for literal in literals:
            if literal == TRUE or (-literal in literals and literal):  # a 0 is refused later
                return
        self.has_empty_clause |= not literals
        self._batch.append(list(literals))
        if len(self._batch) >= _BATCH:
            self.flush()

    def extend(self, clauses: Iterable[Clause]) -> None:
        """The fast path, for clauses that hold no constant and no variable twice."""
        remaining = iter(clauses)
        while batch := list(islice(remaining, _BATCH)):
            self._batch += batch
            if len(self._batch) >= _BATCH:
                self.flush()

    def equal(self, a: int, b: int, *conditions: int) -> None:
        """a and b have the same value whenever all the conditions hold."""
        unless = [-condition for condition in conditions]
        self.add([*unless, -a, b])
        self.add([*unless, a, -b])

    def define_any(self, result: int, literals: Sequence[int]) -> None:
        """`result` holds exactly when some of the literals does."""
        self.add([-result, *literals])
        for literal in literals:
            self.add([-literal, result])

    def any_of(self, literals: Iterable[int], meaning: str | None = None) -> int:
        """A literal that holds exactly when some of the literals does."""
        return self._junction(literals, 1, meaning)

    def all_of(self, literals: Iterable[int], meaning: str | None = None) -> int:
        """A literal that holds exactly when all the literals do."""
        return self._junction(literals, -1, meaning)

    def _junction(self, literals: Iterable[int], sign: int, meaning: str | None) -> int:
        """A disjunction, or by De Morgan's law with the sign -1 a conjunction."""
        distinct = [
            x for x in dict.fromkeys(literals if sign > 0 else map(neg, literals)) if x != FALSE
        ]
        if TRUE in distinct:
            return sign * TRUE
        if len(distinct) <= 1:
            return sign * (distinct[0] if distinct else FALSE)
        self._check([distinct])
        result = self.auxiliaries(1)[0]
        self.define_any(result, distinct)
        if self.meanings is not None:
            joint, members = " or " if sign > 0 else " and ", [sign * x for x in distinct]
            shown: Sequence[str | int] = members
            if len(members) > _MOST_SPELLED:
                shown = [members[0], "…", members[-1]]
            spelled = tuple(word for member in shown for word in (joint, member))[1:]
            self.meanings[sign * result] = (str(meaning),) if meaning else spelled
        return sign * result

    def flush(self) -> None:
        if self._batch:
            self._check_batch()
            batch, self._batch, self._checked = self._batch, [], 0
            self._size().clauses += len(batch)
            self.clause_count += len(batch)
            if self.clause_count > self.max_clauses:
                raise too_large("the formula", None, self.max_clauses)
            self._sink(batch)

    def check_literal(self, literal: object, where: str, earlier: int = 0) -> None:
        """Refuse all but the variables that followed the `earlier` ones, and their negations."""
        size = abs(literal) if type(literal) is int else 0
        if not earlier < size <= self.variable_count:
            fault = f"{where} {literal!r:.40}, which is no declared variable"
            if 0 < size < TRUE:
                fault += "; if it is remembered from another formula, keep that cache on self"
            raise InputError(fault)

    def _check_batch(self) -> None:
        """Before there are more variables, one of which a stray number would then pass for."""
        if not self._is_trusted:
            self._check(self._batch[self._checked :])
            self._checked = len(self._batch)

    def _check(self, clauses: list[Clause]) -> None:
        """A stray 0 would end a clause of a DIMACS file early."""
        if not self._is_trusted:
            where = f"a clause of the family {self.current_family!r} has"
            for literal in {literal for clause in clauses for literal in clause}:
                self.check_literal(literal, where)

    def _size(self) -> FamilySize:
        return self.families.setdefault(self.current_family, FamilySize())
