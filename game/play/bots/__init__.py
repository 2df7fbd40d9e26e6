"""A user's own bots in a simulation: Python functions, and programs that speak the referee's lines."""
