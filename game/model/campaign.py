"""A campaign, with every name resolved."""

from typing import Literal

Difficulty = Literal["easy", "normal", "hard"]
