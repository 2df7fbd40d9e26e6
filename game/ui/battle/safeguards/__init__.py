"""What keeps a player from being surprised: what the foe can do next, a deadly click, a turn's end."""
