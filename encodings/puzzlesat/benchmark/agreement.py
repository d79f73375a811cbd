"""Runs that were asked the same must answer the same. Only this checks "none" and "no more"."""

from collections import defaultdict

from puzzlesat.benchmark.runs import Record, Run
from puzzlesat.errors import SearchError
from puzzlesat.problems.jugs import Jugs
from puzzlesat.words import plural


class Agreement:
    def __init__(self) -> None:
        # For each question, the first run that gave each answer.
        self._heard: dict[object, dict[object, tuple[Run, Record]]] = defaultdict(dict)

    def check(self, run: Run, record: Record) -> None:
        """Raises `SearchError` if the record contradicts one that was checked before."""
        heard = self._heard[_question(run)]
        for earlier_run, earlier in heard.values():
            if _contradicts(earlier, record) or _contradicts(record, earlier):
                raise SearchError(
                    f"runs disagree: {earlier_run} gives {claim(earlier)}, "
                    f"but {run} gives {claim(record)}"
                )
        heard.setdefault((record.status, record.answer), (run, record))


def claim(record: Record) -> str:
    if record.answer is None:
        return record.status
    if record.status == "sat":
        return plural(record.answer, "move")
    solutions = plural(record.answer, "solution")
    return solutions if record.status == "complete" else f"at least {solutions}"


def _question(run: Run) -> object:
    """A prescribed symmetry loses solutions. What breaking players leaves is up to the encoding."""
    symmetry = run.formula_options.get("symmetry", "none").strip().lower()
    breaking = run.formula_options.get("breaking", "").lower()
    is_thinned = breaking == "players" and run.task != "solve" and not isinstance(run.problem, Jugs)
    return (
        run.problem,
        run.task == "solve",
        run.multiplier,
        "none" if symmetry == "auto" else symmetry,
        is_thinned and run.formula_options.get("encoding", "default"),
    )


def _contradicts(record: Record, other: Record) -> bool:
    if record.status == "complete":  # even an unfinished count is a lower bound
        return (other.answer or 0) > (record.answer or 0)
    if record.status == "sat":
        return other.status == "unsat" or (other.status == "sat" and other.answer != record.answer)
    return False
