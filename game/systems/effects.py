"""Changes to components that more than one system makes."""

from typing import Any, Literal

from msgspec.structs import replace

from game.model.components import Arms, Grapple, Health, Ward, WeaponLength
from game.model.events import (
    CUES,
    BreathSpoiled,
    Dropped,
    Ended,
    Event,
    Foiled,
    Healed,
    WardLapsed,
)
from game.model.frames import Disengage, Frames, Needs
from game.model.gear import UNARMED
from game.model.state import Agenda, Contention, Litter, Lying, Story, Turn
from game.rules.attacks import is_able
from game.rules.reach import reach_of
from game.rules.traits import is_immune, is_seared_by
from game.systems.world import World


def tell(world: World, event: Event) -> None:
    world.events.append(event)
    if type(event) in CUES and world.scenario.triggers:
        change_story(world, unheard=(*world.get(Story).unheard, event))


def foiled(world: World, unit: str, needs: Needs, act: str) -> bool:
    """Whether the attacks that an act provoked have made it impossible."""
    fighter = world.fighter(unit)
    if is_able(fighter, needs):
        return False
    if not fighter.down:
        tell(world, Foiled(unit, act))
    return True


def change_stance(world: World, unit: str, **changes: Any) -> None:
    world.put(unit, replace(world.fighter(unit).stance, **changes))


def change_turn(world: World, **changes: Any) -> None:
    world.write(replace(world.get(Turn), **changes))


def change_story(world: World, **changes: Any) -> None:
    world.write(replace(world.get(Story), **changes))


def lapse_ward(world: World, unit: str) -> None:
    if world.find(unit, Ward):
        world.remove(unit, Ward)
        tell(world, WardLapsed(unit))


def spoil_breath(world: World, unit: str) -> None:
    if world.fighter(unit).stance.breath:
        change_stance(world, unit, breath=())
        tell(world, BreathSpoiled(unit))


def unsettle(world: World, unit: str) -> None:
    """It has moved, fallen or been seized, and loses whatever it held ready."""
    fighter = world.fighter(unit)
    if fighter.ward:
        lapse_ward(world, unit)
    if fighter.stance.breath:
        spoil_breath(world, unit)


def floor(world: World, unit: str) -> bool:
    """Says whether it fell."""
    fighter = world.fighter(unit)
    if fighter.stance.prone or is_immune(fighter, "prone"):
        return False
    change_stance(world, unit, prone=True)
    unsettle(world, unit)
    return True


def end_grapple(world: World, unit: str) -> None:
    if grapple := world.find(unit, Grapple):
        world.remove(unit, Grapple)
        world.remove(grapple.other, Grapple)


def forgive(world: World, unit: str, foe: str) -> None:
    """`foe` no longer has an automatic critical waiting for `unit`."""
    waiting = world.fighter(unit).stance.exposed_to
    change_stance(world, unit, exposed_to=tuple(other for other in waiting if other != foe))


def break_off(world: World, unit: str) -> None:
    """It is out of the fight that it was in: it holds nothing ready, and no one holds anything over it."""
    unsettle(world, unit)
    end_grapple(world, unit)
    for other in world.state.standing:
        if unit in other.stance.exposed_to:
            forgive(world, other.id, unit)
    change_stance(world, unit, exposed_to=())


def sear(world: World, unit: str, harm: str) -> None:
    """Fire, or the weapon with this id, has touched it."""
    fighter = world.fighter(unit)
    if is_seared_by(fighter, harm) and not fighter.stance.seared:
        change_stance(world, unit, seared=True)


def restore_health(
    world: World, unit: str, points: int, cause: Literal["story", "revival", "regeneration"]
) -> None:
    fighter = world.fighter(unit)
    hp = min(fighter.profile.max_hp, fighter.health.hp + points)
    if hp > fighter.health.hp:
        world.put(unit, Health(hp, fighter.health.torso))
        tell(world, Healed(unit, hp - fighter.health.hp, hp, cause))


def change_weapon(world: World, unit: str, arms: Arms) -> Frames:
    world.put(unit, reach_of(world.fighter(unit).profile, arms.held))
    world.put(unit, WeaponLength(arms.held.length))
    world.put(unit, arms)
    lapse_ward(world, unit)
    return (Disengage(unit),)


def mark_weapon(world: World, unit: str, **changes: Any) -> None:
    """Change the load or wear of the weapon in hand."""
    arms = world.fighter(unit).arms
    world.put(unit, Arms(replace(arms.held, **changes), arms.stowed))


def drop_weapon(world: World, unit: str) -> Frames:
    fighter = world.fighter(unit)
    if not fighter.weapon.droppable:
        return ()
    world.write(Litter((*world.get(Litter).weapons, Lying(fighter.weapon, fighter.at))))
    tell(world, Dropped(unit, fighter.weapon, fighter.at))
    return change_weapon(world, unit, Arms(UNARMED, fighter.arms.stowed))


def end_battle(world: World, ended: Ended) -> None:
    world.write(replace(world.get(Contention), ended=ended))
    world.go_on(Agenda())
    tell(world, ended)
