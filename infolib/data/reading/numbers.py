"""Numbers as people write them: 1,234.5 or 1.234,5 or $12 or 7% or (300)."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from infolib.data.columns import Flags, Floats

_SIGNS = "$€£¥₹₩₽₺₪₫฿%"
_UNIT = rf"(?:(?:US|AU|CA|NZ|HK|R|A|C)\$|[{_SIGNS}]|USD|EUR|GBP|CHF|Rs\.?|kr\.?|zł|Kč)"
_GAPS = " \u00a0\u202f\u2009"


def _pattern(point: str, thousands: str) -> str:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}{_GAPS}'’]\d{{3}})+|[1-9]\d?(?:[{thousands}]\d\d)+,\d{{3}})"
    digits = rf"(?:{whole}(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+−]?\d+)?"
    amount = rf"(?:{_UNIT}[{_GAPS}]*[-−–]?{digits}|{digits}(?:[{_GAPS}]*{_UNIT})?)"
    nil = rf"{_UNIT}[{_GAPS}]*-|-[{_GAPS}]*{_UNIT}"  # how a spreadsheet's accounting format shows 0
    return rf"^(?:(?:[-+−–] ?)?{amount}|(?:{_UNIT} *)?\({amount}\)|{amount}-|{nil}|[-+]?(?:inf|Inf|INF|[iI]nfinity))$"


_WRITTEN = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_AS_POINT, _AS_COMMA = (re.compile(pattern, re.ASCII) for pattern in _WRITTEN.values())


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Floats  # NaN where the text is no number
    decimal: str = "."
    is_plain: bool = True  # written as Python would read them
    in_doubt: bool = False  # the other decimal mark fits as well, and gives other values


def is_number(text: str) -> bool:
    return bool(_AS_POINT.match(text) or _AS_COMMA.match(text))


def decimal_shown_by(text: str) -> str | None:
    """The decimal mark, if this text is a number under only one of the two.

    >>> decimal_shown_by("0,125"), decimal_shown_by("1,234.5"), decimal_shown_by("1,250")
    (',', '.', None)
    """
    as_point, as_comma = bool(_AS_POINT.match(text)), bool(_AS_COMMA.match(text))
    return None if as_point == as_comma else "." if as_point else ","


def matches(texts: pa.Array, pattern: str) -> Flags:
    return np.asarray(pc.match_substring_regex(texts, pattern), dtype=bool)


def first_match(texts: pa.Array, pattern: str) -> int | None:
    """The position of the first text that matches. It is usually near the top, which spares a search of the rest."""
    for part in (texts[:50], texts):
        if (found := matches(part, pattern)).any():
            return int(found.argmax())
    return None


def parse_numbers(texts: pa.Array, *, decimal: str | None = None, elsewhere: str | None = None) -> Numbers:
    """Read a column's texts under one decimal mark: `decimal`, else the one that fits more of them.

    `elsewhere` is the mark that the rest of the file shows, or ";" if all that is known is that semicolons separate it.

    >>> parse_numbers(pa.array(["1,250", "3,5", "1.000 €"])).values.tolist()
    [1.25, 3.5, 1000.0]
    """
    first = texts[:20].to_pylist()
    shown = {decimal} if decimal else set(map(decimal_shown_by, first))
    with suppress(pa.ArrowInvalid):  # the usual cases, which need no pattern
        if "," in shown and "," in "".join(first) and not pc.any(pc.match_substring(texts, ".")).as_py():
            return Numbers(_cast(pc.replace_substring(texts, ",", ".")), ",", is_plain=False)
        if "." in shown or (decimal is None and (elsewhere == "." or not (elsewhere or "." in "".join(first)))):
            return Numbers(_cast(texts))
    fits: dict[str, Flags] = {}
    for mark in decimal or (",." if "," in shown else ".,"):
        fits[mark] = matches(texts, _WRITTEN[mark])
        if mark in shown and fits[mark].all():
            break
    chosen, in_doubt = max(fits, key=lambda mark: int(fits[mark].sum())), False
    if len(fits) > 1 and fits["."].sum() == fits[","].sum():
        chosen, in_doubt = _settle_tie(texts.filter(fits["."] & fits[","]), elsewhere)
    numbers = texts.filter(fits[chosen])
    is_plain = first_match(numbers, r"[^-+\d.eE]|-$" if chosen == "." else r"[^-+\deE]|-$") is None
    values = np.full(len(texts), np.nan)
    values[fits[chosen]] = _cast(numbers) if is_plain else _values(numbers, chosen)
    return Numbers(values, chosen, is_plain, in_doubt)


def _cast(texts: pa.Array) -> Floats:
    texts[:50].cast(pa.float64())  # a cast that fails is slow, so try a few first
    return np.array(texts.cast(pa.float64()))


def _settle_tie(texts: pa.Array, elsewhere: str | None) -> tuple[str, bool]:
    """The decimal mark of a column whose marks all have three digits after them, and whether to doubt it."""
    marked = texts.filter(matches(texts, r"\d[.,]\d"))
    if not len(marked):
        return ".", False
    mark, other = ",." if "," in marked[0].as_py() else ".,"
    if elsewhere in (".", ","):
        return elsewhere, not mark == elsewhere == "."
    if matches(texts, r"\d{4}").any():
        return mark, False  # a column that grouped its thousands would have grouped these
    if mark == "," and matches(marked, "[$£¥]").any():
        return ".", False
    looks_grouped = matches(texts, r"^\D*\d{3}\D*$").any() or matches(marked, "€").any()
    if mark == "." and elsewhere is None:
        return ".", bool(looks_grouped)
    return other if looks_grouped or (elsewhere is None and not matches(marked, "%").any()) else mark, True


def _values(texts: pa.Array, decimal: str) -> Floats:
    texts = pc.replace_substring(texts, "," if decimal == "." else ".", "")
    if decimal == ",":
        texts = pc.replace_substring(texts, ",", ".")
    with suppress(pa.ArrowInvalid):  # patterns are slow, so first try a sign at either end
        return _cast(pc.utf8_trim(texts, _SIGNS + _GAPS))
    for pattern, replacement in (
        (rf"{_UNIT}|[{_GAPS}'’)]|\.-$", ""),
        ("[−–(]", "-"),
        ("^-$", "0"),
        ("^(.*)-$", r"-\1"),
    ):
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    return _cast(texts)


def units_of(texts: pa.Array) -> list[str]:
    """The currency and percent signs among the texts."""

    def found_in(some: pa.Array) -> list[str]:
        return list(pc.extract_regex(some, f"(?P<unit>{_UNIT})").drop_null().field("unit").unique().to_pylist())

    usual = found_in(texts[:50])
    is_usual = matches(texts, rf"^[-+\d.,() ]*(?:{'|'.join(map(re.escape, usual))})?[-+\d.,() ]*$")
    return sorted({*usual, *found_in(texts.filter(~is_usual))})
