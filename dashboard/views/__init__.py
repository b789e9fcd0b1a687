"""The pages, one script each. They choose what to show; folkcore and annotations compute it."""
