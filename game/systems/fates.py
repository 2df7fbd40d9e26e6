"""What triggers do to fighters."""

from typing import assert_never

from msgspec.structs import replace

from game.model.checks import Amount, Roll
from game.model.components import Arms, Health, Position, Stance
from game.model.events import Armed, Converted, Departed, Equipped, Instructed, Stricken, Transported
from game.model.frames import AfterFateRoll, Befall, Disengage, Frames, Harm
from game.model.grid import Square
from game.model.state import Fighter
from game.model.triggers import Convert, Dismiss, Equip, Fate, Heal, Injure, Instruct, Transport
from game.rules.attacks import dealt
from game.rules.bonuses import nonzero, opportunities
from game.rules.setup.muster import nearest_room, room_in
from game.rules.traits import stock_traits
from game.systems.effects import break_off, change_turn, change_weapon, restore_health, tell
from game.systems.system import System, handles, outcome
from game.systems.world import World


class FateSystem(System):
    @handles(Befall)
    def befall(self, world: World, frame: Befall) -> Frames:
        fighter, fate, unit = world.fighter(frame.unit), frame.fate, frame.unit
        if fighter.gone or (fighter.down and not (type(fate) is Heal and fate.revives)):
            return ()
        match fate:
            case Injure(_, amount) | Heal(_, amount):
                if type(fate) is Injure:
                    tell(world, Stricken(unit))
                if not amount.count:
                    return self._deal(world, unit, fate, amount.plus)
                kind = "harm" if type(fate) is Injure else "heal"
                roll = Roll(unit, kind, nonzero(("printed", amount.plus)), amount.count, amount.sides)
                return Amount(roll), AfterFateRoll(unit, fate)
            case Transport(_, zone):
                to = room_in(world.state, fighter, world.state.scenario.zones[zone])
                if to is None or to == fighter.at:
                    return ()
                self._part(world, unit)
                self._place(world, fighter, to)
            case Dismiss():
                self._part(world, unit)
                world.put(unit, Health(0, fighter.health.torso, left_with=fighter.health.hp))
                tell(world, Departed(unit))
            case Convert(_, side):
                self._convert(world, fighter, side)
            case Equip():
                return self._equip(world, fighter, fate)
            case Instruct(_, behaviour, temper):
                profile = replace(
                    fighter.profile, behaviour=behaviour, temper=temper or fighter.profile.temper
                )
                if profile != fighter.profile:
                    world.put(unit, profile)
                    tell(world, Instructed(unit))
            case _:
                assert_never(fate)
        return (Disengage(unit),)

    @handles(AfterFateRoll)
    def count(self, world: World, frame: AfterFateRoll) -> Frames:
        return self._deal(world, frame.unit, frame.fate, dealt(outcome(world)))

    def _deal(self, world: World, unit: str, fate: Fate, points: int) -> Frames:
        fighter = world.fighter(unit)
        if type(fate) is Injure:
            return (Harm(unit, unit, points),)
        if not fighter.down:
            restore_health(world, unit, points, "story")
        elif (at := nearest_room(world.state, fighter)) is not None:
            world.put(unit, Stance(opportunities(fighter.profile)))
            if at != fighter.at:
                self._place(world, fighter, at)
            restore_health(world, unit, points, "revival")
        return ()

    def _place(self, world: World, fighter: Fighter, to: Square) -> None:
        world.put(fighter.id, Position(to, fighter.position.span))
        tell(world, Transported(fighter.id, fighter.at, to))

    def _part(self, world: World, unit: str) -> None:
        break_off(world, unit)
        turn = world.state.turn
        if turn.held_by:
            change_turn(world, held_by=tuple(it for it in turn.held_by if unit not in (it, turn.unit)))

    def _convert(self, world: World, fighter: Fighter, side: str) -> None:
        profile, team = fighter.profile, world.state.scenario.side(side).team
        if side == profile.side:
            return
        if team != profile.team:
            self._part(world, fighter.id)
        first = profile.first_side or profile.side
        world.put(
            fighter.id, replace(profile, side=side, team=team, first_side=None if first == side else first)
        )
        tell(world, Converted(fighter.id, side))

    def _equip(self, world: World, fighter: Fighter, gift: Equip) -> Frames:
        """The first weapon comes to hand, if it has a hand free of a grapple. Nothing is given twice."""
        profile, arms = fighter.profile, fighter.arms
        carried = {weapon.id for weapon in (arms.held, *arms.stowed)}
        weapons = [it for it in gift.weapons if it.thrown or it.id not in carried]
        traits = [trait for trait in gift.traits if trait.id not in profile.feats]
        after = replace(
            profile,
            armour=gift.armour or profile.armour,
            shield=gift.shield or profile.shield,
            feats=(*profile.feats, *(trait.id for trait in traits)),
            own_traits=(*profile.own_traits, *(it for it in traits if it != stock_traits().get(it.id))),
        )
        if after == profile and not weapons:
            return ()
        world.put(fighter.id, after)
        tell(world, Equipped(fighter.id, gift))
        held = weapons[0] if weapons else None
        if not held or held.secondary or fighter.grapple or (held.droppable and not profile.has_arms):
            world.put(fighter.id, Arms(arms.held, (*arms.stowed, *weapons)))
            return ()
        tell(world, Armed(fighter.id, held))
        stowed = tuple(weapon for weapon in (*arms.stowed, arms.held, *weapons[1:]) if not weapon.bare)
        return change_weapon(world, fighter.id, Arms(held, stowed))
