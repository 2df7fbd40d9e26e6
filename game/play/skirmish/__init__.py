"""Skirmishes: from a seed and a few choices to the text of an ordinary scenario."""
