"""What goes into a download, and what is said about it."""

from pathlib import Path

HERE = Path(__file__).parent
PROJECT = HERE.parent.parent
NAME = "At Bay"
COMMAND = "atbay"
