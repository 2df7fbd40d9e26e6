"""Reading types of fighter, and their gear, bodies and traits."""
