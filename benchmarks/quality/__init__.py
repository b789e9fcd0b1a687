"""How good the answers are, beside those of the peers: `python -m benchmarks.quality`."""
