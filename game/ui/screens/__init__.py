"""The screens outside the battle."""
