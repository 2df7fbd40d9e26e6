"""What a scenario or campaign file may hold. A scenario's keys and limits are imported from here."""

from game.storage.scenario.spec.fighters import *  # noqa: F403
from game.storage.scenario.spec.gear import *  # noqa: F403
from game.storage.scenario.spec.scenario import *  # noqa: F403
from game.storage.scenario.spec.story import *  # noqa: F403
from game.storage.scenario.spec.values import *  # noqa: F403
