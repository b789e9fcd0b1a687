"""From frames to pictures. Nothing here knows Streamlit, so pages, commands and the report draw alike."""
