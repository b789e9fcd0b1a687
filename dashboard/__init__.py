"""The Streamlit dashboard, its charts, the report, and the root of the command line."""
