"""What goes into a download, and what is said about it."""

from pathlib import Path

HERE = Path(__file__).parent
PROJECT = HERE.parents[2]
NAME = "At Bay"
COMMAND = "atbay"
