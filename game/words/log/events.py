"""Events as the lines of a log."""

from collections.abc import Iterable
from typing import assert_never

from game.model import events as e
from game.model.grid import square_name
from game.model.orders import Delay, Strike, Walk
from game.model.scenario import Scenario
from game.rules.orders import MANOEUVRES
from game.words.field.bodies import guard_of_opening, own_name, part_name
from game.words.fighters import gifts, stays_up, wound_effect
from game.words.goals import ending_text, goal_text
from game.words.log.pieces import Field, LogLine, Name, Piece, phrase, plain
from game.words.log.rolls import roll_line
from game.words.order_words import words_of
from game.words.terms import (
    noun,
    signed,
    uncapitalised,
)
from game.words.translation import N_, _, ngettext

_BLOWS = {
    "miss": (
        N_("{unit} misses {target}"),
        N_("{unit} misses {target} at the {part}"),
        N_("{unit} misses {target} at the {part} ({opening} open)"),
    ),
    "hit": (
        N_("{unit} hits {target}"),
        N_("{unit} hits {target} in the {part}"),
        N_("{unit} hits {target} in the {part} ({opening} open)"),
    ),
    "critical": (
        N_("{unit} lands a critical hit on {target}"),
        N_("{unit} lands a critical hit on {target} in the {part}"),
        N_("{unit} lands a critical hit on {target} in the {part} ({opening} open)"),
    ),
    "automatic": (
        N_("{unit} lands a critical hit on {target}, with no roll"),
        N_("{unit} lands a critical hit on {target} in the {part}, with no roll"),
        N_("{unit} lands a critical hit on {target} in the {part} ({opening} open), with no roll"),
    ),
}
"""For each result: unaimed, aimed at the opening, and aimed elsewhere."""
_WOUNDS = {
    "legs": N_("{unit} is wounded in the legs, and falls prone"),
    "torso": N_("{unit} takes a torso wound: {torso_penalty} on all physical rolls"),
    "head": N_("{unit} is dazed, and loses a move action"),
    "main_arm": N_("{unit} is wounded in the weapon arm"),
    "off_arm": N_("{unit} is wounded in the off arm"),
}
_ENGAGEMENTS = {
    "gained": (
        N_("{unit} wins the engagement with {target}: no advantage at equal length"),
        N_("{unit} wins the engagement with {target}: {bonus} advantage"),
    ),
    "kept": (
        N_("{unit} keeps the engagement with {target}: no advantage at equal length"),
        N_("{unit} keeps the engagement with {target}: {bonus} advantage"),
    ),
    "taken": (
        N_("{unit} takes the engagement with {target}: no advantage at equal length"),
        N_("{unit} takes the engagement with {target}: {bonus} advantage"),
    ),
}
_HEALINGS = {
    "story": N_("{unit} heals {gained}: now {hp} hp"),
    "revival": N_("{unit} gets up again, with {hp} hp"),
    "regeneration": N_("{unit} regenerates {gained}: now {hp} hp"),
}
_ANSWERS = {
    ("opportunity", "yes"): N_("{unit} takes an attack of opportunity"),
    ("opportunity", "no"): N_("{unit} does not make an attack of opportunity"),
    ("ward", "no"): N_("{unit} lets the enemy pass, and keeps the ward"),
}
"""Any other answer shows in what follows it."""


