"""A fighter's numbers and conditions, for its card."""

from game.model.checks import total
from game.model.components import Profile
from game.model.numbers import SQUARE_FEET, TORSO_PENALTY
from game.model.state import Fighter, State
from game.model.traits import Trait
from game.model.triggers import Equip
from game.rules.actions import attacks_a_turn
from game.rules.attacks import usual_attack, usual_damage
from game.rules.bonuses import advantage, armour_class, held_over
from game.rules.fire import breath_of
from game.rules.reach import secondaries, striking_with
from game.rules.traits import knacks, traits_of
from game.words.field.bodies import bare_text, guard_words, part_name
from game.words.glossary import term
from game.words.phrases import Phrases
from game.words.terms import (
    bonuses_text,
    capitalised,
    dice_name,
    dice_text,
    itemised,
    listed,
    mid_sentence,
    noun,
    signed,
)
from game.words.translation import N_, _, ngettext, stock
from game.words.vocabulary import word_for

WOUNDS = Phrases(
    {
        "head": N_("loses a move action"),
        "torso": N_("{torso_penalty} on physical rolls"),
        "legs": N_("falls prone"),
        "arms": N_("drops the weapon"),
        "main_arm": N_("drops the weapon"),
        "off_arm": N_("numbs a shield, or drops a two-handed weapon"),
    }
)
_CONDITIONS = Phrases(
    {
        "dazed": N_("Dazed\nA head wound: it loses its next move action."),
        "numb": N_("Numb arm\nIts shield gives up to {numb_shield} less AC until the end of the next round."),
        "skull": N_("Down\nIt is out of the battle."),
        "charge": N_("Has charged\n{charge_ac} AC until its next turn."),
        "feint": N_("Failed feint\n{overreach_ac} AC until its next turn."),
        "breathe": N_("Breath drawn\nThe marked squares burn as its next turn begins."),
        "reload": N_("Unloaded\nIt must reload before it shoots again."),
    }
)
SHIELDS = Phrases({"light": N_("light shield"), "heavy": N_("heavy shield")})


def named(fighter: Fighter) -> str:
    """Its name in the middle of a sentence."""
    return mid_sentence(fighter.profile.name)


def gifts(gift: Equip) -> list[str]:
    things = [stock(it.name) for it in (*gift.weapons, gift.armour, *gift.traits) if it]
    return [*things, capitalised(SHIELDS[gift.shield])] if gift.shield else things


def stays_up(profile: Profile, part: str) -> bool:
    """Whether a wound there would floor anyone else."""
    return part == "legs" and "prone" in knacks(profile).immune


def wound_effect(profile: Profile, part: str) -> str:
    return _("no effect") if stays_up(profile, part) else WOUNDS[part]


def wound_text(fighter: Fighter, part: str) -> str:
    return _("A wound to the {part}: {effect}.").format(
        part=part_name(fighter.profile, part), effect=wound_effect(fighter.profile, part)
    )


def condition_tip(state: State, fighter: Fighter, condition: str) -> str:
    """`condition` is the name of its icon."""
    match condition:
        case "wound":
            penalty = signed(TORSO_PENALTY * fighter.health.torso)
            return _("Torso wounds\n{penalty} on all physical rolls until it recovers.").format(
                penalty=penalty
            )
        case "exposed":
            foes = listed([state.fighters[unit].profile.name for unit in fighter.stance.exposed_to])
            return _("Exposed\nThe next attack on it by {foes} is an automatic critical.").format(foes=foes)
        case "ward":
            return "\n".join([_("Ready to ward"), term("Ward", state.rules).meaning])
        case "engage":
            return "\n".join([_("Engaged"), *engagements(state, fighter)])
        case "lock":
            return term("Held", state.rules).tip
    return _CONDITIONS.get(condition) or term(condition, state.rules).tip


def features(state: State, fighter: Fighter) -> list[tuple[str, str]]:
    """The guard that it holds, what it strikes with besides, and its traits: each an icon and a tip."""
    found = []
    if fighter.stance.guard and not fighter.down:
        guard = guard_words(fighter.stance.guard)
        held = _("It holds this guard now, until it next declares an opening.")
        found.append((guard.icon, "\n".join([guard.name, f"{guard.gives}. {held}"])))
    found += [
        ("fangs" if near else "fire", f"{name}\n{text}") for name, text, near in _other_attacks(fighter)
    ]
    traits = traits_of(fighter.profile)
    if len(traits) == 1:
        found.append(("star", f"{stock(traits[0].name)}\n{trait_text(traits[0])}"))
    elif traits:
        heading = ngettext("{count} trait", "{count} traits", len(traits)).format(count=len(traits))
        found.append(("star", "\n".join([heading, *trait_lines(fighter.profile)])))
    return found


def trait_text(trait: Trait) -> str:
    """Its author's words, and the figures of any regeneration."""
    lines = [stock(trait.description)]
    if trait.regenerates:
        lines.append(_("Heals {count} hp as each of its turns begins.").format(count=trait.regenerates))
    if trait.stopped_by:
        harms = ", ".join(_("fire") if it == "fire" else it.replace("_", " ") for it in trait.stopped_by)
        lines.append(_("Stopped for a turn by: {harms}.").format(harms=harms))
    return " ".join(filter(None, lines))


