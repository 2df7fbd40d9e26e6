"""English for what the engine reports, and the script language for orders."""
