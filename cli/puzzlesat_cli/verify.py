"""The `verify` verb."""

import gc
import sys
from typing import Any

import click

import puzzlesat
from puzzlesat_cli.exits import Exit
from puzzlesat_cli.options import (
    options_of,
    output_option,
    picture_format,
    picture_option,
)
from puzzlesat_cli.streams import reader_may_leave, say
from puzzlesat_cli.verb import Verb


@click.command("verify", cls=Verb)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--as", "problem", metavar="PROBLEM", help="Check this problem's sizes too.")
@options_of("verify")
@click.option(
    "--layout",
    metavar="LAYOUT",
    help="How to read the file: rows, columns, blocks, player-rows, player-columns, records, "
    "incidence, weeks or solutions.",
)
@click.option("--fields", metavar="NAMES", help="The fields of a record: player,round,group.")
@click.option("--lines", metavar="A-B", help="Read only these lines: 5-20, or 1-3,7-.")
@click.option(
    "--pattern",
    metavar="REGEX",
    help="Read a record from each match, by the named groups week, round, group and player.",
)
@click.option("--show", is_flag=True, help="Print the file with the role of each word.")
@click.option("--automorphisms", is_flag=True, help="Give the design's group and base blocks.")
@click.option("--compare", metavar="OTHER", help="Say whether this design is isomorphic, and how.")
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each file.")
@output_option
@picture_option
def command(
    files: tuple[str, ...], as_json: bool, timeout: float | None, output: str, **options: Any
) -> Exit:
    """Check a schedule, triple system, large set or jug plan from any source.

    FILE may be plain text, Markdown, CSV, .xlsx, HTML, JSON or a solver's output, and may hold
    several solutions; - is standard input. Jug plans need --as.

    \b
    Examples:
      puzzlesat verify schedule.csv
      puzzlesat verify week.txt --as kirkman:15 --automorphisms
      puzzlesat verify plan.txt --as jugs:3,5 --tap --goal 4
      clingo golf.lp | puzzlesat verify - --fields player,round,group

    Exit codes: 0 valid; 1 a rule is broken; 2 a file cannot be read; 3 time ran out.
    """
    from puzzlesat.deadline import Deadline
    from puzzlesat.errors import InputError
    from puzzlesat.files import display_name, replacing
    from puzzlesat.formats.writers import json_line
    from puzzlesat.verbs.verify import verify
    from puzzlesat.verbs.verify_report import report_json, report_text

    if [*files, *[options["compare"]] * len(files)].count("-") > 1:
        raise InputError("standard input can be read only once")
    picture = options.pop("picture")
    drawn_as = picture_format(len(files), as_json, output, picture)
    is_shown, listings = options.pop("show"), list[str]()
    gc.disable()  # a design is a million tuples without a cycle, and collecting doubles the time
    codes = [Exit.DONE]
    with Deadline(timeout).enforced() as deadline, replacing(output) as destination:
        for file in files:
            try:
                report = verify(file, show=listings.append if is_shown else None, **options)
            except InputError as error:
                if len(files) == 1:
                    raise
                say(f"puzzlesat: {error}")
                codes.append(Exit.BAD_INPUT)
                continue
            finally:
                _show(listings, is_aside=bool(as_json or drawn_as))
            deadline.check()
            if drawn_as:
                text = puzzlesat.picture(report, picture, format=drawn_as)
                say(report_text(report).rstrip())
            elif as_json:
                text = json_line(report_json(report, file))
            else:
                text = report_text(report, display_name(file) if len(files) > 1 else None)
            with reader_may_leave(sys.stdout):
                destination.write(text.encode(errors="backslashreplace"))
                destination.flush()
            codes.append(Exit.DONE if report.valid else Exit.NO)
    return max(codes)


def _show(listings: list[str], is_aside: bool) -> None:
    from puzzlesat.formats.readers.roles import LEGEND

    if listings:
        stream = sys.stderr if is_aside else sys.stdout
        with reader_may_leave(stream):
            stream.buffer.write(f"{''.join(listings)}{LEGEND}\n".encode(errors="backslashreplace"))
        listings.clear()
