"""Reads DIMACS CNF by tokens, and checks the body against the header.

PySAT's reader ignores the header, so it cannot notice a file that is cut off.
"""

import hashlib
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from puzzlesat.cnf import compression
from puzzlesat.cnf.count_comments import CountComments
from puzzlesat.cnf.dimacs_writer import clause_lines
from puzzlesat.cnf.formula import DEFAULT_MAX_CLAUSES, too_large
from puzzlesat.cnf.wcnf import Soft, soft_lines
from puzzlesat.errors import InputError, TooLargeError
from puzzlesat.files import PathLike, display_name, reading

_LONGEST_LINE = 1 << 26
_TRAILING_COMMENT = re.compile(r"\sc.*")

_WEIGHTED_CLAUSE = re.compile(r"(h|[0-9]{1,18})(\s+-?[1-9][0-9]{0,9})*\s+0")


@dataclass
class Dimacs:
    variables: int = 0
    clauses: list[tuple[int, ...]] = field(default_factory=list)
    projection: list[int] | None = None
    comments: list[str] = field(default_factory=list)  # only those before the header
    cubes: list[tuple[int, ...]] | None = None  # those of an iCNF file
    counting: CountComments = field(default_factory=CountComments)
    soft: list[Soft] | None = None  # of WCNF, whose hard clauses are `clauses`

    def digest(self) -> str:
        """Of the clauses as `encode` lays them out."""
        digest = hashlib.sha256()
        for start in range(0, len(self.clauses), 10_000):
            digest.update(clause_lines(self.clauses[start : start + 10_000]))
        digest.update(soft_lines(self.soft or ()))
        return digest.hexdigest()


def read_dimacs(
    path: PathLike,
    max_clauses: int = DEFAULT_MAX_CLAUSES,
    allow_cubes: bool = False,
    allow_soft: bool = False,
) -> Dimacs:
    name = display_name(path)
    with reading(path) as file:
        text = io.TextIOWrapper(compression.unpacking(file, path), "utf-8-sig", errors="replace")
        parser = _Parser(name, max_clauses, allow_cubes, allow_soft)
        try:
            return parser.parse(iter(lambda: text.readline(_LONGEST_LINE), ""))
        except compression.FAULTS as error:
            if not compression.split_name(path)[1] or isinstance(error, TimeoutError):
                raise
            raise InputError(f"cannot decompress {name}: {error}") from None
        finally:
            text.detach()


