"""What a scenario or campaign file may hold. A scenario's keys and limits are imported from here."""

from game.storage.scenario.spec.scenario import *  # noqa: F403
