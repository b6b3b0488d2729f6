"""Levels as text, which is how a recipe names them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from infolib.data.columns import Integers, encode
from infolib.text import label

FLAGS = dict.fromkeys(("1", "true", "yes", "y", "t"), 1.0) | dict.fromkeys(("0", "false", "no", "n", "f"), 0.0)


def labelled(column: pd.Series) -> tuple[Integers, list[str]]:
    """Each row's code (−1 where missing), and the levels as text."""
    codes, levels = encode(column)
    return codes, [label(level) for level in levels.tolist()]


def categorical(codes: Integers, labels: Sequence[str], order: Sequence[str] = (), ordered: bool = False) -> Any:
    """A categorical in which equal labels are one level, with the levels in `order` first."""
    levels = pd.Index(list(dict.fromkeys([*order, *labels])), dtype=str)
    return pd.Categorical.from_codes(np.append(levels.get_indexer(pd.Index(labels)), -1)[codes], levels, ordered)
