"""What makes the sounds and pictures that are kept in assets/."""
