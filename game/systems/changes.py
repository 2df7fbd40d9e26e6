"""The plain changes that an order's description can ask for."""

from game.model.components import Arms, Grapple, Health, Ward
from game.model.events import Armed, Floored
from game.model.frames import (
    Disengage,
    DropWeapon,
    Floor,
    Frames,
    LetGo,
    Load,
    Mend,
    Seize,
    SetStance,
    SetWard,
    TakeInHand,
)
from game.model.gear import UNARMED
from game.model.state import Litter
from game.rules.legality import within_grasp
from game.systems.effects import (
    change_weapon,
    drop_weapon,
    end_grapple,
    floor,
    lapse_ward,
    mark_weapon,
    tell,
    unsettle,
)
from game.systems.system import System, handles
from game.systems.world import World


class ChangeSystem(System):
    @handles(SetStance)
    def set_stance(self, world: World, frame: SetStance) -> Frames:
        world.put(frame.unit, frame.stance)
        return ()

    @handles(SetWard)
    def set_ward(self, world: World, frame: SetWard) -> Frames:
        if frame.ready:
            world.put(frame.unit, Ward())
        else:
            lapse_ward(world, frame.unit)
        return ()

    @handles(Mend)
    def mend(self, world: World, frame: Mend) -> Frames:
        world.put(frame.unit, Health(world.fighter(frame.unit).health.hp))
        return ()

    @handles(Load)
    def load(self, world: World, frame: Load) -> Frames:
        mark_weapon(world, frame.unit, loaded=True)
        return ()

    @handles(TakeInHand)
    def take_in_hand(self, world: World, frame: TakeInHand) -> Frames:
        fighter, order = world.fighter(frame.unit), frame.order
        stowed, weapon, lay_at = list(fighter.arms.stowed), UNARMED, None
        if order.kind == "pickup":
            lying = next(it for it in within_grasp(world.state, fighter) if it.weapon.id == order.weapon)
            litter = list(world.get(Litter).weapons)
            litter.remove(lying)
            world.write(Litter(tuple(litter)))
            weapon, lay_at = lying.weapon, lying.at
        elif order.weapon != UNARMED.id:
            weapon = next(weapon for weapon in stowed if weapon.id == order.weapon)
            stowed.remove(weapon)
        if not fighter.weapon.bare:
            stowed.append(fighter.weapon)
        tell(world, Armed(fighter.id, weapon, lay_at))
        return change_weapon(world, fighter.id, Arms(weapon, tuple(stowed)))

    @handles(DropWeapon)
    def drop(self, world: World, frame: DropWeapon) -> Frames:
        return drop_weapon(world, frame.unit)

    @handles(Seize)
    def seize(self, world: World, frame: Seize) -> Frames:
        unit, other = frame.unit, frame.other
        world.put(unit, Grapple(other, began=True))
        world.put(other, Grapple(unit, began=False))
        unsettle(world, unit)
        unsettle(world, other)
        return Disengage(unit), Disengage(other)

    @handles(LetGo)
    def let_go(self, world: World, frame: LetGo) -> Frames:
        end_grapple(world, frame.unit)
        return ()

    @handles(Floor)
    def knock_down(self, world: World, frame: Floor) -> Frames:
        if floor(world, frame.unit):
            tell(world, Floored(frame.unit, frame.by))
        return ()
