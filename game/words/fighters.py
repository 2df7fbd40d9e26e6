"""A fighter's numbers and conditions, for its card."""

from game.model.checks import total
from game.model.gear import Weapon
from game.model.state import Fighter, State
from game.rules.actions import attacks_a_turn
from game.rules.attacks import weapon_damage
from game.rules.bonuses import advantage, armour_class, attack_bonus, held_over
from game.rules.traits import traits_of
from game.words.glossary import term
from game.words.terms import dice_text, itemised, mid_sentence, signed

WOUNDS = {
    "head": "loses a move action",
    "torso": "−1 on physical rolls",
    "legs": "falls prone",
    "arms": "drops the weapon",
    "main_arm": "drops the weapon",
    "off_arm": "numbs a shield, or drops a two-handed weapon",
}
_CONDITIONS = {
    "dazed": "Dazed\nA head wound: it loses its next move action.",
    "numb": "Numb arm\nIts shield gives up to 3 less AC until the end of the next round.",
    "skull": "Down\nIt is out of the battle.",
    "lock": f"Held\n{term('Held').meaning}",
    "charge": "Has charged\n−2 AC until its next turn.",
    "reload": "Unloaded\nIt must reload before it shoots again.",
}


def named(fighter: Fighter) -> str:
    """Its name in the middle of a sentence."""
    return mid_sentence(fighter.profile.name)


def _names(state: State, units: tuple[str, ...]) -> str:
    return " and ".join(state.fighters[unit].profile.name for unit in units)


def condition_tip(state: State, fighter: Fighter, condition: str) -> str:
    """`condition` is the name of its icon."""
    match condition:
        case "wound":
            return f"Torso wounds\n{signed(-fighter.health.torso)} on all physical rolls until it recovers."
        case "exposed":
            foes = _names(state, fighter.stance.exposed_to)
            return f"Exposed\nThe next attack on it by {foes} is an automatic critical."
        case "ward":
            return f"Ready to ward\n{term('Ward').meaning}"
        case "engage":
            return "Engaged\n" + "\n".join(engagements(state, fighter))
    return _CONDITIONS.get(condition) or f"{term(condition).name}\n{term(condition).meaning}"


def engagements(state: State, fighter: Fighter) -> list[str]:
    lines = []
    for other in state.standing:
        if held_over(fighter, other):
            lines.append(f"{signed(advantage(state, fighter, other))} advantage over {other.profile.name}.")
        elif held_over(other, fighter):
            lines.append(f"{other.profile.name} has {signed(advantage(state, other, fighter))} advantage.")
    return lines


def blow_text(fighter: Fighter) -> str:
    """`+5 · 1d8+3`."""
    return f"{signed(total(attack_bonus(fighter)))} · {dice_text(weapon_damage(fighter).roll)}"


def reach_text(fighter: Fighter) -> str:
    reach = fighter.reach
    if fighter.weapon.range:
        return f"range {fighter.weapon.range} ft"
    nearest = f"{reach.inner + 5}–" if 0 < reach.inner < reach.outer - 5 else ""
    return f"reach {nearest}{reach.outer} ft"


def _critical(weapon: Weapon) -> str:
    faces = "20" if weapon.critical_from == 20 else f"{weapon.critical_from}–20"
    return f"Critical on {faces}, ×{weapon.multiplier}."


def weapon_tip(fighter: Fighter) -> str:
    weapon, attacks = fighter.weapon, attacks_a_turn(fighter)
    lines = [
        weapon.name,
        weapon.description,
        f"To hit: {itemised(attack_bonus(fighter)) or 'no bonus'}.",
        f"Damage: {dice_text(weapon_damage(fighter).roll)}. {_critical(weapon)}",
        f"{attacks} attacks in a full turn." * (attacks > 1),
        f"Hardness {weapon.hardness}, {weapon.hp} hp." * weapon.droppable,
        f"Also carries: {', '.join(w.name.lower() for w in fighter.arms.stowed)}."
        * bool(fighter.arms.stowed),
    ]
    return "\n".join(filter(None, lines))


def armour_tip(state: State, fighter: Fighter) -> str:
    armour = armour_class(state, fighter)
    return f"Armour class {total(armour)}\n{itemised(armour)}.\n{term('Armour class').meaning}"


def profile_tip(state: State, fighter: Fighter) -> str:
    profile = fighter.profile
    skills = {"Base attack": profile.bab, "Will": profile.will}
    trained = {"Acrobatics": profile.acrobatics, "Bluff": profile.bluff}
    bonuses = [f"{name} {signed(value)}" for name, value in (skills | trained).items() if value is not None]
    feats = ", ".join(trait.name.lower() for trait in traits_of(profile))
    lines = [
        profile.name,
        f"{state.scenario.side(profile.side).name} · {profile.size} · speed {profile.speed} ft",
        f"Strength {profile.strength}, Dexterity {profile.dexterity}",
        ", ".join(bonuses),
        profile.armour.name if profile.armour else "",
        f"{(profile.shield or '').capitalize()} shield" * bool(profile.shield),
        f"Traits: {feats}" * bool(feats),
    ]
    return "\n".join(filter(None, lines))
