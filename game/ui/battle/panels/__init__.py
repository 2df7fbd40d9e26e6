"""The panels round the board. Each draws what it is given, and calls back with what is pressed."""
