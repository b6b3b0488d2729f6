"""One sheet of an xlsx, xls or ods workbook as a grid of text."""

import io
import re
from collections.abc import Sequence

import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from infolib.data.reading.layout import Grid
from infolib.data.reading.limits import check_shape
from infolib.data.reading.notes import Note, named
from infolib.data.reading.numbers import decimal_shown_by
from infolib.data.reading.options import Options
from infolib.data.reading.workbook_size import check_area, check_workbook
from infolib.errors import InputError
from infolib.text import label, listed

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ABOUT_THE_DATA = re.compile(r"(?i)notes?|read ?me|info(rmation)?|about|cover|instructions?|contents|codebook|metadata")


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def split_sheet(content: bytes, options: Options, notes: list[Note]) -> tuple[Grid, str, tuple[str, ...]]:
    """The cells of the chosen sheet, its name, and the names of all the sheets."""
    try:
        if content.startswith(_ZIP):
            check_workbook(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
        names = tuple(about.name for about in sheets)
        if options.sheet is not None and options.sheet not in names:
            raise InputError(f"There is no sheet “{options.sheet}”. The sheets are {listed(names, 12)}.")
        visible = [about.name for about in sheets if about.visible == SheetVisibleEnum.Visible]
        sheet = _first_table(book, [options.sheet] if options.sheet else visible or names)
        check_area(sheet.height, sheet.width, sum(len(row) - row.count("") for row in sheet.iter_rows()))
        rows = sheet.to_python()
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in the library's Rust code is no Exception
        raise InputError(
            "This workbook is damaged, locked by a password, or in a very old format: "
            "open it in your spreadsheet program and save it as .xlsx or CSV."
        ) from error
    if options.sheet is None and len(visible) > 1:
        notes.append(Note(f"Of {len(visible)} sheets, {named([sheet.name])} is read.", asks="sheet"))
    first_row = sheet.start[0] if sheet.start else 0
    rows = rows[max((options.skip_rows or 0) - first_row, 0) : max(len(rows) - (options.skip_footer or 0), 0)]
    columns = [cells for cells in zip(*rows, strict=True) if cells.count("") < len(cells)]
    if not columns:
        raise InputError(f"The sheet “{sheet.name}” is empty: choose another, or save the workbook with its data.")
    check_shape(len(rows) - 1, len(columns))
    return Grid(list(map(_texts, columns))), sheet.name, names


def _first_table(book: CalamineWorkbook, names: Sequence[str]) -> CalamineSheet:
    """The first sheet with several rows and columns, else the longest. Data is tried first, and notes last."""
    tried = []
    for name in sorted(names, key=lambda name: (bool(_ABOUT_THE_DATA.fullmatch(name)), name.lower() != "data")):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height > 2 and (sheet.width > 1 or sheet.height > 20):
            return sheet
        tried.append(sheet)
    return max(tried, key=lambda sheet: (sheet.height > 1, not _ABOUT_THE_DATA.fullmatch(sheet.name), sheet.height))


def _texts(cells: Sequence[object]) -> pa.Array:
    """A column as text. Among numbers typed with decimal commas, true ones get a comma too, or 1.125 would be 1125."""
    has_commas = any(isinstance(cell, str) and "," in cell and decimal_shown_by(cell.strip()) == "," for cell in cells)

    def text(cell: object) -> str:
        if isinstance(cell, str):
            return cell
        if has_commas and isinstance(cell, float):
            return label(cell).replace(".", ",")
        return str(cell).upper() if isinstance(cell, bool) else label(cell)

    return pa.array(map(text, cells), pa.string())
