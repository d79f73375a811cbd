"""puzzlesat sample"""

import sys
from typing import Any

import click

import puzzlesat
from puzzlesat.files import LeaveUnwritten, is_occupied, replacing
from puzzlesat.verbs.sample import sample_report
from puzzlesat_cli.exits import Exit
from puzzlesat_cli.options import chosen_format, format_options, options_of
from puzzlesat_cli.printing import outcome, tell
from puzzlesat_cli.streams import reader_may_leave, say
from puzzlesat_cli.verb import Verb


@click.command("sample", cls=Verb)
@click.argument("problem")
@click.option("--count", type=int, default=1, metavar="N", help="Draw N times.  [default: 1]")
@options_of("sample")
@format_options
def command(problem: str, format: str | None, as_json: bool, output: str, **options: Any) -> Exit:
    """Draw solutions uniformly at random.

    The draws are independent, so one may repeat another. They need a complete count, for which
    --timeout is 300 by default. Without --seed, a new one is taken and printed. PROBLEM may also
    be a DIMACS file.

    \b
    Examples:
      puzzlesat sample kirkman:15
      puzzlesat sample steiner:13 --count 3000 --seed 1 -o systems.jsonl

    Exit codes: 0 drawn; 1 there is no solution; 3 the count is out of reach.
    """
    chosen, had_file = chosen_format(format, as_json, output), is_occupied(output)
    with reader_may_leave(sys.stdout), replacing(output) as file:
        result, code = outcome(lambda show: puzzlesat.sample(problem, progress=show, **options))
        if output != "-" and not result.solutions:
            raise LeaveUnwritten
        file.write(sample_report(result, chosen).encode())
    if result.solutions:
        tell(result, output == "-" and chosen in ("text", "json", "gap", "sage"), None)
        return code
    say(result.message + (f"; {output} is left as it was" if had_file else ""))
    return Exit.NO if result.complete else code
