"""A file as a DataFrame."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd


@dataclass(frozen=True, eq=False)
class Reading:
    data: pd.DataFrame


def read_file(source: str | Path | bytes, *, file_name: str = "", roles: Mapping[str, str] | None = None) -> Reading:
    """Read a CSV file, with numbers numeric and labels categorical."""
    content = source if isinstance(source, bytes) else Path(source).read_bytes()
    data = pd.read_csv(io.BytesIO(content))
    data = data.astype(dict.fromkeys(data.select_dtypes(exclude="number"), "category"))
    data.attrs["roles"] = dict(roles or {})
    return Reading(data)


def read_table(source: str | Path | bytes, **options: Any) -> pd.DataFrame:
    return read_file(source, **options).data
