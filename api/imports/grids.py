"""A CSV, TSV or xlsx file as grids of text, each cell knowing where it stood."""

import csv
import datetime
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from api.imports.outcome import quoted
from api.imports.text import ACCEPTED, decoded, one_line
from ledger.record import Record
from ledger.refusals import Invalid, Refusal, TooLarge, Unreadable

UNPACKED_BYTES = 40 * 1024 * 1024
COLUMNS = 2_000
CELLS = 500_000  # that hold something
BLANK_CELLS = 20_000_000
LAST_ROW = 1_048_576  # as in Excel
DIALECT_SAMPLE = 8_000


class Cell(Record, gc=False):
    row: int
    column: int
    text: str

    @property
    def place(self) -> str:
        return f"row {self.row}, cell {letters(self.column)}{self.row}"

    def fault(self, problem: str, code: str = "bad_row") -> Invalid:
        return Invalid(code, f"{self.place.replace('r', 'R', 1)}: {quoted(self.text)} {problem}")


Row = dict[int, Cell]
"""The cells that hold something, by column from 1."""


class Grid(Record):
    name: str
    rows: list[Row]


def letters(column: int) -> str:
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def is_workbook(file: bytes) -> bool:
    return file.startswith(b"PK\x03\x04")


def read_grids(file: bytes) -> list[Grid]:
    if file.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("unreadable", "This is an old .xls workbook, or one with a password. Save it as xlsx or CSV.")
    return _workbook(file) if is_workbook(file) else [Grid("", _Tally().rows(_delimited(decoded(file))))]


class _Tally:
    """Counts a file's cells as they are read, so that one past the limits is refused before it fills memory."""

    def __init__(self) -> None:
        self.filled = self.seen = 0

    def rows(self, lines: Iterable[Sequence[str]]) -> list[Row]:
        rows = []
        for number, line in enumerate(lines, 1):
            self.seen += len(line)
            if number > LAST_ROW or self.seen > BLANK_CELLS:
                raise TooLarge("too_large", "This sheet's grid is too large. Copy its filled cells to a new sheet.")
            texts = ((column, one_line(text)) for column, text in enumerate(line, 1) if text)
            if row := {column: Cell(number, column, text) for column, text in texts if text}:
                rows.append(row)
                self.filled += len(row)
                if self.filled > CELLS or max(row) > COLUMNS:
                    most = f"{CELLS:,} filled cells in {COLUMNS:,} columns"
                    raise TooLarge("too_large", f"A spreadsheet may hold {most}. Row {number} goes past that.")
        return rows


def _delimited(text: str) -> Iterator[list[str]]:
    from clevercsv import Detector

    dialect = Detector().detect(text[:DIALECT_SAMPLE], delimiters=[",", ";", "\t", "|"])
    delimiter = dialect.delimiter if dialect else ""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter or ",", skipinitialspace=True, strict=True)
    rows = 0
    try:
        for line in reader:
            rows += 1
            yield line
    except csv.Error as fault:
        raise Unreadable("unreadable", f"Row {rows + 1} cannot be read ({fault}). Check its quotation marks.") from None


def _workbook(file: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(file)) as packed:
            if sum(part.file_size for part in packed.infolist()) > UNPACKED_BYTES:
                raise TooLarge("too_large", f"This workbook unpacks to more than {UNPACKED_BYTES >> 20} MB.")
        return _worksheets(file)
    except Refusal:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file, and raises a dozen others
        raise Unreadable("unreadable", f"This file is damaged, or is not an xlsx workbook. {ACCEPTED}") from None


def _worksheets(file: bytes) -> list[Grid]:
    grids = _sheets(file, results=False)
    if any(cell.text.startswith("=") for grid in grids for row in grid.rows for cell in row.values()):
        return [_worked_out(*pair) for pair in zip(grids, _sheets(file, results=True), strict=True)]
    return grids


def _sheets(file: bytes, *, results: bool) -> list[Grid]:
    from openpyxl import load_workbook

    grids, tally = [], _Tally()
    with warnings.catch_warnings(action="ignore"):  # about styles and validation, which we do not read
        book: Any = load_workbook(io.BytesIO(file), read_only=True, data_only=results, keep_links=False)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # a sheet may claim any size
            lines = ([_shown(cell) for cell in line] for line in sheet.iter_rows())
            grids.append(Grid(one_line(sheet.title), tally.rows(lines)))
    return grids


EMPTY_RESULT = '=""'


def _shown(cell: Any) -> str:
    match cell.value:
        case None:
            return EMPTY_RESULT if cell.data_type == "str" else ""
        case datetime.datetime() as moment:
            return moment.date().isoformat()
        case float(number):
            return f"{number:.12g}"
        case str() | int() as value:
            return str(value)
        case other:
            return "=…" if cell.data_type == "f" else str(other)


def _worked_out(written: Grid, results: Grid) -> Grid:
    """A formula gives way to its saved result. One with none stays, so that it is not taken for an empty cell."""
    saved = {(cell.row, cell.column): cell for row in results.rows for cell in row.values()}
    rows = ([saved.get((cell.row, cell.column), cell) for cell in row.values()] for row in written.rows)
    filled = ({cell.column: cell for cell in row if cell.text != EMPTY_RESULT} for row in rows)
    return Grid(written.name, [row for row in filled if row])
