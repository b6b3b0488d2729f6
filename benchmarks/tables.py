"""Invented tables of many shapes, and a way to print results."""

import numpy as np
import pandas as pd


def make_table(
    n_rows: int,
    *,
    numeric: int = 10,
    nominal: int = 0,
    levels: int = 5,
    classes: int = 2,
    positives: float = 0.5,
    missing: float = 0,
    decimals: int = 4,
) -> pd.DataFrame:
    """Columns x0… and c0…, and a target y that the first few of each kind partly predict."""
    rng = np.random.default_rng(n_rows)
    columns, signal = {}, rng.logistic(size=n_rows)
    for position in range(numeric):
        columns[f"x{position}"] = rng.normal(size=n_rows).round(decimals)
        signal += columns[f"x{position}"] / (position + 1)
    for position in range(nominal):
        codes = rng.integers(0, levels, n_rows)
        columns[f"c{position}"] = pd.Categorical.from_codes(codes, [f"level {level}" for level in range(levels)])
        signal += (codes % 2) / (position + 1)
    table = pd.DataFrame(columns)
    if missing:
        table = table.mask(rng.random(table.shape) < missing)
    shares = [1 - positives] if classes == 2 else np.arange(1, classes) / classes
    names = ["no", "yes"] if classes == 2 else [f"class {position}" for position in range(classes)]
    return table.assign(y=pd.Categorical.from_codes(np.searchsorted(np.quantile(signal, shares), signal), names))


def as_csv(table: pd.DataFrame) -> bytes:
    return table.to_csv(index=False).encode()


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*("---" for _ in columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.{1 if seconds < 0.01 else 0}f}"
