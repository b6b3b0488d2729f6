"""Measuring a zipped workbook before it is opened.

The spreadsheet library sets aside memory for every cell of the rectangle that holds a sheet's values, and for a copy of
each text, so a few kilobytes can ask for more memory than any machine has.
"""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from xml.parsers import expat

from infolib.data.reading.limits import MOST_CELLS
from infolib.errors import InputError

_MOST_UNPACKED = 2**30
_SMALL_AREA = 2_000_000  # cells that are cheap to hold even if nearly all are empty
_PLACE = re.compile(rb"""\br\s*=\s*["']([A-Za-z]*)(\d+)["'][^>/]*>(?!</)""")  # of a row or cell that is not empty
_SHARED_TEXT = re.compile(rb"""["']s["'][^>]*>\s*<(?:\w+:)?v>(\d+)""")


def check_workbook(content: bytes) -> None:
    """Refuse an xlsx or ods file that would take far more memory than its size suggests."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        allowance = min(max(50 * 2**20, 400 * len(content)), _MOST_UNPACKED)
        _check_unpacked(sum(member.file_size for member in archive.infolist()), allowance)
        parts = archive.namelist()
        if "content.xml" in parts:
            _OdsMeasure(allowance).measure(archive)
        elif sheets := [part for part in parts if re.search(r"(?i)sheets/[^/]*\.xml$|sheet\d*\.xml$", part)]:
            texts = b"".join(archive.read(part) for part in parts if part.lower().endswith("sharedstrings.xml"))
            lengths = [len(text) for text in re.split(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>", texts)]
            for sheet in sheets:
                _check_xlsx_sheet(_whole_rows(archive, sheet), lengths, allowance)
        else:
            raise InputError("This zipped file is not an xlsx or ods workbook: unzip it, or save it as .xlsx or CSV.")


def check_area(rows: int, columns: int, filled: int) -> None:
    if rows * columns > max(_SMALL_AREA, 20 * filled):
        raise InputError(
            f"A sheet reaches to row {rows:,} and column {columns:,} though it holds few values: "
            "delete the stray cells, or copy the table into a new workbook."
        )
    if rows * columns > MOST_CELLS:
        raise InputError(f"A sheet has over {MOST_CELLS:,} cells, which is the limit: save fewer rows or columns.")


def _check_unpacked(size: int, allowance: int) -> None:
    if size > allowance:
        raise InputError(f"The workbook unpacks to over {allowance >> 20:,} MB: save the sheet that you need as CSV.")


def _whole_rows(archive: zipfile.ZipFile, sheet: str) -> Iterator[bytes]:
    with archive.open(sheet) as stream:
        rest = b""
        while block := stream.read(max(1 << 22, len(rest))):
            rows, end, rest = (rest + block).rpartition(b"row>")
            yield rows + end
        yield rest


def _check_xlsx_sheet(blocks: Iterator[bytes], text_lengths: list[int], allowance: int) -> None:
    rows = columns = filled = text = n_rows = 0
    has_long_texts = max(text_lengths) > 200
    for block in blocks:
        places = _PLACE.findall(block)
        in_cells = [place for place in places if place[0]]
        n_rows += block.count(b"row>")
        n_values = block.count(b"v>") // 2 + block.count(b"is>") // 2
        if len(in_cells) < n_values:  # cells that do not give their place follow one another
            in_cells = places
            columns = max(columns, *(len(re.findall(rb"<(?:\w+:)?c\b", row)) for row in block.split(b"row>")))
            rows = max(rows, n_rows)
        rows = max([rows, *(int(row[:12]) for row in {row for _, row in in_cells})])
        columns = max([columns, *map(_column_number, {letters for letters, _ in in_cells})])
        filled += n_values
        if has_long_texts:
            uses = Counter(_SHARED_TEXT.findall(block))
            text += sum(count * text_lengths[int(index) % len(text_lengths)] for index, count in uses.items())
    check_area(rows, columns, filled)
    _check_unpacked(text, allowance)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters[:8].upper())))


@dataclass
class _OdsMeasure:
    """Follows an ods file's XML, in which one row or cell can say that it is repeated a million times."""

    allowance: int
    row: int = 0
    column: int = 0
    row_repeats: int = 1
    cell_repeats: int = 1
    last_row: int = 0
    last_column: int = 0
    filled: int = 0
    text: int = 0

    def measure(self, archive: zipfile.ZipFile) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = lambda text: self._add_text(len(text))
        with archive.open("content.xml") as stream:
            parser.ParseFile(stream)
        check_area(self.last_row, self.last_column, self.filled)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.row = 0
        elif tag == "table:table-row":
            self.row_repeats = abs(int(attributes.get("table:number-rows-repeated", 1)))
            self.row, self.column = self.row + self.row_repeats, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.cell_repeats = abs(int(attributes.get("table:number-columns-repeated", 1)))
            self.column += self.cell_repeats
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                self.last_row, self.last_column = max(self.last_row, self.row), max(self.last_column, self.column)
                self.filled += 1
                self._add_text(len(attributes.get("office:string-value", "")))
        elif tag == "text:s":
            self._add_text(abs(int(attributes.get("text:c", 1))))

    def _add_text(self, length: int) -> None:
        self.text += length * self.row_repeats * self.cell_repeats
        _check_unpacked(self.text, self.allowance)
