"""The end that follows it. The host's own window is a guest too."""
