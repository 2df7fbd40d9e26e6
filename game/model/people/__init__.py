"""Those who go from battle to battle, and what they own."""
