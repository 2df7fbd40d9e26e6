"""Setting up a skirmish: its map, its sides and their warbands."""
