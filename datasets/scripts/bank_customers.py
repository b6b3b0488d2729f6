"""Invent a bank's customers, faults included. Run it from the repository root to write datasets/bank-customers.csv."""

import numpy as np
import pandas as pd

N = 600
STATES = {"10001": "NY", "10463": "NY", "19104": "PA", "30301": "GA", "60614": "IL", "73301": "TX", "94110": "CA"}
HOBBIES = np.array(["chess", "cooking", "golf", "running", "travel"])

rng = np.random.default_rng(6)


def some(count: int) -> np.ndarray:
    return rng.choice(N, count, replace=False)


age = rng.normal(44, 13, N).clip(19, 85).round()
job = rng.choice(["clerical", "manager", "manual", "technical"], N, p=[0.3, 0.15, 0.25, 0.3])
pay = pd.Series(job).map({"clerical": 34_000, "manager": 72_000, "manual": 28_000, "technical": 51_000}).to_numpy()
income = pay * np.exp(0.011 * (age - 44) + rng.normal(0, 0.22, N))
debt = income * rng.gamma(2.5, 0.14, N)
home = rng.choice(["family", "own", "rent"], N, p=[0.15, 0.45, 0.4])
zip_code = rng.choice(list(STATES), N)
withheld = rng.random(N) < 0.08
log_odds = -4.1 + 5 * debt / income + 1.9 * (age < 32) + 0.6 * (home == "rent") + 1.3 * withheld - income / 200_000

bank = pd.DataFrame(
    {
        "customer_id": [f"C{number:04}" for number in range(1, N + 1)],
        "age": age,
        "job": job,
        "income": np.where(withheld, np.nan, income.round(-2)),
        "spending": (income * rng.normal(0.55, 0.07, N)).round(-1),
        "debt": debt.round(-1),
        "zip": zip_code,
        "state": [STATES[code] for code in zip_code],
        **{f"home_{kind}": (home == kind).astype(int) for kind in ("own", "rent", "family")},
        "hobbies": ["; ".join(HOBBIES[np.sort(rng.choice(5, rng.integers(1, 4), replace=False))]) for _ in range(N)],
        "joined": pd.Timestamp("2024-12-31") - pd.to_timedelta((rng.random(N) * (age - 18) * 180).round(), "D"),
        "defaulted": np.where(rng.random(N) < 1 / (1 + np.exp(-log_odds)), "yes", "no"),
    }
)

bank.loc[some(20), "age"] = np.nan
bank.loc[some(4), "age"] = [-34, -1, 230, 999]
bank.loc[some(3), "spending"] *= 10  # a slipped decimal point
bank.loc[bank.index[bank["job"] == "manager"][::6], "job"] = "mgr"
bank.loc[bank.index[bank["job"] == "clerical"][::12], "job"] = "clerk"
bank.loc[some(15), "job"] = np.nan
bank.loc[some(5), "state"] = "NJ"
bank.loc[some(6), ["home_own", "home_rent", "home_family"]] = 0
bank.loc[some(4), ["home_own", "home_rent"]] = 1
bank.loc[some(25), "hobbies"] = np.nan
bank = pd.concat([bank, bank.loc[some(12)]]).sort_index()
bank.to_csv("datasets/bank-customers.csv", index=False, float_format="%.0f", lineterminator="\n")
