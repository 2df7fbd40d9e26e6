"""What `atbay check` says of a file: its faults at every difficulty, and warnings."""
