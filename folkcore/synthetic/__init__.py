"""Synthetic bookmarks with known communities and tag classes: the demo, and the same at any size."""

from folkcore.synthetic.generator import Synthetic, demo, generate

__all__ = ["Synthetic", "demo", "generate"]
