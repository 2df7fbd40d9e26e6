"""Train the master on battles. `python -m tools.simulate.tuning --help` says how."""
