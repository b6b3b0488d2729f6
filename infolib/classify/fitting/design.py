"""The design matrix: the predictors as numbers, rescaled so that any units fit equally well."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from infolib.classify.fitting.predictors import NumericPredictor, Predictor, describe_predictor, term_names
from infolib.data.columns import Flags, Floats, Integers
from infolib.errors import InputError
from infolib.text import counted, listed, name

MOST_TERMS = 600
WILD = 1e5  # typical spreads from the median
MOST_CELLS = 60_000_000
NOISE = 1e-12  # in a linear score


@dataclass(frozen=True, eq=False)
class Design:
    predictors: tuple[Predictor, ...]
    values: tuple[Floats | Integers, ...]  # each predictor's numbers or level positions
    matrix: Floats  # a row for each kept term, and a column for each row of data
    kept: Flags  # for the intercept and each predictor's terms: is it more than a mix of the earlier ones?
    to_user_units: Floats  # times the coefficients of `matrix`, this gives those of the kept terms
    is_untangled: bool  # whether the rows of `matrix` are mixes of terms
    notes: tuple[str, ...]

    def estimates(self, coefficients: Floats) -> Floats:
        """The kept terms' coefficients from those of `matrix`. What is 0 but for rounding becomes 0."""
        coefficients = coefficients.copy()
        for term in np.flatnonzero(np.abs(coefficients) < NOISE):
            coefficients[term] *= np.abs(coefficients[term] * self.matrix[term]).max() >= NOISE
        estimates = self.to_user_units @ coefficients
        return np.where(np.abs(estimates) <= 1e-14 * (np.abs(self.to_user_units) @ np.abs(coefficients)), 0, estimates)


def build_design(
    data: pd.DataFrame, columns: Sequence[str], used: Flags, cases: Floats, reference: Mapping[str, Hashable]
) -> Design:
    """The design for the rows used, which stand for `cases` cases each, without constant or redundant terms."""
    rows = slice(None) if used.all() else used
    described = [describe_predictor(data[column], rows, cases, reference.get(column)) for column in columns]
    notes = [f"{name(p.column)} was dropped: it is the same in every row used." for p, _ in described if p.is_constant]
    described = [(predictor, values) for predictor, values in described if not predictor.is_constant]
    names = ["the intercept", *(term for predictor, _ in described for term in term_names(predictor))]
    _check_size(len(names), len(cases), cases.sum())

    matrix, to_user_units = _rescaled(described, len(names), len(cases))
    kept = np.ones(len(names), dtype=bool)
    if is_untangled := _is_nearly_collinear(matrix):
        # Shrinking a wild row changes no exact relation, and stops it making two columns look like twins.
        triangle = _triangle((matrix / np.maximum(1, np.abs(matrix).max(axis=0) / WILD)).T)
        mixes = _redundant_terms(triangle, rounding=1e-14 * np.abs(to_user_units[0]) * np.sqrt(len(cases)))
        for term, sources in mixes.items():
            others = listed(names[source] for source in sources if source) or "the other terms"
            notes.append(f"{names[term]} was dropped: it can be worked out exactly from {others}, so it adds nothing.")
        kept[list(mixes)] = False
        # Turning the remaining terms into uncorrelated ones keeps the digits that a near-collinearity would cost.
        untangle = np.linalg.inv(_triangle(triangle[:, kept]))
        untangle /= untangle[0, 0]
        matrix, to_user_units = untangle.T @ matrix[kept], to_user_units[np.ix_(kept, kept)] @ untangle
    predictors, values = tuple(p for p, _ in described), tuple(values for _, values in described)
    return Design(predictors, values, matrix, kept, to_user_units, is_untangled, tuple(notes))


def _check_size(n_terms: int, n_rows: int, n_cases: float) -> None:
    remedy = "Choose fewer predictors, or merge rare levels."
    if n_terms > n_cases:
        raise InputError(
            f"The model has {n_terms:,} coefficients to estimate from only {counted(n_cases, 'case')}, "
            f"so endlessly many answers would fit equally well. {remedy}"
        )
    if n_terms > MOST_TERMS:
        raise InputError(f"The model would have {n_terms:,} coefficients, and the most is {MOST_TERMS}. {remedy}")
    if n_terms * n_rows > MOST_CELLS:
        raise InputError(f"{n_terms:,} coefficients on {n_rows:,} rows are too many to fit here. {remedy}")


def _rescaled(described: list[tuple[Predictor, Floats | Integers]], n_terms: int, n_rows: int) -> tuple[Floats, Floats]:
    """Numbers are centred and scaled by medians, so that one wild value does not squash all the others together."""
    matrix, to_user_units = np.empty((n_terms, n_rows)), np.eye(n_terms)
    matrix[0], term = 1, 1
    for predictor, values in described:
        if isinstance(predictor, NumericPredictor):
            sample = np.sort(values[:: 1 + n_rows // 1000])
            centre = sample[len(sample) // 2]
            gaps = np.sort(np.abs(sample[sample != centre] - centre))
            spread = gaps[(len(gaps) - 1) // 2] if len(gaps) else predictor.highest - predictor.lowest
            np.subtract(values, centre, out=matrix[term])
            matrix[term] *= 1 / spread
            to_user_units[0, term], to_user_units[term, term] = -centre / spread, 1 / spread
            term += 1
        else:
            for position in range(1, len(predictor.levels)):
                matrix[term] = values == position
                term += 1
    return matrix, to_user_units


def _is_nearly_collinear(matrix: Floats) -> bool:
    products = matrix @ matrix.T
    lengths = np.sqrt(np.diag(products))
    return bool(np.linalg.eigvalsh(products / np.outer(lengths, lengths))[0] < 1e-6)


def _triangle(columns: Floats) -> Floats:
    """A small matrix whose columns have the same lengths and angles as these: the R of QR."""
    return np.asarray(np.linalg.qr(columns, mode="r"))


def _redundant_terms(triangle: Floats, rounding: Floats) -> dict[int, list[int]]:
    """Each term that is a mix of earlier ones, with those terms. As in R, the later of two twins is the one to go."""
    lengths = np.linalg.norm(triangle, axis=0)
    basis, kept, mixes = np.empty((len(triangle), 0)), list[int](), {}
    for term, column in enumerate(triangle.T):
        rest = column - basis @ (basis.T @ column)
        rest -= basis @ (basis.T @ rest)  # the second pass removes the rounding of the first
        if np.linalg.norm(rest) > max(1e-10 * lengths[term], rounding[term]):
            basis = np.column_stack([basis, rest / np.linalg.norm(rest)])
            kept.append(term)
        else:
            shares = np.linalg.solve(basis.T @ triangle[:, kept], basis.T @ column) * lengths[kept] / lengths[term]
            mixes[term] = [source for source, share in zip(kept, shares, strict=True) if abs(share) > 1e-6]
    return mixes
