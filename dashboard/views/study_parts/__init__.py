"""The parts of the pages Studies and Agreement."""
