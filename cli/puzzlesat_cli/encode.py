"""puzzlesat encode"""

from typing import Any

import click

import puzzlesat
from puzzlesat.cnf.compression import split_name
from puzzlesat.errors import InputError
from puzzlesat.verbs.reports import size_report
from puzzlesat_cli.exits import Exit
from puzzlesat_cli.options import chosen_format, options_of, output_option
from puzzlesat_cli.printing import progress_line
from puzzlesat_cli.verb import Verb


@click.command("encode", cls=Verb)
@click.argument("problem")
@options_of("encode")
@click.option("--variable-names", is_flag=True, help="Give each variable's meaning in a comment.")
@click.option(
    "--format",
    type=click.Choice(["dimacs", "wcnf", "text", "dlx"], case_sensitive=False),
    help="DIMACS; WCNF, as events are; text, each family's clauses in the variables' names; or "
    "dlx, a design's items and options, as -o FILE.dlx gives.",
)
@click.option("--cubes", is_flag=True, help="Write iCNF with cubes, as -o FILE.icnf does.")
@click.option(
    "--stats", is_flag=True, help="Show each constraint family's size; without -o, only that."
)
@click.option("--json", "as_json", is_flag=True, help="Give --stats as JSON.")
@output_option
def command(
    problem: str,
    variable_names: bool,
    format: str | None,
    cubes: bool,
    stats: bool,
    as_json: bool,
    output: str,
    **options: Any,
) -> Exit:
    """Write a problem as DIMACS CNF.

    The file describes itself, so decode needs nothing else. A jug formula holds the solutions
    of at most --max-steps moves (default 20), and an event's is MaxSAT in WCNF. A name ending
    in .bz2, .gz or .xz is compressed.

    \b
    Examples:
      puzzlesat encode kirkman:15 -o k.cnf
      puzzlesat encode event:10 --size 4 --rounds 3 -o e.wcnf
      puzzlesat encode steiner:31 --symmetry cyclic:31 -o s.dlx
      puzzlesat encode golfers:8-4-10 --encoding triska-musliu --break order --stats
    """
    plain_name, _ = split_name(output)
    chosen_format(None, False, plain_name)  # refuses the name of a picture
    format = format or ("dlx" if plain_name.lower().endswith(".dlx") else "dimacs")
    if format == "dlx" and (stats or as_json):
        raise InputError("--format dlx is no formula, so it takes no --stats")
    encoded, stats = puzzlesat.encode(problem, **options), stats or as_json
    if output != "-" or not stats:
        cubes = cubes or plain_name.endswith(".icnf")
        with progress_line(output) as progress:
            encoded.write(
                output, variable_names=variable_names, cubes=cubes, format=format, progress=progress
            )
    if stats:
        click.echo(size_report(encoded.families, as_json), nl=False)
    return Exit.DONE
