"""Bits & Odds. Start it with `streamlit run app.py`."""

import streamlit as st

from infolib.ui.server import SHELL, lifespan

app = st.App(SHELL, lifespan=lifespan)
