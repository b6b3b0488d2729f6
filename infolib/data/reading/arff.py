"""Weka's ARFF format: a header that declares each attribute, then dense or sparse rows."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from infolib.data.columns import Flags, Role
from infolib.data.reading.cells import Cells
from infolib.data.reading.dates import to_moments
from infolib.data.reading.limits import check_shape
from infolib.data.reading.notes import shortened
from infolib.data.reading.numbers import matches
from infolib.errors import InputError
from infolib.text import counted

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[‘’][^‘’]*[‘’]|[“”„][^“”]*[“”]"""
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
_PHRASE = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%](?:[^,{{}}%]*[^\s,{{}}%])?")  # unquoted spaces are kept
_NEEDS_TOKENS = re.compile("""['"‘’“”„%{]""")
_ATTRIBUTE = re.compile(
    rf"(?i)@attribute\s+({_QUOTED}|[^\s{{][^{{]{{0,300}}?)\s?"
    r"(?:(\{.*)|(?<=[\s'\"’”])(numeric|real|integer|string|date|relational)\b(?!\s+(?:numeric|real|integer|string|\{))(.*))"
)
_NUMBER = r"^[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|Infinity)$"
_JAVA_DATES = {
    **{"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d", "a": "%p"},
    **{"HH": "%H", "H": "%H", "hh": "%I", "h": "%I", "mm": "%M", "m": "%M", "ss": "%S", "s": "%S", "SSS": "%f"},
    **{"EEE": "%a", "EEEE": "%A", "Z": "%z", "X": "%z", "XXX": "%z", "z": "%Z", "zzz": "%Z"},
}
_OMITTED = ""  # no token is empty, so this can stand for a value that a sparse row leaves out
_BATCH = 500_000  # tokens held as Python strings at a time

Lines = Iterator[tuple[int, str]]


@dataclass(frozen=True)
class Attribute:
    name: str
    role: Role
    levels: tuple[str, ...] = ()
    date_format: str = ""


def is_arff(text: bytes) -> bool:
    return bool(re.match(rb"(?i)(?:\s++|%[^\n]*+|```[^\n]*+)*+@(?:relation|attribute)\s", text))


def split_arff(text: bytes) -> tuple[list[Attribute], Iterator[Cells]]:
    """The attributes, and the cells of each, checked against its declaration."""
    lines = ((number, line.decode().strip()) for number, line in enumerate(io.BytesIO(text), 1))
    lines = ((number, line) for number, line in lines if line and not line.startswith(("%", "```")))
    attributes = _read_header(lines)
    width = len(attributes)
    check_shape(sum(1 for _ in re.finditer(rb"\n[ \t]*[^\s%@]", text)), width)
    numbers: list[int] = []  # of the line that each row is on
    batches, batch, weights = [], [], {}
    for number, line in lines:
        tokens, weight = _read_row(line, number, width)
        if weight:
            weights[len(numbers)] = weight
        batch += tokens
        numbers.append(number)
        if len(batch) >= _BATCH:
            batches.append(pa.array(batch, pa.string()))
            batch = []
    if not numbers:
        raise InputError("There are attributes but no rows after @data: save the file again with its data.")
    batches.append(pa.array(batch, pa.string()))
    if weights:
        attributes.append(Attribute("instance weight", Role.NUMERIC))

    def column(j: int) -> pa.Array:
        if j == width:
            return pa.array([weights.get(row, "1") for row in range(len(numbers))])
        return pa.chunked_array([part.take(np.arange(j, len(part), width)) for part in batches])

    return attributes, (_checked(Cells.of(column(j)), attribute, numbers) for j, attribute in enumerate(attributes))


def _tokens(text: str, pattern: re.Pattern[str] = _TOKEN) -> list[str]:
    tokens = pattern.findall(text)
    return tokens[:-1] if tokens and tokens[-1].startswith("%") else tokens


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"‘’“”„" or token[-1] not in "'\"‘’“”":
        return token
    return re.sub(r"\\(.)", lambda found: {"n": "\n", "r": "\r", "t": "\t"}.get(found[1], found[1]), token[1:-1])


