"""The keys of weapons, armour, bodies and traits."""

from game.storage.scenario.spec import ArmourSpec, BodySpec, BonusSpec, TraitSpec, WeaponSpec
from game.ui.editor.forms.keys.key import COST, DESCRIPTION, NAME, Key, KeyGroup, Layout
from game.words.translation import N_

_WEAPON = {
    "name": NAME,
    "base": Key(
        N_("Made from"),
        N_("A weapon to start from. All that you leave alone is as it is there."),
        "weapon",
        shown=True,
    ),
    "damage": Key(
        N_("Damage"),
        N_("2d8, or 1d8+3 for a whole figure. Three values are for small, medium and larger hands."),
        shown=True,
        start="1d8",
    ),
    "length": Key(
        N_("Length"), N_("For engagement: 1 dagger, 3 sword, 4 spear, 5 bow."), shown=True, start=3
    ),
    "grip": Key(N_("Grip"), N_("How it is held."), "grip", shown=True),
    "reach": Key(N_("Reach"), N_("A weapon with reach can ward."), "reach", shown=True),
    "description": DESCRIPTION,
    "look": Key(N_("Drawn as"), N_("The stock weapon that it looks like."), "weapon_look"),
    "nearest": Key(N_("Nearest"), N_("The least distance at which it strikes, in feet.")),
    "critical_from": Key(N_("Critical from"), N_("The lowest face that threatens a critical hit."), start=20),
    "multiplier": Key(N_("Multiplier"), N_("How many times a critical hit counts its damage."), start=2),
    "braces": Key(N_("Braces"), N_("Ready to ward, it punishes a charge.")),
    "hooks": Key(N_("Hooks"), N_("It can pull an enemy out of place.")),
    "piercing": Key(N_("Piercing"), N_("It cannot sunder.")),
    "range": Key(N_("Range"), N_("Makes it a bow: the feet in each range increment."), start=60),
    "thrown": Key(N_("Thrown"), N_("With a range: it lands at its target.")),
    "reloads": Key(N_("Reloads"), N_("Loading it again costs a move.")),
    "secondary": Key(N_("Secondary"), N_("A natural weapon that strikes besides the first.")),
    "cone": Key(N_("Breath"), N_("Makes a natural weapon a breath that burns this many feet."), start=15),
    "hardness": Key(N_("Hardness"), N_("Damage that it ignores when it is sundered."), start=5),
    "hp": Key(N_("Hit points"), N_("The damage that breaks it."), start=5),
    "cost": COST,
}
_ARMOUR = {
    "name": NAME,
    "bonus": Key(N_("Bonus"), N_("Added to armour class."), needed=True),
    "dex_cap": Key(
        N_("Most from Dex"), N_("The most that Dexterity can add to armour class in it."), start=4
    ),
    "bare": Key(N_("Leaves bare"), N_("The parts that it does not cover."), "part", "ticks", True),
    "cost": COST,
}
_BODY = {
    "parts": Key(N_("Parts"), N_("What there is to aim at. It must have a torso."), "part", "ticks", True),
    "names": Key(N_("Names of parts"), N_("Your own words, such as belly for torso."), keyed="part"),
    "bare": Key(N_("Bare parts"), N_("Neither armour nor hide covers these."), "part", "ticks"),
    "high": Key(N_("High parts"), N_("Hard to strike in melee while it stands."), "part", "ticks"),
}
TRAIT = {
    "name": NAME,
    "description": DESCRIPTION._replace(shown=True),
    "bonuses": Key(N_("Bonuses"), N_("What it adds to figures and rolls."), shown=True),
    "regenerates": Key(N_("Regenerates"), N_("Hit points healed as each of its turns begins."), start=5),
    "stopped_by": Key(
        N_("Stopped by"), N_("After this hurts it, it does not regenerate for a turn."), "stopper"
    ),
    "immune": Key(N_("Immune to"), N_("Orders and harms that cannot touch it."), "immunity"),
    "unprovoking": Key(N_("Safe orders"), N_("Orders with which it provokes no attack."), "order"),
    "costs": Key(N_("Costs of orders"), N_("What an order costs it instead."), "cost", keyed="order"),
    "fouls_wards": Key(N_("Fouls wards"), N_("An enemy that it comes beside loses its ward.")),
}
_BONUS = {
    "on": Key(N_("Adds to"), N_("A figure, or an order's opposed roll."), "figure", needed=True),
    "add": Key(N_("How much"), N_("Less than 0 is a penalty."), shown=True, start=1),
    "when": Key(N_("Only while"), N_("All of these must hold."), "circumstance", shown=True),
    "ability": Key(N_("Ability"), N_("Adds this ability's bonus too."), "ability"),
    "instead_of": Key(
        N_("In place of"), N_("The ability takes this one's place, if it is better."), "ability"
    ),
    "label": Key(N_("Label"), N_("What the forecast calls it, if not by the trait's name.")),
}

ARMOURY = KeyGroup(
    "",
    {
        "types": Key(N_("Types of fighter"), N_("Your own monsters and soldiers."), "type", shown=True),
        "weapons": Key(N_("Weapons"), N_("Your own weapons."), "weapon", shown=True),
        "armour": Key(N_("Armour"), N_("Your own armour."), "armour", shown=True),
        "traits": Key(
            N_("Traits"),
            N_("What sets a fighter apart: a bonus, an immunity, regeneration."),
            "trait",
            shown=True,
        ),
        "bodies": Key(N_("Bodies"), N_("What there is to aim at."), "body", shown=True),
    },
)
LAYOUTS: dict[type, Layout] = {
    spec: (KeyGroup("", keys),)
    for spec, keys in (
        (WeaponSpec, _WEAPON),
        (ArmourSpec, _ARMOUR),
        (BodySpec, _BODY),
        (TraitSpec, TRAIT),
        (BonusSpec, _BONUS),
    )
}