class _Parser:
    def __init__(self, name: str, max_clauses: int, allow_cubes: bool, allow_soft: bool) -> None:
        self._allow_cubes, self._allow_soft = allow_cubes, allow_soft
        self._name, self._max_clauses = name, max_clauses
        self._dimacs = Dimacs()
        self._declared: int | None = None
        self._shown_count: int | None = None
        self._open_clause: list[int] = []
        self._line = self._header_line = 0
        self._largest_shown = (0, 0)  # with its line

    def parse(self, lines: Iterator[str]) -> Dimacs:
        for self._line, raw in enumerate(lines, 1):
            if len(raw) == _LONGEST_LINE:
                raise self._error(
                    f"the line is longer than the limit of {_LONGEST_LINE:,} characters"
                )
            line = raw.strip()
            if not line:
                continue
            if line[0] in "cC":
                self._read_comment(line[1:].strip())
            elif self._dimacs.soft is not None or (line[0] == "h" and self._declared is None):
                self._read_weighted(line)
            elif line[0] in "pP":
                self._read_header(line)
            elif line[0] == "a" and self._dimacs.cubes is not None:
                self._read_cube(line)
            elif line == "%":  # SATLIB's ending; the stray 0 after it is not a clause
                if any(rest.strip() not in ("", "0") for rest in lines):
                    raise self._error("text follows the % that ends the formula")
            else:
                self._read_literals(_TRAILING_COMMENT.sub("", line) if "c" in line else line)
        return self._finish()

    def _read_comment(self, comment: str) -> None:
        if shown := re.match(r"(?:p\s+show|ind)(?:\s+(?=[-0-9])|$)", comment, re.I):
            words = comment[shown.end() :].split()
            if not all(re.fullmatch("[0-9]{1,10}", word) for word in words) or "0" in words[:-1]:
                raise self._error("a projection line must list variables and end in 0")
            variables = [int(word) for word in words if int(word)]
            if self._dimacs.projection is None:
                self._dimacs.projection = []
            self._dimacs.projection += variables
            self._largest_shown = max(self._largest_shown, (max(variables, default=0), self._line))
            return
        self._dimacs.counting.read(comment, self._line)
        if self._declared is None:
            self._dimacs.comments.append(comment)

    def _read_header(self, line: str) -> None:
        # A third number is the size of the projection, as in the Model Counting Competition.
        header = re.fullmatch(
            r"p\s+cnf\s+([0-9]{1,18})\s+([0-9]{1,18})(\s+[0-9]{1,18})?", line, re.I
        )
        if self._declared is not None:
            raise self._error("a second header")
        if self._allow_cubes and line.lower().split() == ["p", "inccnf"]:
            self._dimacs.cubes, self._dimacs.variables = [], self._max_clauses
            self._declared = self._max_clauses
            return
        if not header:
            raise self._error(f"expected the header 'p cnf VARIABLES CLAUSES', not {line[:40]!r}")
        self._dimacs.variables, self._declared = int(header[1]), int(header[2])
        self._shown_count = int(header[3]) if header[3] else None
        self._header_line = self._line
        if self._declared > self._max_clauses:
            raise too_large(self._name, self._declared, self._max_clauses)
        if self._dimacs.variables > self._max_clauses:
            raise TooLargeError(
                f"{self._name} has {self._dimacs.variables:,} variables; the limit is "
                f"{self._max_clauses:,}, and --max-clauses raises it"
            )

    def _read_weighted(self, line: str) -> None:
        dimacs = self._dimacs
        if not self._allow_soft:
            raise self._error("this is WCNF, which is for a MaxSAT solver and then for decode")
        if not _WEIGHTED_CLAUSE.fullmatch(line):
            raise self._error("expected h or a weight, then literals and 0; is the file cut off?")
        weight, *words, _ = line.split()
        clause = tuple(map(int, words))
        dimacs.soft = dimacs.soft or []
        if weight == "h":
            dimacs.clauses.append(clause)
        else:
            dimacs.soft.append((int(weight), clause))
        dimacs.variables = max([dimacs.variables, *map(abs, clause)])
        self._declared = len(dimacs.clauses)
        if max(self._declared + len(dimacs.soft), dimacs.variables) > self._max_clauses:
            raise too_large(self._name, None, self._max_clauses)

    def _read_literals(self, line: str) -> None:
        if self._declared is None:
            raise self._error("this is not DIMACS: expected a 'p cnf' header or a comment")
        try:
            if "_" in line or not line.isascii():  # int() would accept these
                raise ValueError
            literals = list(map(int, line.split()))
        except ValueError:
            word = next((w for w in line.split() if not re.fullmatch("-?[0-9]{1,10}", w)), line)
            raise self._error(f"{word[:40]!r} is not a literal") from None
        if (largest := max(map(abs, literals), default=0)) > self._dimacs.variables:
            raise self._error(f"variable {largest} is above the header's {self._dimacs.variables}")
        start, clauses = 0, self._dimacs.clauses
        for _ in range(literals.count(0)):
            end = literals.index(0, start)
            clauses.append(tuple(chain(self._open_clause, literals[start:end])))
            self._open_clause, start = [], end + 1
        self._open_clause += literals[start:]
        if len(clauses) > self._declared:
            raise self._error(f"more clauses than the header's {self._declared}")

    def _read_cube(self, line: str) -> None:
        assert self._dimacs.cubes is not None
        if not re.fullmatch(r"a(\s+-?[1-9][0-9]{0,9})*\s+0", line):
            raise self._error("a cube must list literals and end in 0")
        self._dimacs.cubes.append(tuple(map(int, line.split()[1:-1])))

    def _finish(self) -> Dimacs:
        dimacs = self._dimacs
        if self._declared is None:
            raise self._error("this is not DIMACS: there is no 'p cnf' header")
        if self._open_clause:
            raise self._error("the last clause does not end in 0; is the file cut off?")
        if dimacs.cubes is not None:  # its header has no counts
            literals = chain(*dimacs.clauses, *dimacs.cubes, dimacs.projection or ())
            dimacs.variables = max(map(abs, literals), default=0)
        elif len(dimacs.clauses) != self._declared:
            found = (
                f"the header declares {self._declared} clauses, but there are {len(dimacs.clauses)}"
            )
            raise self._error(found, self._header_line)
        listed = dimacs.variables if dimacs.projection is None else len(set(dimacs.projection))
        if self._shown_count not in (None, listed):
            found = f"the header declares {self._shown_count} projection variables, not {listed}"
            raise self._error(found, self._header_line)
        shown, line = self._largest_shown
        if shown > dimacs.variables:
            raise self._error(f"variable {shown} is above the header's {dimacs.variables}", line)
        return dimacs

    def _error(self, cause: str, line: int = 0) -> InputError:
        return InputError(f"{self._name}, line {line or self._line or 1}: {cause}")
