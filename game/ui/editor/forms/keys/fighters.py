"""The keys of types, fighters and sides."""

from game.storage.scenario.spec import BehaviourSpec, SideSpec, TypeSpec, UnitSpec
from game.ui.editor.forms.keys.key import (
    COST,
    DESCRIPTION,
    DIFFICULTY,
    ID,
    MARKS,
    NAME,
    Key,
    KeyGroup,
    Layout,
)
from game.words.translation import N_

TYPE = Key(N_("Type"), N_("All that you leave alone is as it is in this type."), "type", shown=True)
TITLE = Key(N_("Title"), N_("What it is, under its name."))
ARMOUR = Key(N_("Armour"), N_("What it wears."), "armour")
SHIELD = Key(N_("Shield"), N_("It adds to armour class, and takes a hand."), "shield")
TEMPER = Key(N_("Temper"), N_("How the computer plays it."), "temper")
SCORES = {
    "bab": Key(N_("Base attack"), N_("Its skill with weapons. Engagements and grapples use it too.")),
    "str": Key(N_("Strength"), N_("10 is ordinary. It adds to melee attacks and damage.")),
    "dex": Key(N_("Dexterity"), N_("10 is ordinary. It adds to armour class, shots and initiative.")),
    "will": Key(N_("Will"), N_("Its bonus to resist a wound.")),
    "attack_bonus": Key(N_("Attack bonus"), N_("Added to every attack.")),
    "natural_armour": Key(N_("Natural armour"), N_("Added to armour class.")),
    "acrobatics": Key(N_("Acrobatics"), N_("Used in place of Dex in engagement checks, if higher.")),
    "bluff": Key(N_("Bluff"), N_("Used in place of base attack in a disarm, if higher.")),
}
ORDERS = {
    "hold": Key(N_("Holds"), N_("A zone to stay in."), "zone", shown=True),
    "guard": Key(N_("Guards"), N_("A fighter to stay beside."), "fighter", shown=True),
    "wait_until": Key(N_("Waits until"), N_("The round in which it starts to move."), shown=True, start=2),
}
_FIGURES = KeyGroup(
    N_("Figures"),
    {
        "hp": Key(N_("Hit points"), N_("The damage that fells it."), shown=True, start=20),
        "size": Key(
            N_("Size"), N_("A large fighter fills 2 by 2 squares, and a huge one 3 by 3."), "size", shown=True
        ),
        "speed": Key(N_("Speed"), N_("In feet; a square is 5."), shown=True),
        "ac": Key(
            N_("Armour class"),
            N_("The whole figure, as a stat block prints it."),
            shown=lambda spec: not spec.type,
            start=13,
        ),
        "attacks": Key(
            N_("Attacks as printed"),
            N_("Type or paste one to a line: 2 claws +9 (1d6+6)"),
            "",
            "phrases",
            lambda spec: not spec.type,
            start="bite +4 (1d6+2)",
        ),
        "attack": Key(
            N_("To hit"), N_("Its whole bonus with its first weapon, as a stat block prints it."), start=4
        ),
        **SCORES,
        "reach": Key(N_("Reach"), N_("Natural reach in feet, in place of its size's.")),
        "initiative": Key(N_("Initiative"), N_("A fixed total, in place of a roll."), start=10),
        "cost": COST,
    },
    N_("More figures…"),
)
_GEAR = KeyGroup(
    N_("Gear and traits"),
    {
        "weapons": Key(N_("Weapons"), N_("The first is in hand."), "weapon", shown=True),
        "armour": ARMOUR._replace(shown=True),
        "shield": SHIELD._replace(shown=True),
        "traits": Key(N_("Traits"), N_("Traits besides those of its type."), "trait", shown=True),
        "feats": Key(
            N_("Its type's traits"), N_("Change these to take away a trait that its type has."), "trait"
        ),
        "body": Key(N_("Body"), N_("What there is to aim at."), "body"),
        "covered": Key(
            N_("Covered parts"),
            N_("Its armour leaves these bare, but a helm or the like covers them."),
            "part",
            "ticks",
        ),
    },
    N_("More gear…"),
)
_LOOKS = KeyGroup(
    N_("Looks"),
    {
        "look": Key(N_("Look"), N_("How the game draws it."), "look", shown=True, hint=N_("By its gear")),
        "portrait": Key(N_("Portrait"), N_("A picture of your own for its card."), "picture"),
        "figure": Key(N_("Figure"), N_("A picture of your own to stand for it on the map."), "picture"),
        "description": DESCRIPTION,
    },
    N_("Your own pictures…"),
)


def fighter_layout(first: dict[str, Key], last: dict[str, Key]) -> Layout:
    looks = _LOOKS._replace(keys=_LOOKS.keys | ({} if "title" in first else {"title": TITLE}))
    # A type is often a stat block, and a fighter is more often given other gear.
    middle = (_FIGURES, _GEAR) if "title" in first else (_GEAR, _FIGURES)
    in_play = KeyGroup(N_("In play"), {"temper": TEMPER._replace(shown=True), **last})
    return KeyGroup("", first), *middle, looks, in_play


_UNIT = fighter_layout(
    {
        "name": NAME,
        "id": ID,
        "type": TYPE,
        "side": Key(N_("Side"), N_("Who it fights for."), "side", needed=True),
        "at": Key(N_("Square"), N_("Where it stands; its top left, if it is big."), "square", needed=True),
    },
    {
        "behaviour": Key(
            N_("Standing orders"), N_("Have the computer hold a zone, guard a fighter or wait."), shown=True
        ),
        "company": Key(
            N_("A place for the company"),
            N_("One of the company takes this place. Played alone, this fighter stands in."),
            shown=True,
        ),
        "difficulty": DIFFICULTY,
    },
)
_SIDE = {
    "name": NAME,
    "colour": Key(N_("Colour"), N_("What its fighters wear."), "colour", needed=True),
    "seat": Key(N_("Played by"), N_("A player, or the computer at one of its levels."), "seat", needed=True),
    "team": Key(
        N_("Allied to"),
        N_("Allies win together, and never strike each other."),
        "side",
        shown=True,
        hint=N_("No one"),
    ),
    "deploy": Key(
        N_("Deploys in"), N_("Where a player may rearrange it before the battle."), "zone", shown=True
    ),
    "wards_ready": Key(N_("Wards ready"), N_("Those who can ward start the battle ready to."), shown=True),
    "ending": Key(N_("If it wins"), MARKS, style="lines", shown=True),
    "budget": Key(N_("Budget"), N_("The most that its fighters may cost."), start=100),
}
LAYOUTS: dict[type, Layout] = {
    TypeSpec: fighter_layout(
        {"title": TITLE._replace(shown=True), "type": TYPE._replace(label=N_("Made from"))}, {}
    ),
    UnitSpec: _UNIT,
    BehaviourSpec: (KeyGroup("", ORDERS),),
    SideSpec: (KeyGroup("", _SIDE),),
}
