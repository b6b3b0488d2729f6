"""Invent a theatre's ticket sales. Run it from the repository root to write datasets/ticket-sales.csv."""

import numpy as np
import pandas as pd

CUSTOMERS, DAYS = 800, 730
PRICES = {"comedy": 28, "concert": 45, "drama": 34, "opera": 80}

rng = np.random.default_rng(11)
sales = []
for number in range(1, CUSTOMERS + 1):
    visits = 1 + rng.poisson(rng.gamma(1.6, 2.4))
    lapsed = rng.integers(0, DAYS // 2) if rng.random() < 0.4 else 0
    days_ago = rng.choice(np.arange(lapsed, DAYS), visits, replace=False)
    shows = rng.choice(list(PRICES), visits, p=rng.dirichlet(np.ones(4)))
    tickets = 1 + rng.poisson(1, visits)
    amounts = tickets * np.array([PRICES[show] for show in shows])
    # The answer to a mailing sent after the last sale, repeated on each of the customer's rows.
    log_odds = -2.6 - days_ago.min() / 140 + 0.7 * np.log(visits) + 0.2 * np.log(amounts.sum())
    responded = "yes" if rng.random() < 1 / (1 + np.exp(-log_odds)) else "no"
    dates = pd.Timestamp("2024-12-31") - pd.to_timedelta(days_ago, "D")
    columns = {"date": dates, "show": shows, "tickets": tickets, "amount": amounts, "responded": responded}
    sales.append(pd.DataFrame({"customer": f"T{number:03}", **columns}))

table = pd.concat(sales).sort_values(["date", "customer"])
table.to_csv("datasets/ticket-sales.csv", index=False, lineterminator="\n")
