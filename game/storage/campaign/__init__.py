"""Campaign files: a company, its battles, and the pages between them. docs/campaigns.md has the format."""

from game.storage.campaign.reader import (
    CampaignEntry,
    campaign_files,
    check_campaign,
    list_campaigns,
    load_campaign,
)

__all__ = ["CampaignEntry", "campaign_files", "check_campaign", "list_campaigns", "load_campaign"]
