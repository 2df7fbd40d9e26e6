"""The fixed numbers of the rules that the game's words quote. Each is a field of its name, in lower case."""

# What is added to a roll or to armour class.
BASE_AC = 10
COVER_AC = 4
DEFEND_AC = 4
CHARGE_AC = -2
PRONE_AC = -4
PRONE_SHOT_AC = 4
CHARGE_BONUS = 2
FLANKING_BONUS = 2
LONGER_BONUS = 3
PRONE_PENALTY = -4
GRAPPLING_PENALTY = -4
TORSO_PENALTY = -1
FURTHER_PENALTY = -5

NUMB_SHIELD = 3
"""The most that a numb arm takes from a shield."""
BAB_PER_ATTACK = 5
SQUARE_FEET = 5
CHARGE_FEET = 10
"""The shortest charge."""
WARD_FEET = 10
"""The least reach that can ward."""
DIFFICULT_TIMES = 2
"""How much dearer it is to enter difficult ground."""

# Those that only format 2's gear, bodies, orders and ground bring in.
BARE_ARMOUR = 4
"""The most armour that a bare part lacks."""
BARE_DAMAGE = 3
LEAD_HAND_AC = -2
"""For the off arm of one who holds a reach weapon in both hands."""
HIGH_PART_AC = 6
OVERREACH_AC = -2
"""After a failed feint."""
SHORT_GRIP_PENALTY = -2
HIGH_GROUND_BONUS = 2
ASTRIDE_PENALTY = -2
BRINK_BONUS = 4
CLIMB_TIMES = 4
"""How much dearer it is to climb onto a fence."""
FIRE_DICE = 2
FIRE_SIDES = 6
THROWN_INCREMENTS = 3
