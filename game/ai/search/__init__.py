"""Finding a turn's plans, and trying them out."""
