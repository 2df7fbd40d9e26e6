"""The levels: how each picks an order, and answers a reaction."""
