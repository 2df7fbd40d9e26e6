"""The esper processors that play the rules out, one frame of pending work at a time."""