class Log:
    """Words the events of one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._names = {u.profile.id: Name(u.profile.name, u.profile.side) for u in scenario.everyone}
        self._profiles = {u.profile.id: u.profile for u in scenario.everyone}

    def show_side(self, unit: str, side: str) -> None:
        """Name a fighter in this side's colour from now on."""
        self._names[unit] = self._names[unit]._replace(side=side)

    def entry(self, event: e.Event) -> LogLine | None:
        """None for an event that needs no words."""
        if isinstance(event, e.Rolled):
            return roll_line(event, self._names)
        pieces = self._told(event)
        return LogLine(pieces) if pieces else None

    def lines(self, events: Iterable[e.Event]) -> list[str]:
        """Plain text, a line for each entry."""
        entries = (entry for event in events if (entry := self.entry(event)))
        return [
            f"{'  ' * entry.is_roll}{plain(entry.pieces)}{f' ({entry.detail})' if entry.detail else ''}"
            for entry in entries
        ]

    def say(self, sentence: str, unit: str, target: str = "", **fields: Field) -> tuple[Piece, ...]:
        """A sentence about a fighter, and perhaps another."""
        return phrase(sentence, unit=self._names[unit], target=self._names.get(target, ""), **fields)

    def _told(self, event: e.Event) -> tuple[Piece, ...]:
        say = self.say
        match event:
            case e.RoundBegan(number):
                return phrase(_("Round {number}"), number=number)
            case e.TurnBegan(unit):
                return say(_("{unit}'s turn"), unit)
            case e.Ordered(unit, Walk(kind, path)):
                return say(_(words_of(kind).done), unit, square=square_name(path[-1]))
            case e.Ordered(unit, Strike(kind, target) | Delay(target, kind)) if kind not in MANOEUVRES:
                return say(_(words_of(kind).done), unit, target)
            case e.Answered(unit, "open", answer) if guard := guard_of_opening(self._scenario.rules, answer):
                name = uncapitalised(guard.name)
                return say(_("{unit} is in the {guard}: {gives}"), unit, guard=name, gives=guard.gives)
            case e.Answered(unit, question, answer):
                return say(_(_ANSWERS.get((question, answer), "")), unit)
            case e.SentBack(unit, _, to):
                return say(_("{unit} goes back to {square}"), unit, square=square_name(to))
            case e.Acted(unit, act):
                return say(_(words_of(act).done), unit, square="")
            case e.Armed(unit, weapon, _) if weapon.bare:
                return say(_("{unit} puts the weapon away"), unit)
            case e.Armed(unit, weapon, picked_up):
                sentence = _("{unit} picks up the {weapon}") if picked_up else _("{unit} draws the {weapon}")
                return say(sentence, unit, weapon=noun(weapon.name))
            case e.Said(text, speaker):
                return (self._names.get(speaker, speaker), f": {text}") if speaker else (text,)
            case e.Arrived(unit, at):
                return say(_("{unit} arrives at {square}"), unit, square=square_name(at))
            case e.Crowded(unit):
                return say(_("{unit} has no room to come in, and waits"), unit)
            case e.Chose(unit, label):
                return say(_("{unit} chooses: {answer}"), unit, answer=label)
            case e.Stricken(unit):
                return say(_("{unit} is harmed"), unit)
            case e.Healed(unit, gained, hp, cause):
                return say(_(_HEALINGS[cause]), unit, gained=gained, hp=hp)
            case e.Transported(unit, _, to):
                return say(_("{unit} is moved to {square}"), unit, square=square_name(to))
            case e.Departed(unit):
                return say(_("{unit} leaves the field"), unit)
            case e.Converted(unit, joined):
                new = Name(self._scenario.side(joined).name, joined)
                return say(_("{unit} changes sides, and joins {side}"), unit, side=new)
            case e.Equipped(unit, gift):
                return say(_("{unit} gains: {things}"), unit, things=", ".join(gifts(gift)))
            case e.Instructed(unit):
                return say(_("{unit} has new orders"), unit)
            case e.TerrainChanged():
                return (_("The ground changes"),)
            case e.GoalSet(goal):
                side, text = self._scenario.side(goal.side), goal_text(self._scenario, goal)
                return phrase(_("New goal for {side}: {goal}"), side=Name(side.name, side.id), goal=text)
            case e.Ended():
                return (ending_text(self._scenario, event),)
            case e.Attacked(attack, _, result):
                unaimed, at_opening, elsewhere = _BLOWS[result]
                if not (attack.aim and attack.opening):
                    return say(_(unaimed), attack.attacker, attack.target)
                sentence = _(at_opening if attack.aim == attack.opening else elsewhere)
                body = self._profiles[attack.target]
                part, opening = part_name(body, attack.aim), part_name(body, attack.opening)
                return say(sentence, attack.attacker, attack.target, part=part, opening=opening)
            case e.Hurt(unit, _, damage, hp):
                sentence = ngettext(
                    "{unit} takes {damage} damage: {hp} hp left",
                    "{unit} takes {damage} damage: {hp} hp left",
                    damage,
                )
                return say(sentence, unit, damage=damage, hp=hp)
            case e.Wounded(unit, wounded):
                body = self._profiles[unit]
                if not (own_name(body, wounded) or stays_up(body, wounded)):
                    return say(_(_WOUNDS[wounded]), unit)
                sentence = _("{unit} is wounded in the {part}: {effect}")
                return say(sentence, unit, part=part_name(body, wounded), effect=wound_effect(body, wounded))
            case e.Fell(unit):
                return say(_("{unit} is down"), unit)
            case e.Foiled(unit, act):
                sentence = _(words_of(act).foiled) or _("{unit}'s {order} is stopped")
                return say(sentence, unit, order=uncapitalised(_(words_of(act).name)))
            case e.Dropped(unit, weapon, _):
                return say(_("{unit} drops the {weapon}"), unit, weapon=noun(weapon.name))
            case e.WardHeld(unit, mover):
                return say(_("{unit} holds {target} at bay"), unit, mover)
            case e.WardPassed(unit, mover, True):
                return say(_("{unit} takes the blow to get past {target}"), mover, unit)
            case e.WardPassed(unit, mover):
                return say(_("{unit} gets past the ward of {target}"), mover, unit)
            case e.Engaged(unit, other, bonus, change):
                return say(_(_ENGAGEMENTS[change][bool(bonus)]), unit, other, bonus=signed(bonus))
            case e.Exposed(unit, foe):
                return say(_("{unit} is exposed: the next attack by {target} is a critical hit"), unit, foe)
            case e.Manoeuvred(unit, target, kind, won):
                return say(_(words_of(kind).done if won else words_of(kind).failed), unit, target, square="")
            case e.Forced(unit, _, _, to):
                return say(_("{unit} is forced to {square}"), unit, square=square_name(to))
            case e.Floored(unit):
                return say(_("{unit} is knocked prone"), unit)
            case e.Threw(unit, weapon, at):
                return say(
                    _("The {weapon} lands at {square}"),
                    unit,
                    weapon=noun(weapon.name),
                    square=square_name(at),
                )
            case e.DoorOpened(unit):
                return say(_("{unit} opens the door"), unit)
            case e.Burned(unit):
                return say(_("{unit} is caught in the fire"), unit)
            case e.Breathed(unit):
                return say(_("{unit} breathes fire"), unit)
            case e.BreathSpoiled(unit):
                return say(_("{unit} cannot breathe its fire"), unit)
            case e.Plunged(unit):
                return say(_("{unit} goes over the edge"), unit)
            case e.Sundered(unit, weapon, _) if not weapon.hp:
                return say(_("{unit}'s {weapon} is destroyed"), unit, weapon=noun(weapon.name))
            case e.Sundered(unit, weapon, damage):
                sentence = ngettext(
                    "{unit}'s {weapon} takes {damage} damage: {hp} hp left",
                    "{unit}'s {weapon} takes {damage} damage: {hp} hp left",
                    damage,
                )
                return say(sentence, unit, weapon=noun(weapon.name), damage=damage, hp=weapon.hp)
            case (
                e.Ordered()
                | e.Rolled()
                | e.Stepped()
                | e.Stopped()
                | e.WardLapsed()
                | e.Disengaged()
                | e.DiceFixed()
            ):
                return ()
            case _:
                assert_never(event)
