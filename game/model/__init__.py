"""Frozen data: the grid, gear, components, orders, questions, checks and events.

A class's `tag` is its name in saves. A class may be renamed; its tag never changes.
"""