def _read_header(lines: Lines) -> list[Attribute]:
    attributes: list[Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data") and attributes:
            return attributes
        if not line.lower().startswith("@relation"):
            attributes.append(_read_attribute(line, number, lines))
            check_shape(0, len(attributes))
    raise InputError("This ARFF file has no @data line: add one between the attributes and the rows.")


def _read_attribute(line: str, number: int, lines: Lines) -> Attribute:
    found = _ATTRIBUTE.fullmatch(line)
    if not found or (found[3] or "").lower() == "relational":
        raise InputError(
            f"Line {number:,} ({shortened(line)}) is not an attribute that can be read: "
            "write @attribute, a name, and then numeric, string, date or {a, list, of, labels}."
        )
    name, kind = _unquoted(found[1].strip()), (found[3] or "").lower()
    if kind == "date":
        pattern = " ".join(map(_unquoted, _tokens(found[4], _PHRASE)))
        return Attribute(name, Role.DATE, date_format=_python_format(pattern, number) if pattern else "ISO8601")
    if kind:
        return Attribute(name, Role.TEXT if kind == "string" else Role.NUMERIC)
    pattern_of_levels = _PHRASE if "," in found[2] else _TOKEN
    tokens = latest = _tokens(found[2], pattern_of_levels)
    while "}" not in latest:  # a long list may run over several lines
        _, more = next(lines, (0, "@"))
        if more.startswith("@"):
            raise InputError(f"The labels of “{name}” on line {number:,} never end: add the closing }}.")
        latest = _tokens(more, pattern_of_levels)
        tokens += latest
    return Attribute(name, Role.NOMINAL, tuple(dict.fromkeys(map(_unquoted, tokens[1 : tokens.index("}")]))))


def _python_format(java: str, number: int) -> str:
    """
    >>> _python_format("yyyy-MM-dd'T'HH:mm", 1)
    '%Y-%m-%dT%H:%M'
    """
    parts = [found[0] for found in re.finditer(r"'[^']*'|([A-Za-z])\1*|.", java)]
    fields = [_JAVA_DATES.get(part) for part in parts if part.isascii() and part.isalpha()]
    if None in fields or len(set(fields)) < len(fields):
        raise InputError(f"The date format on line {number:,} cannot be read: write one such as yyyy-MM-dd HH:mm:ss.")
    return "".join(_JAVA_DATES.get(part) or part.strip("'").replace("%", "%%") for part in parts)


def _read_row(line: str, number: int, width: int) -> tuple[list[str], str | None]:
    """A token for each attribute, and the row's weight if it has one."""
    tokens = _tokens(line) if _NEEDS_TOKENS.search(line) else line.replace(",", " ").split()
    weight = None
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        tokens, weight = tokens[:-3], tokens[-2]
    if tokens[:1] == ["{"]:
        return _expanded(tokens, number, width), weight
    if len(tokens) != width and len(tokens := _tokens(line, _PHRASE)) != width:
        raise InputError(
            f"Line {number:,} has {counted(len(tokens), 'value')} for {counted(width, 'attribute')}: "
            "write ? for each missing value, and put quotes round any value with a comma in it."
        )
    return tokens, weight


def _expanded(tokens: list[str], number: int, width: int) -> list[str]:
    row = [_OMITTED] * width
    positions, values = tokens[1:-1:2], tokens[2:-1:2]
    are_positions = all(text.isdecimal() and len(text) < 9 and int(text) < width for text in positions)
    if tokens[-1] != "}" or len(positions) != len(values) or not are_positions:
        raise InputError(
            f"Line {number:,} is not a sparse row: write {{position value, …}} with positions from 0 to {width - 1}."
        )
    for position, value in zip(positions, values, strict=True):
        row[int(position)] = value
    return row


def _checked(cells: Cells, attribute: Attribute, line_numbers: list[int]) -> Cells:
    """The cells without their quotes: labels in declared order, dates in ISO form, and a bare ? missing."""
    cells = cells.without(cells.among(["?", "NaN"] if attribute.role == Role.NUMERIC else ["?"]))
    if attribute.role != Role.NUMERIC or not matches(cells.texts, _NUMBER).all():
        omitted = "0" if attribute.role == Role.NUMERIC else "".join(attribute.levels[:1])
        texts = [_unquoted(token) if token else omitted for token in cells.texts.to_pylist()]
        cells = cells.respelt(pa.array(texts, pa.string()))

    def refuse(is_bad: Flags, wanted: str, remedy: str) -> None:
        if is_bad.any():
            row = int(cells.spread(is_bad, False).argmax())
            value = shortened(cells.texts[cells.codes[row]].as_py())
            raise InputError(
                f"Line {line_numbers[row]:,} has “{value}” for “{attribute.name}”, which is not {wanted}: "
                f"{remedy}, or write ? if the value is missing."
            )

    if attribute.role == Role.NUMERIC:
        refuse(~matches(cells.texts, _NUMBER), "a number", "correct it")
    elif attribute.role == Role.DATE:
        cells = cells.without(cells.among([_OMITTED]))
        moments = to_moments(cells.texts, attribute.date_format)
        refuse(np.isnat(moments), "a date in the declared format", "correct it")
        return cells.respelt(pa.array(np.datetime_as_string(moments, "auto"), pa.string()))
    elif attribute.role == Role.NOMINAL:
        declared = {level: position for position, level in enumerate(attribute.levels)}
        found = (declared.get(text, declared.get(text.strip(), -1)) for text in cells.texts.to_pylist())
        positions = np.fromiter(found, np.int32)
        refuse(positions < 0, "among its declared labels", "add it to the @attribute line")
        return Cells(pa.array(attribute.levels, pa.string()), cells.spread(positions, -1))
    return cells
