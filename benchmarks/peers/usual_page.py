"""A contingency table page written the usual way: crosstab, plotly.express and default settings."""

from pathlib import Path

import pandas as pd
import plotly.express as px
import statsmodels.api as sm  # noqa: F401  (an app that also fits models has it loaded)
import streamlit as st
from scipy.stats import entropy


@st.cache_data
def load() -> pd.DataFrame:
    return pd.read_csv(Path(__file__).parents[2] / "datasets" / "german-credit.csv")


data = load()
feature = st.selectbox("Feature", data.select_dtypes(exclude="number").columns[:-1])
table = pd.crosstab(data[feature], data["class"])
left = (table.sum(axis=1) * entropy(table, base=2, axis=1)).sum() / len(data)
st.metric("Mutual information", f"{entropy(table.sum(), base=2) - left:.3f}")
st.dataframe(table)
st.plotly_chart(px.bar(table))
