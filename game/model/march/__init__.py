"""The March as data: all that it can meet, and one run of it."""
