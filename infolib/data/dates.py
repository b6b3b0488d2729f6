"""Date columns and typed days."""

from datetime import date

import pandas as pd

from infolib.data.columns import column_of
from infolib.errors import InputError


def dates_of(data: pd.DataFrame, column: str) -> pd.DatetimeIndex:
    """A date column in its own local time."""
    values = column_of(data, column)
    if not pd.api.types.is_datetime64_any_dtype(values):
        raise InputError(f"“{column}” does not hold dates. Change its type to date first.")
    return pd.DatetimeIndex(values).tz_localize(None).as_unit("us")


def day_of(text: str) -> pd.Timestamp:
    try:
        return pd.Timestamp(date.fromisoformat(text))
    except ValueError as error:
        raise InputError(f"Write the day as year-month-day, such as 2024-12-31, not “{text}”.") from error
