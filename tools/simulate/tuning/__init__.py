"""Fit the master's judgement to self-play. `python -m tools.simulate.tuning --help` says how."""
