"""Labels: which spellings are the same label, and the order of an ordinal column's levels."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from infolib.data.columns import Integers
from infolib.data.reading.numbers import matches

_DEGREES = {"strongly": 4, "extremely": 4, "completely": 4, "totally": 4, "very": 3, "somewhat": 1, "slightly": 0.5}
_POLES = (("disagree", "agree"), ("dissatisfied", "satisfied"), ("unsatisfied", "satisfied"), ("unlikely", "likely"))
_FREQUENCIES = "never, almost never, rarely, seldom, occasionally, sometimes, often, frequently, very often, always"
_OTHER_SCALES = (
    "none, very low, low, medium, med, mid, middle, moderate, normal, high, very high",
    "none, mild, moderate, severe",
    "very bad, very poor, bad, poor, fair, average, ok, good, very good, excellent",
    "tiny, small, medium, large, big, huge",
    "xs, s, m, l, xl, xxl",
    "cold, cool, mild, warm, hot",
    "first, second, third, fourth, fifth",
    "freshman, sophomore, junior, senior",
    "mon, monday, tue, tuesday, wed, wednesday, thu, thursday, fri, friday, sat, saturday, sun, sunday",
    "jan, january, feb, february, mar, march, apr, april, may, jun, june, jul, july, aug, august, sep, september, "
    "oct, october, nov, november, dec, december",
)


def spelling_groups(texts: pa.Array) -> Integers:
    """A number for each text, shared by those that differ only by spaces, letter case or a word processor's marks."""
    if matches(texts, r"\s\s|[^\S ]|[’–]").any():
        for pattern, replacement in ((r"\s+", " "), ("’", "'"), ("–", "-")):
            texts = pc.replace_substring_regex(texts, pattern, replacement)
    return np.asarray(pc.utf8_lower(texts).dictionary_encode().indices)


def case_has_meaning(labels: Sequence[str]) -> bool:
    """Whether these are genotypes, in which a capital letter is the dominant allele.

    >>> case_has_meaning(["AA", "Aa", "aa"]), case_has_meaning(["no", "No"])
    (True, False)
    """
    has_pairs = any(re.fullmatch(r"(?:([a-z])/?\1 ?)+", text.lower()) and not text.isupper() for text in labels)
    return has_pairs or any(re.fullmatch("(?!nO|oK)[a-z][A-Z]", text) for text in labels)  # the gamete aB


def commonest_spellings(groups: Integers, counts: Integers, texts: pa.Array) -> Integers:
    """For each text, the position of the commonest one in its group. Lower case wins a tie."""
    ranked = np.lexsort((np.asarray(pc.rank(texts)), counts, groups))
    is_last = np.append(np.diff(groups[ranked]) != 0, True)
    commonest: Integers = ranked[is_last][groups]
    return commonest


def likert_order(labels: Sequence[str]) -> list[str] | None:
    """The labels from least to most, if they are three or more answers on a survey's rating scale.

    >>> likert_order(["Agree", "Neutral", "Strongly agree", "Disagree"])
    ['Disagree', 'Neutral', 'Agree', 'Strongly agree']
    """
    for against, towards in _POLES:
        scale = {"neutral": 0.0, "undecided": 0.0, against: -2.0, towards: 2.0}
        scale |= {f"neither {towards} nor {against}": 0, f"neither {against} nor {towards}": 0}
        scale |= {f"{word} {against}": -degree for word, degree in _DEGREES.items()}
        scale |= {f"{word} {towards}": degree for word, degree in _DEGREES.items()}
        if len(labels) > 2 and all(text.lower() in scale for text in labels):
            return sorted(labels, key=lambda text: scale[text.lower()])
    return _order_on(_FREQUENCIES, labels) if len(labels) > 2 else None


def scale_order(labels: Sequence[str]) -> list[str] | None:
    """The labels from least to most, if they all lie on one everyday scale such as low, medium, high."""
    return next(filter(None, (_order_on(scale, labels) for scale in _OTHER_SCALES)), None)


def natural_order(labels: Sequence[str]) -> list[str]:
    """A first order for a column that the user calls ordinal: by a known scale, else by the numbers in the labels.

    >>> natural_order(["10-19", "> 20", "5-9", "< 5"])
    ['< 5', '5-9', '10-19', '> 20']
    """

    def position(text: str) -> tuple[float, int]:
        found = re.search(r"(?:(?<!\w)-)?(?:\d+(?:,\d{3})*(?:\.\d+)?|\binf\b)", text)
        side = -1 if re.match("(?i)<|≤|under|less", text) else 1 if re.match("(?i)>|≥|over|more", text) else 0
        return float(found[0].replace(",", "")) if found else np.inf, side

    return likert_order(labels) or scale_order(labels) or sorted(labels, key=position)


def _order_on(scale: str, labels: Sequence[str]) -> list[str] | None:
    steps = scale.split(", ")
    if all(text.lower() in steps for text in labels):
        return sorted(labels, key=lambda text: steps.index(text.lower()))
    return None
