"""What is built or grows on the ground, drawn once for a zoom and stamped where it stands."""
