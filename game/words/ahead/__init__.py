"""What may come, in words: who can reach a fighter, and what an engagement or a wound would mean."""
