"""Files: scenarios, campaigns, saves and settings."""
