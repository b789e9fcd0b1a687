"""Making a study: which tags and documents it shows, and what it asks."""
