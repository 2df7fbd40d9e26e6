"""Frozen data: the grid, gear, components, orders, questions, checks and events."""