def trait_lines(profile: Profile) -> list[str]:
    return [f"{stock(trait.name)}: {trait_text(trait)}" for trait in traits_of(profile)]


def _other_attacks(fighter: Fighter) -> list[tuple[str, str, bool]]:
    """Each one's name, its figures, and whether it is a blow."""
    others = [striking_with(fighter, weapon.id) for weapon in secondaries(fighter)]
    found = [(stock(f.weapon.name), f"{blow_text(f)}, {reach_text(f)}", True) for f in others]
    if breath := breath_of(fighter):
        dice = dice_name(*breath.dice(fighter.profile.size))
        found.append(
            (
                stock(breath.name),
                _("{dice}, in a cone of {feet} ft").format(dice=dice, feet=breath.cone),
                False,
            )
        )
    return found


def engagements(state: State, fighter: Fighter) -> list[str]:
    lines = []
    for other in state.standing:
        if held_over(fighter, other):
            line, bonus = _("{bonus} advantage over {other}."), advantage(state, fighter, other)
        elif held_over(other, fighter):
            line, bonus = _("{other} has {bonus} advantage."), advantage(state, other, fighter)
        else:
            continue
        lines.append(line.format(bonus=signed(bonus), other=other.profile.name))
    return lines


def weapon_name(fighter: Fighter) -> str:
    """With how many are left, of a kind that is thrown."""
    weapon = fighter.weapon
    count = 1 + sum(each.id == weapon.id for each in fighter.arms.stowed)
    return f"{stock(weapon.name)} ×{count}" if weapon.thrown else stock(weapon.name)


def blow_text(fighter: Fighter) -> str:
    """`+5 · 1d8+3`."""
    return f"{signed(total(usual_attack(fighter)))} · {dice_text(usual_damage(fighter).roll)}"


def reach_text(fighter: Fighter) -> str:
    reach = fighter.reach
    if fighter.weapon.range:
        return _("range {feet} ft").format(feet=fighter.weapon.range)
    nearest = f"{reach.inner + SQUARE_FEET}–" if 0 < reach.inner < reach.outer - SQUARE_FEET else ""
    return _("reach {feet} ft").format(feet=f"{nearest}{reach.outer}")


def speed_text(fighter: Fighter) -> str:
    return _("speed {feet} ft").format(feet=fighter.profile.speed)


def weapon_tip(fighter: Fighter) -> str:
    weapon, attacks = fighter.weapon, attacks_a_turn(fighter)
    lines = [
        stock(weapon.name),
        stock(weapon.description),
        _("To hit: {bonuses}.").format(bonuses=bonuses_text(usual_attack(fighter))),
        _("Damage: {dice}. Critical on {faces}, ×{times}.").format(
            dice=dice_text(usual_damage(fighter).roll),
            faces="20" if weapon.critical_from == 20 else f"{weapon.critical_from}–20",
            times=weapon.multiplier,
        ),
    ]
    if attacks > 1:
        line = ngettext("{count} attack in a full turn.", "{count} attacks in a full turn.", attacks)
        lines.append(line.format(count=attacks))
    if weapon.droppable:
        lines.append(_("Hardness {hardness}, {hp} hp.").format(hardness=weapon.hardness, hp=weapon.hp))
    lines += [f"{name}: {text}." for name, text, _blow in _other_attacks(fighter)]
    if stowed := ", ".join(noun(w.name) for w in fighter.arms.stowed if not (w.secondary or w.cone)):
        lines.append(_("Also carries: {weapons}.").format(weapons=stowed))
    return "\n".join(filter(None, lines))


def armour_tip(state: State, fighter: Fighter) -> str:
    armour = armour_class(state, fighter)
    heading = _("Armour class {total}").format(total=total(armour))
    lines = [
        heading,
        f"{itemised(armour)}.",
        bare_text(fighter.profile),
        term("Armour class", state.rules).meaning,
    ]
    return "\n".join(filter(None, lines))


def profile_tip(state: State, fighter: Fighter) -> str:
    profile = fighter.profile
    skills = (
        (_("Base attack {bonus}"), profile.bab),
        (_("Will {bonus}"), profile.will),
        (_("Acrobatics {bonus}"), profile.acrobatics),
        (_("Bluff {bonus}"), profile.bluff),
    )
    lines = [
        profile.name,
        " · ".join(
            [state.scenario.side(profile.side).name, word_for("size", profile.size), speed_text(fighter)]
        ),
        _("Strength {strength}, Dexterity {dexterity}").format(
            strength=profile.strength, dexterity=profile.dexterity
        ),
        ", ".join(skill.format(bonus=signed(value)) for skill, value in skills if value is not None),
        stock(profile.armour.name) if profile.armour else "",
        capitalised(SHIELDS[profile.shield]) if profile.shield else "",
        *trait_lines(fighter.profile),
    ]
    return "\n".join(filter(None, lines))
