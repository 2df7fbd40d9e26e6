"""The words for bodies and ground, and for what an order would do to them."""
