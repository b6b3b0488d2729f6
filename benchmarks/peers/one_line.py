import streamlit as st

st.title("One line")
