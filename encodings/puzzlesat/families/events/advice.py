"""The event to try in place of a perfect schedule."""

import os
import shlex

from puzzlesat.arguments import flag
from puzzlesat.options import Options
from puzzlesat.problems.designs import DesignProblem, Kirkman

_KEPT = ("names", "name_column", "given", "layout", "fields", "lines", "pattern")


def as_event(problem: DesignProblem, options: Options) -> str:
    typed = {key: options.get(key) for key in _KEPT}
    kept = {key: str(value) for key, value in typed.items() if isinstance(value, str | os.PathLike)}
    words = [
        "event" if "names" in kept else f"event:{problem.players}",
        "--size",
        str(problem.rules.size),
    ]
    if isinstance(problem, Kirkman):  # all are to meet
        words += ["--aim", "mix"]
    elif problem.rules.rounds:
        words += ["--rounds", str(problem.rules.rounds)]
    words += [word for key, value in kept.items() for word in (flag(key), value)]
    return f"try: puzzlesat solve {shlex.join(words)}"
