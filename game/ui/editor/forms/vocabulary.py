"""The editor's words for the values that a key may have."""

from game.words.translation import N_

GOALS = {
    "reach": N_("Reach a zone"),
    "survive": N_("Survive"),
    "slay": N_("Bring down a fighter"),
    "hold": N_("Hold a zone"),
    "escort": N_("Escort a fighter"),
    "all": N_("All of several"),
}
_GOAL_NOTES = {
    "reach": N_("A fighter of the side ends an order in the zone."),
    "survive": N_("The side is still standing as a round ends."),
    "slay": N_("That fighter is down."),
    "hold": N_("The side is in the zone, and no enemy is, for some rounds in a row."),
    "escort": N_("That fighter reaches the zone. If it falls, the side has lost."),
    "all": N_("Each of its parts has been met, in any order."),
}
SEATS = {"human": N_("A player"), "recruit": N_("Recruit"), "veteran": N_("Veteran"), "master": N_("Master")}
CUES = {
    "round": N_("A round begins"),
    "enter": N_("A fighter enters a zone"),
    "fall": N_("A fighter falls"),
    "hurt": N_("A fighter is hurt"),
    "use": N_("A lever is used"),
    "door": N_("A door is opened"),
    "choice": N_("A choice is made"),
    "turn": N_("A turn begins"),
    "order": N_("An order is given"),
    "wound": N_("A fighter is wounded"),
    "engagement": N_("An engagement is won"),
    "ward_held": N_("A ward holds"),
    "ward_passed": N_("A ward is passed"),
}
WORDS: dict[str, dict[str, str]] = {
    "goal": GOALS,
    "cue": CUES,
    "seat": SEATS | {"random": N_("At random")},
    "grip": {"light": N_("Light"), "one": N_("One hand"), "two": N_("Two hands"), "natural": N_("Natural")},
    "ability": {"strength": N_("Strength"), "dexterity": N_("Dexterity")},
    "cost": {"move": N_("A move action"), "standard": N_("A standard action"), "full": N_("The whole turn")},
    "immunity": {"prone": N_("Being thrown down"), "flanking": N_("Flanking"), "fire": N_("Fire")},
    "figure": {
        "attack": N_("Attack rolls"),
        "damage": N_("Damage"),
        "ac": N_("Armour class"),
        "damage_taken": N_("Damage taken"),
        "will": N_("Will"),
        "ward": N_("Holding an enemy with a ward"),
        "pass_ward": N_("Passing a ward"),
        "engagement": N_("Engagement checks"),
        "initiative": N_("Initiative"),
        "opportunities": N_("Attacks of opportunity in a round"),
        "melee": N_("The melee bonus, wherever it counts"),
    },
    "circumstance": {
        "wounded": N_("It has a torso wound"),
        "prone": N_("It is prone"),
        "warding": N_("It is warding"),
        "charging": N_("It is charging"),
        "shooting": N_("It is shooting"),
        "light_weapon": N_("It holds a light weapon"),
        "reach_weapon": N_("It holds a reach weapon"),
        "opportunity": N_("It is an attack of opportunity"),
        "acting": N_("It gave the order"),
        "resisting": N_("It resists the order"),
        "foe_charging": N_("The enemy is charging"),
        "foe_prone": N_("The enemy is prone"),
        "foe_larger": N_("The enemy is larger"),
        "foe_smaller": N_("The enemy is smaller"),
        "foe_shooting": N_("The enemy is shooting"),
        "foe_piercing": N_("The enemy holds a piercing weapon"),
        "foe_reach_weapon": N_("The enemy holds a reach weapon"),
    },
}
NOTES = {"goal": _GOAL_NOTES}
