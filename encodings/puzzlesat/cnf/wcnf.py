"""MaxSAT in the format of the MaxSAT Evaluations since 2022, and the answers of its solvers.

A hard clause starts with h, a soft one with its weight, and there is no header.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from puzzlesat.cnf.dimacs_writer import clause_lines
from puzzlesat.cnf.status import Status
from puzzlesat.errors import InputError

Soft = tuple[int, Sequence[int]]
_OPTIMUM = "OPTIMUM FOUND"
_STATUSES = {
    _OPTIMUM: Status.SAT,
    "SATISFIABLE": Status.SAT,
    "UNSATISFIABLE": Status.UNSAT,
    "UNKNOWN": Status.UNKNOWN,
}


def hard_lines(dimacs_lines: bytes) -> bytes:
    return b"".join(b"h " + line for line in dimacs_lines.splitlines(keepends=True))


def soft_lines(soft: Iterable[Soft]) -> bytes:
    return clause_lines([[weight, *clause] for weight, clause in soft])


def cost(soft: Iterable[Soft], model: Collection[int]) -> int:
    return sum(weight for weight, clause in soft if not any(x in model for x in clause))


class Outcome(NamedTuple):
    status: Status
    literals: set[int]
    optimum: bool = False
    cost: int | None = None  # as the solver states it
    doubt: str = "the solver gave no answer"  # why the status is unknown


def read_outcome(text: str, name: str, variables: int) -> Outcome:
    """The model is a string of 0s and 1s, or literals as before 2020. The last one counts."""
    statuses, values, stated, previous = set(), list[str](), None, ""
    for words in filter(None, map(str.split, text.upper().splitlines())):
        if words[0] == "S" and " ".join(words[1:]) in _STATUSES:
            statuses.add(" ".join(words[1:]))
        elif words[0] == "O" and len(words) == 2 and re.fullmatch("[0-9]{1,18}", words[1]):
            stated = int(words[1])
        elif words[0] == "V":
            values = (values if previous == "V" else []) + words[1:]
        previous = previous if words[0] == "C" else words[0]
    if not statuses:  # as from a solver that was stopped; the Evaluations take that for unknown
        advice = "; to decode its model all the same, add 's SATISFIABLE'" * bool(values)
        return Outcome(Status.UNKNOWN, set(), doubt=f"{name} has no status line{advice}")
    found = {_STATUSES[status] for status in statuses}
    if Status.UNSAT in found and (len(found) > 1 or values):
        raise InputError(f"{name} says unsatisfiable, and contradicts that elsewhere")
    if not values:
        if Status.SAT in found:
            raise InputError(f"{name} holds no model; RC2 prints it with -vv")
        return Outcome(found.pop(), set())
    return Outcome(Status.SAT, _model(values, name, variables), _OPTIMUM in statuses, stated)


def _model(values: list[str], name: str, variables: int) -> set[int]:
    if re.fullmatch("[01]+", bits := "".join(values)):
        if len(bits) != variables:
            raise InputError(f"{name} has {len(bits)} values for {variables} variables")
        return {v if bit == "1" else -v for v, bit in enumerate(bits, 1)}
    if not all(re.fullmatch("-?[0-9]{1,10}", value) for value in values):
        raise InputError(f"{name}: the model is damaged or cut off")
    model = set(map(int, values)) - {0}
    if both := next((literal for literal in model if -literal in model), 0):
        raise InputError(f"{name} makes variable {abs(both)} both true and false")
    return model
