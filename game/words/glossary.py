"""Every rule term in a sentence or two, and where a text uses one."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple


class Term(NamedTuple):
    name: str
    pattern: str
    """The ways it is written in a sentence."""
    meaning: str


# fmt: off
TERMS = (
    Term("Advantage", "advantage",
         "The prize for winning an engagement: +3 to attack and damage against that foe for each point of "
         "difference in weapon length, whether your weapon is the longer or the shorter."),
    Term("Aim", "aims?|aimed|aiming",
         "The attacker picks a body part after the target has declared its opening. Any part but the open "
         "one is −2 to hit, and the head takes +1 damage."),
    Term("Armour class", "AC|armour class",
         "The number an attack roll must meet to hit: 10 plus armour, shield, natural armour, Dexterity "
         "and size."),
    Term("Attack of opportunity", "attacks? of opportunity|opportunit(?:y|ies)|provok(?:es?|ed|ing)",
         "A free melee attack on a foe who leaves a square you threaten, or shoots, stands, reloads or "
         "picks something up in one. You have one, renewed at the start of your turn."),
    Term("Automatic critical", "automatic criticals?",
         "A charger who loses the engagement is wide open: the target's next attack on it is a critical "
         "hit, with no roll."),
    Term("Base attack bonus", "BAB|base attack(?: bonus)?",
         "A fighter's training, added to attacks, wards and engagement checks. At 6, 11 and 16 it gives a "
         "further attack."),
    Term("Called shot", "called shots?",
         "Every attack is aimed at the head, torso, arms or legs. After a hit, the target makes a Will "
         "save or suffers that part's wound."),
    Term("Charge", "charg(?:es?|ed|er|ing)",
         "A full action: run straight over open ground, from 10 ft up to twice your speed, and attack at "
         "+2. Your AC is −2 until your next turn, and losing the engagement gives the foe an automatic "
         "critical."),
    Term("Combat reflexes", "combat reflexes",
         "A feat: as many more attacks of opportunity each round as the fighter's Dexterity bonus."),
    Term("Cover", "cover",
         "A wall or a third fighter in the way gives +4 AC and bars attacks of opportunity."),
    Term("Critical hit", "critical(?: hits?|s)?",
         "A hit in the weapon's critical range, confirmed by a second attack roll. It multiplies the "
         "damage dice and every bonus to them."),
    Term("Defend", "defend(?:s|ing)?",
         "A standard action: +4 AC until your next turn, but you make no attacks of opportunity."),
    Term("Delay", "delay(?:s|ed)?",
         "Before any other order, put off your turn until just after a fighter who has yet to act this "
         "round. You keep the new place."),
    Term("Difficult ground", "difficult (?:ground|terrain)",
         "Entering it costs 10 ft, or 15 ft diagonally. Nobody can charge over it or take a 5-ft step into "
         "it."),
    Term("Disarm", "disarm(?:s|ed|ing)?",
         "In place of an attack, win an opposed roll to knock the foe's weapon to the ground. It provokes "
         "from the target, and fails if that attack hurts you."),
    Term("Engagement", "engagements?|engaged?",
         "When two foes become adjacent they roll for the better distance, with +3 for the longer weapon. "
         "The winner holds advantage, and they roll again as each round begins."),
    Term("Flanking", "flank(?:s|ed|ing)?",
         "+2 on melee attacks when an ally threatens the target from the opposite side."),
    Term("Full action", "full action",
         "An order that takes both the standard and the move action of a turn."),
    Term("Grapple", "grappl(?:es?|ed|ing)",
         "Seize an adjacent foe with a touch attack and an opposed roll. Neither of you can move or ward, "
         "and only light weapons, natural weapons and bare hands can strike, at −4."),
    Term("Held", "held(?! advantage| the| for)",
         "Stopped by a ward. The order is spent, and for the rest of the turn the fighter cannot step "
         "nearer to that warder; its other action remains."),
    Term("Hit points", "hit points?|hp",
         "How much damage a fighter can take. At 0 it is down and out of the battle."),
    Term("Initiative", "initiative|turn order",
         "d20 plus Dexterity, rolled once as the battle begins. Fighters act, and react, from the highest "
         "down."),
    Term("Move action", "move action",
         "One of a turn's two actions. It pays for moving up to your speed, standing, drawing, picking up "
         "or reloading; the standard action can buy a second."),
    Term("Opening", "openings?|(?:leaves?|left|leaving) open",
         "Before every attack the target declares the part it leaves open. That part can be aimed at with "
         "no penalty; any other is −2 to hit."),
    Term("Prone", "prone",
         "On the ground: no moving, warding or bow, and −4 on melee attacks. AC is −4 against melee and +4 "
         "against shots. Standing up is a move action, and provokes."),
    Term("Reach", "reach weapons?|(?<!to )reach(?! the| a )",
         "How far a fighter can strike. A reach weapon, such as a longspear or glaive, strikes out to "
         "double the natural reach but cannot strike anything within it."),
    Term("Recover", "recovers?",
         "A full action that clears all torso wounds."),
    Term("Spear drill", "spear drill",
         "A feat: readying to ward costs only a move action, so it can follow an attack."),
    Term("Standard action", "standard action",
         "One of a turn's two actions. It pays for an attack, a ward or a defence, or for a second move."),
    Term("Step", "(?:5-ft|five-foot) steps?",
         "One square for free, in a turn with no other movement. It never provokes, but it can be warded."),
    Term("Sunder", "sunder(?:s|ed|ing)?",
         "In place of an attack, win an opposed roll to damage the foe's weapon, and perhaps break it. It "
         "provokes from the target, and a piercing weapon cannot do it."),
    Term("Taking the blow", "(?:takes?|taking|took) the blow",
         "Skip the roll against a ward and run onto the weapon. You get through for certain, and suffer "
         "the weapon's greatest ordinary damage."),
    Term("Threat", "threat(?:s|ens?|ened)?",
         "A fighter threatens the squares its melee weapon can strike. Leaving one provokes an attack of "
         "opportunity."),
    Term("Touch attack", "touch attacks?",
         "An attack roll against AC without armour, shield or natural armour."),
    Term("Ward", "ward(?:s|ed|er|ers|ing)?",
         "A fighter who threatens at 10 ft or more can ready its weapon to keep one foe a round from "
         "coming nearer. Both roll d20 plus melee bonus, ties go to the warder, and a mover who loses is "
         "held."),
    Term("Weapon finesse", "weapon finesse",
         "A feat: Dexterity, if higher, replaces Strength in the melee bonus with light and natural "
         "weapons."),
    Term("Weapon length", "(?:weapon )?length",
         "From 1 (a dagger) through 3 (a longsword) and 4 (a spear) to 5 (a bow). The longer weapon has +3 "
         "in an engagement check, and the difference sets the winner's advantage."),
    Term("Will save", "Will saves?|(?-i:Will)(?= [-+−0-9])",
         "After a hit, d20 plus Will must meet the damage dealt, or the part that was hit is wounded."),
    Term("Withdraw", "withdraw(?:s|al|ing)?",
         "A full action: move up to twice your speed, and leaving the first square does not provoke."),
    Term("Wound", "wound(?:s|ed)?",
         "The price of a failed Will save. Legs: fall prone. Arms: drop the weapon, or numb the shield. "
         "Torso: −1 on physical rolls until you recover. Head: lose your next move action."),
)
# fmt: on


def term(name: str) -> Term:
    return next(found for found in TERMS if found.name.casefold() == name.casefold())


@cache
def _any_term() -> re.Pattern[str]:
    return re.compile(r"\b(?:" + "|".join(f"({found.pattern})" for found in TERMS) + r")\b", re.IGNORECASE)


def terms_in(text: str) -> Iterator[tuple[int, int, Term]]:
    """Where each use of a term starts and ends."""
    for match in _any_term().finditer(text):
        yield match.start(), match.end(), TERMS[(match.lastindex or 1) - 1]
