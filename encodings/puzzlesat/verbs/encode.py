"""A problem as a formula."""

import hashlib
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import cached_property, partial
from typing import BinaryIO, Unpack

from puzzlesat.arguments import one_of
from puzzlesat.cnf.compression import packing, split_name
from puzzlesat.cnf.dimacs_writer import clause_lines, comment_lines, cube_lines, projection_comments
from puzzlesat.cnf.formula import Clause, FamilySize, Sink
from puzzlesat.cnf.readable import readable_lines
from puzzlesat.cnf.scramble import Scramble
from puzzlesat.cnf.wcnf import hard_lines, soft_lines
from puzzlesat.errors import InputError
from puzzlesat.families.capabilities import Coverable
from puzzlesat.families.family import Family
from puzzlesat.files import PathLike, collecting_inputs, replacing, spare
from puzzlesat.options import FormulaOptions
from puzzlesat.problems.solutions import Assignment, Solution
from puzzlesat.problems.specs import ProblemLike, command_words
from puzzlesat.progress import Pace, Progress
from puzzlesat.search.cubes import cubes_by_lookahead
from puzzlesat.search.diagnosis import clauses_by_family, rejecting_family
from puzzlesat.search.recipe import Encoding, Literals, Recipe
from puzzlesat.search.settings import Settings
from puzzlesat.verbs.preparation import prepare

DIMACS_VERSIONS = PLAIN_VERSION, SCRAMBLED_VERSION = 1, 2
_FORMATS = ("dimacs", "wcnf", "text", "dlx")


