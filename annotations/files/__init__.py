"""Judgments, scores and lists of tags as files, in and out."""
