"""Cleaning: a stop list, merges and filters, which make one Folksonomy from another and leave the first as it was."""

from folkcore.cleaning.rules import Cleaning
from folkcore.cleaning.steps import clean

__all__ = ["Cleaning", "clean"]
