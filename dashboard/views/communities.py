"""Which communities of resources are there?"""

import streamlit as st

st.title("Communities")
