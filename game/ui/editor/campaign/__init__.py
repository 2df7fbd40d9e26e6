"""The editor of a campaign."""
