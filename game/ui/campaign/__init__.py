"""The campaign's screens: choosing one, the road so far, the muster, promotions and the story."""
