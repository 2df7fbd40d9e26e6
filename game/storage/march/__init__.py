"""The March's files: what a march can meet, and the one run in hand."""
