"""The script that Streamlit runs on every click: navigation and header, then the page."""

from infolib.ui.frame import run_page

run_page()
