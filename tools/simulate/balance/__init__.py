"""Measure the house rules' claims, and write docs/balance.md with its plots.

Run: uv run python -m tools.simulate.balance
"""
