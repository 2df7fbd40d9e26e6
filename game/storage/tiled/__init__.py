"""Maps from the Tiled editor. docs/tiled.md says how one becomes a scenario."""
