"""The ways through a campaign, worked out from its file alone."""
