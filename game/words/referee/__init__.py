"""What the referee prints: its reports, and orders as the lines of a script."""
