"""Every screen of the game, and pictures of them."""
