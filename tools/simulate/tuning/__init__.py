"""Fit the master's judgement to battles. `python -m tools.simulate.tuning --help` says how."""
