"""Forms over a file's keys, and the pickers that they open."""
