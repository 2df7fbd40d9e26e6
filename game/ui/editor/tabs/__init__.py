"""The tabs of the battle editor."""
