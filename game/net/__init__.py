"""Network play. Only the host has the rules and the dice. A guest sends answers, and is sent changes."""
