"""The CSV file of a benchmark: a line is added after each run, and a later call goes on from it."""

import csv
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, fields
from typing import Any, BinaryIO, get_args

from puzzlesat.benchmark.runs import STATUSES, Record
from puzzlesat.benchmark.suite import Suite
from puzzlesat.errors import InputError
from puzzlesat.files import PathLike, appending, is_stream
from puzzlesat.formats.formula_guard import unguarded
from puzzlesat.formats.writers import csv_lines
from puzzlesat.interrupts import uninterrupted
from puzzlesat.words import long_int

CSV_VERSION = 1
_COLUMNS = ["bench_version", *(field.name for field in fields(Record))]
_HEADER = csv_lines([_COLUMNS]).encode()
_LONGEST_LINE = 1 << 20


class Logbook:
    """`records` maps a run's digest to its record. Without a file, they are only kept in memory."""

    def __init__(self, file: BinaryIO | None, records: dict[str, Record], length: int) -> None:
        self._file, self.records, self._length = file, records, length

    def add(self, record: Record) -> None:
        cells = ["" if cell is None else cell for cell in (CSV_VERSION, *astuple(record))]
        line = _HEADER * (not self._length) + csv_lines([cells]).encode()
        with uninterrupted():
            if self._file:
                self._file.truncate(self._length)  # drops a line that a crash has torn
                self._file.write(line)
                self._file.flush()
                os.fsync(self._file.fileno())
            self._length += len(line)
            self.records[record.run] = record


@contextmanager
def open_logbook(path: PathLike | None, suite: Suite) -> Iterator[Logbook]:
    if path is None:
        yield Logbook(None, {}, 0)
        return
    if is_stream(path):
        raise InputError(f"the records need a file that can be read again, and {path} is none")
    with appending(path, "run or another benchmark") as file:
        yield Logbook(file, *_read(file, path, suite))


def _read(file: BinaryIO, path: PathLike, suite: Suite) -> tuple[dict[str, Record], int]:
    """The records on whole lines, and the number of bytes that those lines take."""
    file.seek(0)
    header = file.readline(_LONGEST_LINE)
    if _HEADER[:-1].startswith(header):  # empty, or torn
        return {}, 0
    names = header.decode("utf-8-sig", errors="replace").rstrip("\r\n").split(",")
    if names[0] != _COLUMNS[0]:
        raise InputError(f"{path} exists and holds no benchmark records; choose another name")
    if names != _COLUMNS or not header.endswith(b"\n"):
        raise InputError(f"{path} lacks the columns of version {CSV_VERSION} of the records")
    records: dict[str, Record] = {}
    wanted, length = {run.digest for run in suite.runs}, len(header)
    for number, line in enumerate(file, 2):
        if not line.endswith(b"\n"):
            break
        length += len(line)
        if line.isspace():
            continue
        record = _parse(line, f"line {number} of {path}")
        if record.suite != suite.title or record.run not in wanted:
            raise InputError(
                f"{path} belongs to another suite or other settings: line {number} is a run of "
                f"{record.instance} in {record.suite!r}, limited to {record.time_limit:g} s, that "
                "this suite does not have; choose another name"
            )
        if record.run in records:
            raise InputError(f"line {number} of {path} repeats a run")
        records[record.run] = record
    return records, length


def _parse(line: bytes, place: str) -> Record:
    try:
        version, *cells = next(csv.reader([line.decode()], strict=True))
        if int(version) == CSV_VERSION:
            pairs = zip(fields(Record), cells, strict=True)
            record = Record(**{field.name: _value(cell, field.type) for field, cell in pairs})
            STATUSES.index(record.status)
            return record
    except (ValueError, csv.Error):
        raise InputError(f"{place} is damaged; delete it to repeat its run") from None
    raise InputError(f"{place} has version {version}; this release reads version {CSV_VERSION}")


def _value(cell: str, kind: Any) -> Any:
    if kind is str:
        return unguarded(cell)
    if get_args(kind):
        return _value(cell, get_args(kind)[0]) if cell else None
    if kind is float and not 0 <= float(cell) < math.inf:
        raise ValueError(cell)
    return long_int(cell) if kind is int else kind(cell)
