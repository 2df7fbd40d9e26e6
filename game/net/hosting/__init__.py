"""The end that runs the battle."""
