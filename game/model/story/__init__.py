"""What a story remembers, and how an author asks about it."""
