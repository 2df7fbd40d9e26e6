"""Network battles with delays, drops and kills at random moments, all on 127.0.0.1."""
