"""The process in which a battle's computer thinks: `thinker` is the game's end, and `serving` its own.

The standard pool would start a second process to track it, and take 15 MiB more in all.
"""

FLAG = "--be-the-worker"
"""A bundle has no Python to run, so it runs itself with this."""
