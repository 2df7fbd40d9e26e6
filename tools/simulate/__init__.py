"""Simulations: the computer plays itself, to measure its levels and the balance."""
