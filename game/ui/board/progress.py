"""How things look part of the way through a beat. Only what the board draws is kept up; the rest waits."""

from typing import assert_never

from msgspec.structs import replace

from game.model import events as ev
from game.model.components import Advantage, Engagement, Grapple, Health, Ward, WeaponLength
from game.model.gear import UNARMED, Weapon
from game.model.state import Fighter, Litter, Lying, State
from game.rules.reach import reach_of
from game.rules.traits import is_immune


def advanced(state: State, event: ev.Event, final: State) -> State:
    """`state` once `event` has been shown. `final` is how the beat ends."""
    match event:
        case ev.TerrainChanged():
            return replace(state, grid=final.grid)
        case ev.DoorOpened(_, squares):
            return replace(state, grid=state.grid.painted(squares, "/"))
        case ev.TurnBegan(unit):
            state = replace(state, turn=replace(state.turn, unit=unit, held_by=()))
        case ev.Dropped(_, weapon, at) | ev.Threw(_, weapon, at):
            state = replace(state, litter=Litter((*state.litter.weapons, Lying(weapon, at))))
        case ev.Armed(_, weapon, at) if at and Lying(weapon, at) in state.litter.weapons:
            left = list(state.litter.weapons)
            left.remove(Lying(weapon, at))
            state = replace(state, litter=Litter(tuple(left)))
        case ev.Arrived(unit, at):
            fighter = final.fighters[unit]
            fresh = replace(
                fighter.placed(at), health=Health(fighter.profile.max_hp), engagement=Engagement()
            )
            return state.imagine(fresh)
        case _:
            pass  # the rest change only fighters; `_changed` accounts for every event
    changed = _changed(state.fighters, event, final)
    return state.imagine(*changed) if changed else state


def _changed(fighters: dict[str, Fighter], event: ev.Event, final: State) -> tuple[Fighter, ...]:
    match event:
        case ev.Stepped(unit, _, to) | ev.SentBack(unit, _, to) | ev.Forced(unit, _, _, to):
            return (fighters[unit].placed(to),)
        case ev.Transported(unit, _, to):
            return (fighters[unit].placed(to),)
        case ev.Departed(unit):
            return (replace(fighters[unit], health=Health(0, left_with=fighters[unit].health.hp)),)
        case ev.Converted(unit) | ev.Equipped(unit):
            return (replace(fighters[unit], profile=final.fighters[unit].profile),)
        case ev.Hurt(unit, _, _, hp) | ev.Healed(unit, _, hp):
            return (replace(fighters[unit], health=Health(hp, fighters[unit].health.torso)),)
        case ev.Wounded(unit, part):
            fighter, later = fighters[unit], final.fighters[unit].stance
            stance = replace(fighter.stance, dazed=later.dazed, numb_until=later.numb_until)
            stance = replace(
                stance, prone=stance.prone or (part == "legs" and not is_immune(fighter, "prone"))
            )
            health = Health(fighter.health.hp, fighter.health.torso + (part == "torso"))
            return (replace(fighter, stance=stance, health=health),)
        case ev.Acted(unit, "ward"):
            return (replace(fighters[unit], ward=Ward()),)
        case ev.Answered(unit, "ward", "yes") | ev.WardHeld(unit) | ev.WardPassed(unit) | ev.WardLapsed(unit):
            return (replace(fighters[unit], ward=None),)
        case ev.Acted(unit, "stand") | ev.Floored(unit):
            stance = replace(fighters[unit].stance, prone=isinstance(event, ev.Floored))
            return (replace(fighters[unit], stance=stance),)
        case ev.Armed(unit, weapon):
            return (_holding(fighters[unit], weapon),)
        case ev.Breathed(unit) | ev.BreathSpoiled(unit):
            return (replace(fighters[unit], stance=replace(fighters[unit].stance, breath=())),)
        case ev.Dropped(unit) | ev.Threw(unit):
            return (_holding(fighters[unit], UNARMED),)
        case ev.Sundered(unit, weapon):
            return (_holding(fighters[unit], weapon if weapon.hp > 0 else UNARMED),)
        case ev.Engaged(unit, other):
            winner = _parted(fighters[unit], other)
            held = Engagement((*winner.engagement.held, Advantage(other, final.round.number)))
            return replace(winner, engagement=held), _parted(fighters[other], unit)
        case ev.Disengaged(unit, other):
            return _parted(fighters[unit], other), _parted(fighters[other], unit)
        case ev.Manoeuvred(unit, target, "grapple", True):
            return (
                replace(fighters[unit], grapple=Grapple(target, began=True)),
                replace(fighters[target], grapple=Grapple(unit, began=False)),
            )
        case ev.Manoeuvred(unit, _, "escape", True) | ev.Acted(unit, "release") | ev.Fell(unit):
            if grapple := fighters[unit].grapple:
                return replace(fighters[unit], grapple=None), replace(fighters[grapple.other], grapple=None)
        case ev.RoundBegan() | ev.TurnBegan() | ev.Ordered() | ev.Answered() | ev.Rolled() | ev.DiceFixed():
            pass
        case ev.Stopped() | ev.Foiled() | ev.Acted() | ev.Attacked() | ev.Exposed() | ev.Manoeuvred():
            pass
        case (
            ev.Plunged()
            | ev.Said()
            | ev.Arrived()
            | ev.Crowded()
            | ev.TerrainChanged()
            | ev.GoalSet()
            | ev.Ended()
        ):
            pass
        case ev.DoorOpened() | ev.Burned() | ev.Chose() | ev.Stricken() | ev.Instructed():
            pass
        case _:
            assert_never(event)
    return ()


def _holding(fighter: Fighter, weapon: Weapon) -> Fighter:
    arms, reach = replace(fighter.arms, held=weapon), reach_of(fighter.profile, weapon)
    return replace(fighter, arms=arms, reach=reach, length=WeaponLength(weapon.length))


def _parted(fighter: Fighter, other: str) -> Fighter:
    return replace(
        fighter, engagement=Engagement(tuple(a for a in fighter.engagement.held if a.over != other))
    )
