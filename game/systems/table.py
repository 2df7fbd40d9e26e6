"""The one table of the rule systems, and their priorities."""

from game.systems.attacks import AttackSystem
from game.systems.called_shots import CalledShotSystem
from game.systems.changes import ChangeSystem
from game.systems.engagement import EngagementSystem
from game.systems.fates import FateSystem
from game.systems.fire import FireSystem
from game.systems.goals import GoalSystem
from game.systems.manoeuvres import ManoeuvreSystem
from game.systems.movement import MovementInterruptionSystem
from game.systems.orders import OrderSystem
from game.systems.system import System
from game.systems.triggers import TriggerSystem
from game.systems.turns import TurnSystem
from game.systems.warding import WardingSystem

# The agenda alone decides what happens next. In a pass of all the processors, work tends to flow down this.
PRIORITIES: dict[type[System], int] = {
    OrderSystem: 100,
    ChangeSystem: 95,
    MovementInterruptionSystem: 90,
    WardingSystem: 80,
    ManoeuvreSystem: 70,
    CalledShotSystem: 60,
    AttackSystem: 50,
    EngagementSystem: 40,
    FireSystem: 35,
    TriggerSystem: 30,
    FateSystem: 25,
    GoalSystem: 20,
    TurnSystem: 10,
}
SYSTEMS = [system() for system in PRIORITIES]
"""They keep no state, so every battle shares them."""
TAKERS = {frame: system for system in SYSTEMS for frame in system.handlers}
"""The system that takes each kind of frame."""
COMPUTER_PRIORITY = 200
"""First, so that it meets a question only in a pass that began with one, and never runs mid-order."""
