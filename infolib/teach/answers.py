"""Reading a number as a student types it, and deciding whether it is a given value."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal

from infolib.errors import InputError

MOST_CHARACTERS = 60
# How far a result near 1 drifts when the steps before it are rounded to three decimals.
SLACK = 0.002

_WORDS = dict.fromkeys(("undefined", "nan", "na", "n/a", "?", "#div/0!"), math.nan) | {
    sign + word: float(f"{sign}inf") for sign in ("", "+", "-") for word in ("inf", "infinite", "infinity", "∞")
}
_UNIT = re.compile(r"\s*(bit|shannon|nat|hartley|deciban|ban|dit)s?$")
_POWER = re.compile(r"\s*[×x*]\s*10\s*\^\s*")
_RATIO = re.compile(r"\s*(?:/|÷|:|\bto\b)\s*")
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[,. ])\d{3}((?P=mark)\d{3})*(?!(?P=mark))([.,]\d+)?")


@dataclass(frozen=True)
class Answer:
    """A typed number. `step` is one unit in its last place, and 0 if it is exact, as 3/8 is."""

    text: str
    value: float
    step: float = 0
    digits: int = 0  # significant ones
    other_reading: "Answer | None" = None  # 1,200 is 1.2 in Paris and 1200 in London

    @property
    def readings(self) -> tuple["Answer", ...]:
        return (self, self.other_reading) if self.other_reading else (self,)

    def matches(self, value: float, slack: float = SLACK) -> bool:
        """Is this the value, to the digits typed? `slack` forgives rounding along the way; give 0 if there is none.

        >>> [parse_answer(text).matches(0.625349) for text in ("0.625", "0,626", "63%", "0.6", "0.64")]
        [True, True, True, False, False]
        """
        if not (math.isfinite(value) and math.isfinite(self.value)):
            return str(float(value)) == str(self.value)
        return any(abs(each.value - value) <= each.tolerance(value, slack) for each in self.readings)

    def tolerance(self, value: float, slack: float = SLACK) -> float:
        """How far this may lie from the value and still be it."""
        size = abs(value)
        if self.digits < 2:
            # 0.09 is a result to two decimals, but “1” must not pass for every entropy above 0.5.
            written = min(self.step * 0.999, size / 7) if self.step <= 0.01 else 0.0
        elif self.digits == 2 and self.step > 0.01:
            written = min(self.step / 2, size / 100)
        else:
            written = self.step / 2 if self.step >= 1 else self.step * 0.999  # cut off, or rounded the wrong way
        drift = min(slack * max(1, size), size / 20 or slack) if 0 < self.step < 1 else 0
        return max(written, drift) + 1e-12 * (size or 1)

    def rounds_from(self, value: float) -> bool:
        """Does the value round to this? It may, and still not match, when too few digits were typed."""
        return any(abs(each.value - value) <= each.step / 2 + 1e-12 * abs(value) for each in self.readings)


def parse_answer(text: str) -> Answer:
    """Read 0.375, 0,375, 3/8, 37.5%, −3.75e−1, odds such as 3 to 5, “undefined” or “infinite”. A unit is ignored.

    >>> [parse_answer(text).value for text in ("0,375", "3/8", "37.5 %", "−2 bits", "3 to 2")]
    [0.375, 0.375, 0.375, -2.0, 1.5]
    """
    typed = text.strip()
    if len(typed) > MOST_CHARACTERS:
        raise _unreadable(typed)
    clean = re.sub(r"[−–—]\s*|-\s+", "-", " ".join(typed.lower().split())).lstrip("=≈~ ")
    clean = _POWER.sub("e", _UNIT.sub("", clean))
    if clean in _WORDS:
        return Answer(typed, _WORDS[clean])
    sides = [_decimals(side) for side in _RATIO.split(clean)]
    if len(sides) > 2 or not all(sides):
        raise _unreadable(typed)
    if len(sides) == 2:
        return _ratio(typed, sides[0][-1], sides[1][-1])
    first, *others = sides[0]
    return _written(typed, first, _written(typed, others[0]) if others else None)


def _decimals(text: str) -> list[Decimal]:
    """The numbers that the text could mean: none, one, or two if a comma might group thousands."""
    digits = text.removesuffix("%").strip()
    forms = [digits.replace(",", ".")]
    if (grouped := _GROUPED.fullmatch(digits)) and not _DECIMAL.fullmatch(digits):
        forms.append(digits.replace(grouped["mark"], "").replace(",", "."))
    numbers = [Decimal(form).scaleb(-2 * text.endswith("%")) for form in forms if _DECIMAL.fullmatch(form)]
    return [number for number in numbers if abs(number.adjusted()) < 308]


def _written(text: str, number: Decimal, other_reading: Answer | None = None) -> Answer:
    _, digits, exponent = number.as_tuple()
    return Answer(text, float(number), 10.0 ** int(exponent), len(digits), other_reading)


def _ratio(text: str, top: Decimal, bottom: Decimal) -> Answer:
    if not bottom:
        return Answer(text, math.copysign(math.inf, top) if top else math.nan)
    if top == top.to_integral() and bottom == bottom.to_integral():
        return Answer(text, float(top / bottom))
    # Its parts were rounded already, so it is good to about three digits.
    return Answer(text, float(top / bottom), 10.0 ** min((top / bottom).adjusted() - 2, 300), 3)


def _unreadable(text: str) -> InputError:
    shown = f"“{text[:MOST_CHARACTERS]}” is not a number that can be read here. " if text else ""
    return InputError(f"{shown}Type one number, such as 0.375, 3/8 or 37.5%, or the word “undefined”.")
