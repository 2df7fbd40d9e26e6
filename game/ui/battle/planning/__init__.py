"""From what the player points at to a plan, its odds and its marks on the board."""
