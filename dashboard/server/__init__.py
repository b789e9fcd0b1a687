"""The web server: Streamlit for analysts and plain pages for cataloguers, behind one gate."""
