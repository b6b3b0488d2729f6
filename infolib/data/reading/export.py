"""A table as a CSV or ARFF file."""

import codecs
import re
from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api import types

from infolib.data.columns import Role, encode, is_numeric, role_of
from infolib.data.reading.layout import distinct_names
from infolib.text import label, plain

_FORMULA = re.compile(r"\s*[-+=@].|[\t\r]", re.DOTALL)
_SIGNED_NUMBER = re.compile(r"[-+](\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_ARFF_ESCAPES = str.maketrans({"\\": r"\\", "'": r"\'", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


def to_csv(data: pd.DataFrame) -> bytes:
    """The table as UTF-8 CSV, without its index. Text that a spreadsheet would run as a formula gets an apostrophe.

    >>> to_csv(pd.DataFrame({"text": ["=SUM(A1)"], "number": [-5]}))
    b"text,number\\n'=SUM(A1),-5\\n"
    """
    header = ",".join(_csv_text(label(column)) for column in data.columns)
    missing = "" if data.shape[1] > 1 else "NA"  # a blank line would not count as a row
    content = f"{header}\n".encode() + _rows([_written(column, _csv_text, missing) for _, column in data.items()])
    return content if content.isascii() else codecs.BOM_UTF8 + content  # without the mark, Excel garbles accents


def to_arff(data: pd.DataFrame, relation: str = "data") -> bytes:
    """The table in Weka's format, with each column's levels declared in their order."""
    lines, columns = [f"@relation {_arff_text(relation)}", ""], []
    for name, (_, column) in zip(distinct_names(list(map(label, data.columns)), []), data.items(), strict=True):
        cells = _written(column, _arff_text, "?")
        if is_numeric(column):
            kind, cells = "numeric", pc.replace_substring(cells, "inf", "Infinity")
        elif types.is_datetime64_any_dtype(column):
            kind = f'date "{_date_formats(column)[0]}"'
        elif role_of(column) == Role.TEXT or not len(levels := encode(column)[1]):
            kind = "string"
        else:
            kind = "{" + ",".join(dict.fromkeys(_arff_text(label(level)) for level in levels.tolist())) + "}"
        lines.append(f"@attribute {_arff_text(name)} {kind}")
        columns.append(cells)
    return "\n".join([*lines, "", "@data", ""]).encode() + _rows(columns)


def _csv_text(text: str) -> str:
    text = plain(text)
    if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text):
        text = "'" + text
    # A semicolon or tab is quoted too: where Excel splits at those, what follows would start a cell of its own.
    return '"' + text.replace('"', '""') + '"' if re.search('[",;\t\r\n]', text) else text


def _arff_text(text: str) -> str:
    return text if re.fullmatch(r"[-+.\w]+", text, re.ASCII) else f"'{text.translate(_ARFF_ESCAPES)}'"


def _date_formats(column: pd.Series) -> tuple[str, str]:
    """Java's pattern and NumPy's unit, no finer than the dates need."""
    moments = column.dropna()
    if (moments == moments.dt.normalize()).all():
        return "yyyy-MM-dd", "D"
    return ("yyyy-MM-dd'T'HH:mm:ss.SSS", "ms") if moments.dt.microsecond.any() else ("yyyy-MM-dd'T'HH:mm:ss", "s")


def _written(column: pd.Series, write_text: Callable[[str], str], missing: str) -> pa.Array:
    if is_numeric(column):
        cells = pa.array(column, from_pandas=True).cast(pa.string())
    elif types.is_datetime64_any_dtype(column):
        moments = column.dt.tz_localize(None).to_numpy().astype(f"datetime64[{_date_formats(column)[1]}]")
        cells = pa.array(np.datetime_as_string(moments), pa.string(), mask=np.isnat(moments))
    else:
        codes, levels = pd.factorize(column)
        texts = pa.array([write_text(label(level)) for level in levels.tolist()], pa.string())
        cells = texts.take(pa.array(codes, mask=codes < 0))
    return cells.fill_null(missing)


def _rows(columns: list[pa.Array]) -> bytes:
    lines = pc.binary_join_element_wise(*columns, ",").cast(pa.binary()).to_pylist() if columns else []
    return b"\n".join([*lines, b""])
