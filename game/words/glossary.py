"""Every rule term in a sentence or two, and where a text uses one."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from game.model.scenario import Rules
from game.rules.traits import stock_traits
from game.words.phrases import STANDARD, quoting
from game.words.translation import N_, _, catalogue, pgettext, stock


class Term(NamedTuple):
    english: str
    """The name by which the code asks for it."""
    pattern: str
    """The ways it is written in a sentence: a regular expression, which is translated too."""
    sentence: str
    variants: tuple[tuple[Callable[[Rules], object], str], ...] = ()
    """What is said instead under other rules. The first that holds is used."""
    rules: Rules = STANDARD
    is_trait: bool = False

    @property
    def name(self) -> str:
        return stock(self.english) if self.is_trait else _(self.english)

    @property
    def meaning(self) -> str:
        if self.is_trait:
            return stock(self.sentence)
        sentence = next((text for holds, text in self.variants if holds(self.rules)), self.sentence)
        return quoting(_(sentence), self.rules)

    @property
    def tip(self) -> str:
        return f"{self.name}\n{self.meaning}"


def _has_guards(rules: Rules) -> bool:
    return any((rules.guard_torso, rules.guard_arms, rules.guard_legs, rules.guard_head))


def _order(english: str, pattern: str, sentence: str) -> Term:
    """For an order that only some rules have."""
    return Term(english, pattern, "", ((lambda rules: english.lower() in rules.orders, sentence),))


# fmt: off
TERMS = (
    Term(N_("Advantage"), "advantage",
         N_("The bonus for winning an engagement: {advantage_per_length} to attack and damage against "
            "that enemy for each point of difference in weapon length, whether your weapon is the longer "
            "or the shorter.")),
    Term(N_("Aim"), "aims?|aimed|aiming",
         N_("The attacker picks a body part after the target has declared its opening. Any part but the "
            "open one is {guarded_penalty} to hit, and the head takes {head_damage} damage."),
         ((lambda rules: not rules.head_damage,
           N_("The attacker picks a body part after the target has declared its opening. Any part but the "
              "open one is {guarded_penalty} to hit.")),)),
    Term(N_("Armour class"), "AC|armour class",
         N_("The number an attack roll must equal or beat to hit: {base_ac} plus armour, shield, natural "
            "armour, Dexterity and size.")),
    Term(N_("Attack of opportunity"), "attacks? of opportunity|opportunit(?:y|ies)|provok(?:es?|ed|ing)",
         N_("A free melee attack on an enemy who leaves a square you threaten, or shoots, stands, reloads "
            "or picks something up in one. You have one, renewed at the start of your turn."),
         ((lambda rules: rules.orders,
           N_("A free melee attack on an enemy who leaves a square you threaten, is forced into one by "
              "someone else, or shoots, stands, reloads or picks something up in one. You have one, "
              "renewed at the start of your turn.")),)),
    Term(N_("Automatic critical"), "automatic criticals?",
         N_("A charger who loses the engagement is exposed: the target's next attack on it is a critical "
            "hit, with no roll.")),
    Term(N_("Bare part"), "bare parts?",
         N_("A part that no armour covers loses up to {bare_armour} of the armour's AC. A hit there deals "
            "{bare_damage} damage, and so is more likely to wound.")),
    Term(N_("Braced spear"), "braced?",
         N_("A longspear or pike that is ready to ward is set against a charge. Its attack of opportunity "
            "on the charger adds the most that its dice can roll.")),
    _order(N_("Breathe"), "breath(?:es?)?",
           N_("Free, in a turn with no move and no breath yet: mark a cone that burns everyone in it as "
              "your next turn begins. A hit on the throat spoils it, as does moving, falling or a grapple.")),
    Term(N_("Water or drop"), "water or (?:a )?drop|(?:over|at) (?:the|an) edge",
         N_("No one can walk into water or a drop, but all can see and strike across."),
         ((lambda rules: rules.orders,
           N_("No one can walk into water or a drop, but all can see and strike across. Whoever is shoved "
              "or hooked in is out of the battle, and so resists at {brink_bonus}.")),)),
    Term(N_("Base attack bonus"), "BAB|base attack(?: bonus)?",
         N_("A fighter's training, added to attacks, wards and engagement checks. At {second_attack}, "
            "{third_attack} and {fourth_attack} it gives one more attack.")),
    Term(N_("Called shot"), "called shots?",
         N_("Every attack is aimed at the head, torso, arms or legs. After a hit, the target makes a Will "
            "save or suffers that part's wound.")),
    Term(N_("Charge"), "charg(?:es?|ed|er|ing)",
         N_("A full action: run straight over open ground, from {charge_feet} ft up to twice your speed, "
            "and attack at {charge_bonus}. Your AC is {charge_ac} until your next turn, and losing the "
            "engagement gives the enemy an automatic critical.")),
    Term(N_("Cover"), "cover",
         N_("A wall or a third fighter in the way gives {cover_ac} AC and prevents attacks of "
            "opportunity."),
         ((lambda rules: rules.second_rank,
           N_("A wall or a third fighter in the way gives {cover_ac} AC and prevents attacks of "
              "opportunity. Your own friend is no cover against your reach weapon.")),)),
    Term(N_("Crowded"), "crowded", "",
         ((lambda rules: not rules.point_blank,
           N_("Nobody can shoot or throw with an enemy beside them. Step away first, or draw another "
              "weapon.")),)),
    Term(N_("Critical hit"), "critical(?: hits?|s)?",
         N_("A hit in the weapon's critical range, confirmed by a second attack roll. It multiplies the "
            "damage dice and every bonus to them.")),
    Term(N_("Defend"), "defend(?:s|ing)?",
         N_("A standard action: {defend_ac} AC until your next turn, but you make no attacks of "
            "opportunity.")),
    Term(N_("Delay"), "delay(?:s|ed)?",
         N_("Before any other order, move your turn to just after a fighter who has not yet acted this "
            "round. You keep the new place.")),
    Term(N_("Difficult ground"), "difficult (?:ground|terrain)",
         N_("Entering it costs {difficult_feet} ft, or {difficult_diagonal_feet} ft diagonally. Nobody "
            "can charge over it or take a {square_feet}-ft step into it.")),
    Term(N_("Disarm"), "disarm(?:s|ed|ing)?",
         N_("In place of an attack, win an opposed roll to knock the enemy's weapon to the ground. It "
            "provokes from the target, and fails if that attack hurts you.")),
    Term(N_("Door"), "doors?",
         N_("Nobody sees or strikes through a closed door. Walking in costs {difficult_feet} ft, and it "
            "then stays open.")),
    Term(N_("Engagement"), "engagements?|engaged?",
         N_("When two enemies become adjacent they roll for the better distance, with {longer_bonus} for "
            "the longer weapon. The winner holds advantage, and they roll again as each round begins.")),
    _order(N_("Feint"), "feint(?:s|ed|ing)?",
           N_("A move action: an engagement roll against an enemy who has advantage over you, or whose "
              "ward you face. Win, and you take any advantage and spend its ward; lose, and you are "
              "{overreach_ac} AC until your next turn.")),
    Term(N_("Fence"), "fences?|low walls?",
         N_("All can see and strike across a fence or a low wall, but climbing on costs {climb_times} "
            "times as much, and you cannot step or charge onto it. Attacks from on it are "
            "{astride_penalty}.")),
    Term(N_("Fire"), "fires?",
         N_("It deals {fire_dice}d{fire_sides} damage for each square of it that is entered, and again to "
            "whoever ends a turn in it.")),
    Term(N_("Flanking"), "flank(?:s|ed|ing)?",
         N_("{flanking_bonus} on melee attacks when an ally threatens the target from the opposite side.")),
    Term(N_("Full action"), "full action",
         N_("An order that takes both the standard and the move action of a turn.")),
    Term(N_("Grapple"), "grappl(?:es?|ed|ing)",
         N_("Grab an enemy beside you with a touch attack and an opposed roll. Neither of you can move or "
            "ward, and only light weapons, natural weapons and bare hands can strike, at "
            "{grappling_penalty}.")),
    Term(N_("Guard"), "(?:close|long|high|low) guard", "",
         ((_has_guards,
           N_("The opening that a fighter declares when attacked is a guard, kept until it declares "
              "another. Torso open (close) is {guard_torso} to Will saves, arms (long) {guard_arms} to its "
              "ward, legs (high) {guard_legs} melee damage, and head (low) {guard_head} to engagement "
              "checks.")),)),
    Term(N_("Held"), "held(?! advantage| the| for)",
         N_("Stopped by a ward. The order is spent, and for the rest of the turn the fighter cannot step "
            "nearer to that warder; its other action remains.")),
    Term(N_("High ground"), "high ground",
         N_("Attacks from a hill on an enemy who is not on one are {high_ground_bonus}.")),
    Term(N_("High part"), "high (?:parts?|up)",
         N_("A giant's head is {high_part_ac} AC against melee attacks. Shots ignore that, and it ends while "
            "the giant is prone.")),
    Term(N_("Hit points"), "hit points?|hp",
         N_("How much damage a fighter can take. At 0 it is down and out of the battle.")),
    _order(N_("Hook"), "hook(?:s|ed|ing)?(?! weapon| blade)",
           N_("In place of an attack, win an opposed roll with a bill to pull an enemy in reach off its "
              "feet and one square nearer, where it provokes from your friends. Over an edge it is out of "
              "the battle.")),
    Term(N_("Initiative"), "initiative|turn order",
         N_("d20 plus Dexterity, rolled once as the battle begins. Fighters act, and react, from the "
            "highest down.")),
    Term(N_("Lead hand"), "lead hand",
         N_("On a polearm the off arm is out in front, at {lead_hand_ac} AC. A wound "
            "there drops the weapon.")),
    Term(N_("Move action"), "move action",
         N_("One of a turn's two actions. It pays for moving up to your speed, standing, drawing, picking "
            "up or reloading; the standard action can buy a second."),
         ((lambda rules: "feint" in rules.orders,
           N_("One of a turn's two actions, which pays for moving up to your speed, standing, drawing, "
              "picking up, reloading or a feint, and with drill for a ward, shove or hook. The standard "
              "action can buy a second.")),)),
    Term(N_("Opening"), "openings?|(?:leaves?|left|leaving) open",
         N_("Before every attack the target declares the part it leaves open. That part can be aimed at "
            "with no penalty; any other is {guarded_penalty} to hit."),
         ((_has_guards,
           N_("Before every attack the target declares the part it leaves open, and any other is "
              "{guarded_penalty} to hit. Each opening is also a guard, whose bonus lasts until the next "
              "is declared.")),)),
    Term(N_("Prone"), "prone",
         N_("On the ground: no moving, warding or bow, and {prone_penalty} on melee attacks. AC is "
            "{prone_ac} against melee and {prone_shot_ac} against shots. Standing up is a move action, "
            "and provokes.")),
    Term(N_("Reach"), "reach weapons?|(?<!to )reach(?! the| a )",
         N_("How far a fighter can strike. A reach weapon, such as a longspear or glaive, strikes out to "
            "double the natural reach and most cannot strike anything within it.")),
    Term(N_("Recover"), "recovers?",
         N_("A full action that clears all torso wounds.")),
    Term(N_("Short grip"), "short grip|shortens its grip",
         N_("A poleaxe or a staff has reach, and can also strike an enemy beside it, at "
            "{short_grip_penalty}.")),
    _order(N_("Shove"), "shov(?:es?|ed|ing)",
           N_("In place of an attack, win an opposed roll to push an enemy beside you back one square, "
              "where it provokes from your friends. With no room it falls prone; over an edge it is out "
              "of the battle.")),
    Term(N_("Standard action"), "standard action",
         N_("One of a turn's two actions. It pays for an attack, a ward or a defence, or for a second "
            "move.")),
    Term(N_("Step"), "(?:5-ft|five-foot) steps?",
         N_("One square for free, in a turn with no other movement. It never provokes, but it can be "
            "warded.")),
    Term(N_("Sunder"), "sunder(?:s|ed|ing)?",
         N_("In place of an attack, win an opposed roll to damage the enemy's weapon, and perhaps break "
            "it. It provokes from the target, and a piercing weapon cannot do it.")),
    Term(N_("Taking the blow"), "(?:takes?|taking|took) the blow",
         N_("Skip the roll against a ward and run onto the weapon. You get through for certain, and "
            "suffer the weapon's greatest ordinary damage."),
         ((lambda rules: rules.blow_only_to_close,
           N_("If each step takes you nearer, and you end where you can strike the warder, you may skip "
              "the roll and run onto the weapon. You get through, suffer its greatest ordinary damage, "
              "and make no other move that turn.")),)),
    Term(N_("Threat"), "threat(?:s|ens?|ened)?",
         N_("A fighter threatens the squares its melee weapon can strike. Leaving one provokes an attack "
            "of opportunity.")),
    Term(N_("Thrown weapon"), "thrown",
         N_("A javelin or throwing axe is a shot that adds Strength to its damage, and flies up to "
            "{thrown_increments} times its range. It lands at the target, and the next weapon carried comes "
            "to hand.")),
    Term(N_("Touch attack"), "touch attacks?",
         N_("An attack roll against AC without armour, shield or natural armour.")),
    Term(N_("Ward"), "ward(?:s|ed|er|ers|ing)?",
         N_("A fighter who threatens at {ward_feet} ft or more can ready its weapon to keep one enemy a "
            "round from coming nearer. Both roll d20 plus melee bonus, ties go to the warder, and a mover "
            "who loses is held.")),
    Term(N_("Weapon length"), "(?:weapon )?length",
         N_("From 1 (a dagger) through 3 (a longsword) and 4 (a spear) to 5 (a bow). The longer weapon "
            "has {longer_bonus} in an engagement check, and the difference sets the winner's advantage.")),
    Term(N_("Will save"), "Will saves?|(?-i:Will)(?= [-+−0-9])",
         N_("After a hit, d20 plus Will must equal or beat the damage dealt, or the part that was hit is "
            "wounded.")),
    Term(N_("Withdraw"), "withdraw(?:s|al|ing)?",
         N_("A full action: move up to twice your speed, and leaving the first square does not provoke.")),
    Term(N_("Wound"), "wound(?:s|ed)?",
         N_("The result of a failed Will save. Legs: fall prone. Arms: drop the weapon, or numb the "
            "shield. Torso: {torso_penalty} on physical rolls until you recover. Head: lose your next "
            "move action.")),
)
# fmt: on
"""A term whose sentence is empty is explained only under the rules of one of its variants."""


@lru_cache(maxsize=8)
def _by_name(rules: Rules) -> dict[str, Term]:
    traits = [Term(each.name, "", each.description, is_trait=True) for each in stock_traits().values()]
    return {each.english.casefold(): each._replace(rules=rules) for each in (*traits, *TERMS)}


def term(name: str, rules: Rules = STANDARD) -> Term:
    return _by_name(rules)[name.casefold()]


def terms(rules: Rules = STANDARD) -> list[Term]:
    """All that mean something under these rules, the stock traits among them, by name."""
    return sorted((each for each in _by_name(rules).values() if each.meaning), key=lambda each: each.name)


@lru_cache(maxsize=8)
def _finder(rules: Rules, language: object) -> tuple[re.Pattern[str], list[Term]]:
    # A trait comes first, as its name may begin with another term.
    every = sorted(terms(rules), key=lambda each: not each.is_trait)
    forms = (re.escape(each.name) if each.is_trait else pgettext("pattern", each.pattern) for each in every)
    return re.compile(r"\b(?:" + "|".join(f"({form})" for form in forms) + r")\b", re.IGNORECASE), every


def terms_in(text: str, rules: Rules = STANDARD) -> Iterator[tuple[int, int, Term]]:
    """Where each use of a term starts and ends."""
    pattern, every = _finder(rules, catalogue())
    for match in pattern.finditer(text):
        yield match.start(), match.end(), every[(match.lastindex or 1) - 1]
