"""Numbers that will be multiplied by something, and so need significant digits, not decimal places."""

import math

from infolib.text import number


def precise(value: float, digits: int = 7) -> str:
    """
    >>> [precise(x) for x in (-3.49318256, 0.7, 1700000030.0, 7.285973837e-12)], precise(0.0022644, 4)
    (['−3.493183', '0.7', '1,700,000,030', '7.285974e−12'], '0.002264')
    """
    if value == 0 or not math.isfinite(value):
        return number(value)
    written = f"{value:,.0f}" if 10 ** (digits - 1) <= abs(value) < 1e13 else f"{value:,.{digits}g}"
    return written.replace("-", "−")
