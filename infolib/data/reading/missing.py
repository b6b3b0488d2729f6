"""Which cells mean "no value"."""

import re
from collections.abc import Collection

_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#NV", "#N/D", "#WERT!", "#VALEUR!")
_DASHES = frozenset({"-", "--", "---", "–", "—", ".", "..", "..."})
_ANYWHERE = _DASHES | {"", "?", "NA", "N/A", "n/a", "N/a", "<NA>", "NaN", "nan", "NaT", "NULL", "null", r"\N", *_ERRORS}
# Among labels these may mean something: Na is sodium, Nan is a name, and "missing" is a fate.
_AMONG_NUMBERS = {"na", "Na", "n.a.", "N.A.", "n.a", "NAN", "Nan", "-nan", "Null", "missing", "Missing", "MISSING"}
MARKS = _ANYWHERE | _AMONG_NUMBERS | {"??", "*", "_", "n.d.", "k.A."}


def marks_among_labels(marks: Collection[str], labels: Collection[str]) -> set[str]:
    """Those of a column's marks that mean missing, given some of its other labels.

    >>> marks_among_labels(["NA"], ["male"]), marks_among_labels(["NA"], ["EU"]), marks_among_labels(["-"], ["+"])
    ({'NA'}, set(), set())
    """
    found = set(marks) & _ANYWHERE
    if are_codes(labels):
        found.discard("NA")
    if any(set(text) == {"+"} for text in labels) or (labels and not any(map(str.isalnum, "".join(labels)))):
        found -= _DASHES
    return found


def are_codes(labels: Collection[str]) -> bool:
    """Whether these are codes like EU, among which NA is North America or Namibia. M and F, or YES and NO, are not."""
    return (
        all(re.fullmatch("[A-Z]{2,5}", text) for text in labels)
        and any(len(text) == 2 or text in ("APAC", "EMEA", "LATAM", "EUR") for text in labels)
        and not {"YES", "OK", "OFF"} & set(labels)
        and not set(labels) <= {"SI", "NO"}
    )
