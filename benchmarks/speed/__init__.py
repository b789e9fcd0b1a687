"""Time and memory of each feature, and of the peers. Run `python -m benchmarks.speed --help`."""
