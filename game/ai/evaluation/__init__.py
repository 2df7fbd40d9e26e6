"""What fighters, wounds, goals and squares are worth."""
