"""Network play in the window: hosting, joining, the lobby and the battle."""
