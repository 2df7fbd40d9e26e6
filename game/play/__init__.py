"""A battle being played: seats, dice, history and campaign progress."""
