"""The widgets every screen is made of. `game.ui.kit.gui` says how to use them."""
