"""The battle screen: the board, the panels round it, and what a click or a key means."""
