"""puzzlesat check"""

import sys
from dataclasses import asdict
from typing import Any

import click

import puzzlesat
from puzzlesat.files import collecting_inputs, replacing, spare
from puzzlesat.formats.writers import JSON_VERSION, json_line
from puzzlesat_cli.exits import Exit
from puzzlesat_cli.options import chosen_format, options_of, output_option
from puzzlesat_cli.printing import progress_line
from puzzlesat_cli.streams import reader_may_leave
from puzzlesat_cli.verb import Verb


@click.command("check", cls=Verb)
@click.argument("folder", metavar="DIR")
@click.option(
    "--export", metavar="DIR", help="Write each DRAT proof and its formula here, for drat-trim."
)
@options_of("check")
@click.option("--json", "as_json", is_flag=True, help="Give the verdict as JSON.")
@output_option
def command(folder: str, as_json: bool, output: str, **options: Any) -> Exit:
    """Check a certificate that --proof wrote.

    The checker shares only the rules with the search. It lists whatever else it has to trust.

    \b
    Examples:
      puzzlesat classify kirkman:15 --proof proofs
      puzzlesat check proofs
      puzzlesat check proofs --export pairs

    Exit codes: 0 valid; 1 a step fails; 2 it cannot be read; 3 time ran out.
    """
    as_json = chosen_format(None, as_json, output) == "json"
    with reader_may_leave(sys.stdout), replacing(output) as file:
        with progress_line() as progress, collecting_inputs() as inputs:
            result = puzzlesat.check(folder, progress=progress, **options)
        spare(inputs, output)
        text = "\ntrusted: ".join([result.message, *result.trusted]) + "\n"
        text = json_line({"version": JSON_VERSION, **asdict(result)}) if as_json else text
        file.write(text.encode(errors="backslashreplace"))
    return Exit.DONE if result.valid else Exit.NO
