"""A player's journey through a campaign, and the battles that belong to it."""

from game.play.campaign.journey import Journey, journey_of
from game.play.campaign.shelf import progress_path, shelved_campaigns

__all__ = ["Journey", "journey_of", "progress_path", "shelved_campaigns"]
