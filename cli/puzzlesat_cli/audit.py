"""puzzlesat audit"""

import sys
from typing import Any

import click

import puzzlesat
from puzzlesat.files import replacing
from puzzlesat.verbs.reports import audit_report
from puzzlesat_cli.exits import Exit
from puzzlesat_cli.options import chosen_format, options_of, output_option
from puzzlesat_cli.streams import reader_may_leave
from puzzlesat_cli.verb import Verb

_CODES = {
    "exact": Exit.DONE,
    "too-loose": Exit.NO,
    "too-strict": Exit.NO,
    "unknown": Exit.UNDECIDED,
}


@click.command("audit", cls=Verb)
@click.argument("problem")
@options_of("audit")
@click.option("--json", "as_json", is_flag=True, help="Give the verdict as JSON.")
@output_option
def command(problem: str, as_json: bool, output: str, **options: Any) -> Exit:
    """Check that an encoding has exactly the puzzle's solutions.

    It is compared with a plain search that uses no SAT. A problem that is too large for that is
    only sampled, and never called exact. With --up-to-isomorphism the encoding may break
    symmetry, but must keep a solution of each class; classify then stands in on larger problems.

    \b
    Examples:
      puzzlesat audit kirkman:9 --encoding lab.py:Textbook
      puzzlesat audit golfers:4-2-3 --encoding lab.py:FirstRound --up-to-isomorphism
      puzzlesat audit jugs:8,5,3 --goal 4,4,0 --encoding binary

    Exit codes: 0 exact; 1 too loose or too strict; 3 unknown.
    """
    format = "json" if chosen_format(None, as_json, output) == "json" else "text"
    with reader_may_leave(sys.stdout), replacing(output) as file:
        result = puzzlesat.audit(problem, **options)
        file.write(audit_report(result, format).encode())
    return _CODES[result.verdict]
