"""Squares as sets: where a fighter can go, and what it can strike from there."""