class Encoded:
    """A formula. It is built on first use, and `write` streams it without keeping it."""

    def __init__(
        self, family: Family, settings: Settings, inputs: set[str], asked_breaking: str | None
    ) -> None:
        self._asked_breaking = asked_breaking and asked_breaking.lower()
        self._family, self._settings, self._inputs = family, settings, inputs
        self._built: Encoding[Recipe] | None = None
        self._scramble: Scramble | None = None
        self._literals: dict[tuple[tuple[int, ...], int | None], int] = {}

    @cached_property
    def clauses(self) -> list[Clause]:
        """Plain integers, ready for any PySAT solver."""
        clauses: list[Clause] = []
        self._build(clauses.extend)
        return clauses

    @property
    def soft_clauses(self) -> list[tuple[int, Clause]]:
        """Each after its weight. Only a problem with an aim has any."""
        return list(self._encoding.formula.soft)

    @property
    def variables(self) -> int:
        return self._encoding.formula.variable_count

    @property
    def decisions(self) -> list[int]:
        """The variables that tell solutions apart: block on these, and project onto these."""
        return sorted(map(abs, self._renamed(self._encoding.decisions())))

    @property
    def families(self) -> dict[str, FamilySize]:
        """The size of each constraint family, after the groups of declared variables."""
        formula, sizes = self._encoding.formula, dict[str, FamilySize]()
        for group in formula.groups:
            sizes.setdefault(f"variables: {group.name}", FamilySize()).variables += len(group)
        return sizes | {
            name: size for name, size in formula.families.items() if size != FamilySize()
        }

    def variable_names(self) -> dict[int, str]:
        """The meaning of each variable that is not an auxiliary."""
        names = dict(pair for group in self._encoding.formula.groups for pair in group.meanings())
        return {
            abs(literal): name if literal > 0 else f"not: {name}"
            for literal, name in zip(self._renamed(names), names.values(), strict=True)
        }

    def literal(self, block: Iterable[int], round: int | None = None) -> int:
        """The literal for "these players are a block", in this round or in any. All count from 0.

        The `blocks` encoding has them all. Others define one now, so ask before reading `clauses`.
        """
        key, encoding = (tuple(sorted(block)), round), self._encoding
        if key not in self._literals:
            variables, literal = self.variables, encoding.block_literal(*key)
            if self.variables > variables and (self._scramble or "clauses" in vars(self)):
                self._built = None
                raise InputError(
                    "that literal needs further clauses; ask for it before reading `clauses` and "
                    'without `scramble`, or use encoding="blocks"'
                )
            encoding.formula.flush()
            self._literals[key] = literal
        return self._renamed([self._literals[key]])[0]

    def decode(self, model: Iterable[int]) -> Solution:
        """The verified solution that a model stands for."""
        encoding = self._encoding
        original = self._scramble.model(model) if self._scramble else model
        return self._family.present([encoding.solution(original)])[0]

    def rejecting_family(self, solution: Solution) -> str | None:
        """The first constraint family that rules this solution out, or None if it is admitted."""
        if isinstance(solution, Assignment) or not isinstance(solution, Solution):
            raise InputError("only a plan or a design can be tried on a formula")
        with self._settings.workers() as workers:
            return workers.call(partial(rejecting_family, *self._family.recipe.trial(solution)))

    def write(
        self,
        output: PathLike = "-",
        *,
        variable_names: bool = False,
        cubes: bool = False,
        format: str = "dimacs",
        progress: Progress | None = None,
    ) -> None:
        """Write DIMACS that describes itself or, with `cubes`, iCNF; or "text" for people.

        A formula with soft clauses is always WCNF. "dlx" is a design's exact-cover problem.
        """
        spare(self._inputs, output)
        if one_of("format", format, _FORMATS) == "dlx":
            if cubes or variable_names or self._settings.choice.scramble is not None:
                raise InputError(
                    "--format dlx is no formula, so it takes no --cubes, --scramble "
                    "or --variable-names"
                )
            self._write_lines(output, self._dlx_lines)
            return
        if format.lower() == "text":
            if cubes or self._settings.choice.scramble is not None:
                raise InputError(
                    "--format text is for reading, so it takes no --cubes or --scramble"
                )
            self._write_lines(output, self._text_lines)
            return
        is_weighted, problem = self._family.recipe.is_weighted, self._family.problem
        if is_weighted and (cubes or split_name(output)[0].endswith(".cnf")):
            raise InputError(f"the formula of {problem} is MaxSAT; write it with -o FILE.wcnf")
        if not is_weighted and format.lower() == "wcnf":
            raise InputError(f"{problem} has no soft clauses, so its formula is plain DIMACS")
        with replacing(output) as file:
            self._write_dimacs(file, output, variable_names, cubes, progress)

    def _write_dimacs(
        self,
        plain: BinaryIO,
        output: PathLike,
        variable_names: bool = False,
        cubes: bool = False,
        progress: Progress | None = None,
    ) -> None:
        is_weighted = self._family.recipe.is_weighted
        with tempfile.TemporaryFile() as body, ExitStack() as stack:
            # The header needs the counts, so the clauses wait in a scratch file.
            digest, pace = hashlib.sha256(), Pace(progress)

            def spool(clauses: list[Clause]) -> None:
                digest.update(lines := clause_lines(clauses))
                body.write(hard_lines(lines) if is_weighted else lines)
                pace.report(lambda: f"{body.tell() / 1e6:.0f} MB of clauses")

            formula = self._build(spool).formula
            body.write(soft := soft_lines(formula.soft))
            digest.update(soft)
            file = stack.enter_context(packing(plain, output))
            file.write(comment_lines(self._comments(digest.hexdigest(), variable_names)))
            header = (
                "p inccnf" if cubes else f"p cnf {formula.variable_count} {formula.clause_count}"
            )
            file.write(b"" if is_weighted else f"{header}\n".encode())
            body.seek(0)
            while chunk := body.read(1 << 18):
                self._settings.deadline.check()
                file.write(chunk)
            if cubes:
                with self._settings.workers() as workers:
                    file.write(
                        cube_lines(map(self._renamed, workers.call(partial(_cubes, self._family))))
                    )

    def _write_lines(self, output: PathLike, lines: Callable[[], Iterable[str]]) -> None:
        with self._settings.deadline.enforced(), replacing(output) as plain, ExitStack() as stack:
            text, file = lines(), stack.enter_context(packing(plain, output))
            for line in text:
                file.write(f"{' '.join(line.splitlines())}\n".encode())

    def _text_lines(self) -> Iterable[str]:
        encoding, families = clauses_by_family(self._family.recipe, with_meanings=True)
        title = f"{command_words(self._family.problem)}, {encoding.recipe.encoding.name} encoding"
        return readable_lines(title, encoding.formula, families, encoding.symbols())

    def _dlx_lines(self) -> Iterable[str]:
        from puzzlesat.formats.dlx import dlx_lines

        family, sorts_rounds = self._family, self._asked_breaking != "none"
        if not isinstance(family, Coverable):
            raise InputError(f"--format dlx is for designs, and {family.problem} is none")
        if self._asked_breaking == "players":
            raise InputError("--format dlx takes no --break players; fix blocks with --given")
        remarks = [
            f"problem: {command_words(family.recipe.problem)}",  # type: ignore[arg-type]
            f"symmetry: {family.recipe.symmetry}",
            "each solution is one exact cover" if sorts_rounds else "rounds are not sorted",
        ]
        return dlx_lines(family.exact_cover(sorts_rounds), remarks)

    def _renamed(self, literals: Iterable[int]) -> list[int]:
        return self._scramble.literals(literals) if self._scramble else list(literals)

    @property
    def _encoding(self) -> Encoding[Recipe]:
        return self._built or self._build(lambda clauses: None)

    def _build(self, sink: Sink) -> Encoding[Recipe]:
        def timed(clauses: list[Clause]) -> None:
            self._settings.deadline.check()
            sink(clauses)

        if (seed := self._settings.choice.scramble) is None:
            self._built = self._family.recipe.build(timed)
            for key in self._literals:
                self._built.block_literal(*key)
            self._built.formula.flush()
            return self._built
        clauses: list[Clause] = []
        with self._settings.deadline.enforced():
            self._built, self._scramble = self._family.recipe.build(clauses.extend), Scramble(seed)
            self._scramble.cover(self.variables)
            sink(self._scramble.clauses(clauses))
        return self._built

    def _comments(self, digest: str, variable_names: bool) -> Iterator[str]:
        # Model counters read comments that start with t, p or ind, so none of ours does.
        version = SCRAMBLED_VERSION if self._scramble else PLAIN_VERSION
        yield f"generator: puzzlesat, format version {version}"
        seed = self._settings.choice.scramble
        scramble = self._scramble and {"seed": seed, "variables": self.variables}
        for key, value in (
            self._family.identity() | {"scramble": scramble, "sha256": digest}
        ).items():
            if value is not None:
                yield f"{key}: {json.dumps(value)}"
        if variable_names:
            yield from (f"variable {v}: {meaning}" for v, meaning in self.variable_names().items())
        if not self._family.recipe.is_weighted:
            yield from projection_comments(self.decisions)


def _cubes(family: Family) -> list[Literals]:
    """They cover the recipe's own formula."""
    if renamed := family.renamed_cubes():
        return [cube.literals for cube in family.roots()] + renamed
    return cubes_by_lookahead(family.recipe)


def encode(problem: ProblemLike, **options: Unpack[FormulaOptions]) -> Encoded:
    """The formula of a problem. For jugs it holds all solutions within `max_steps`, or 20."""
    with collecting_inputs() as inputs:
        family, settings = prepare("encode", problem, options)
    if family.recipe.is_weighted and settings.choice.scramble is not None:
        raise InputError(f"--scramble does not apply to the formula of {family.problem}")
    family.recipe.check_size()
    return Encoded(family, settings, inputs, options.get("breaking"))
