"""Paying for an order, setting it going, and carrying out the ones that are over at once."""

from msgspec.structs import replace

from game.model.components import Arms, Health, Ward
from game.model.events import Acted, Armed, Ordered
from game.model.frames import (
    AwaitOrder,
    BeginAttack,
    BeginManoeuvre,
    EndTurn,
    FireTriggers,
    Frames,
    Judge,
    LeaveSquare,
    Needs,
    Obey,
    Perform,
    Provoke,
)
from game.model.gear import UNARMED
from game.model.orders import Act, Delay, Order, Strike, Swap, Walk
from game.model.questions import Attack, Move
from game.model.state import Fighter, Litter, State
from game.rules.actions import attack_penalty, cost_of, pay
from game.rules.legality import within_grasp
from game.rules.routes import charge_lane
from game.systems.effects import change_stance, change_weapon, end_grapple, foiled, mark_weapon, tell
from game.systems.system import System, handles
from game.systems.world import World


class OrderSystem(System):
    @handles(Obey)
    def obey(self, world: World, frame: Obey) -> Frames:
        state, order = world.state, frame.order
        fighter = state.actor
        tell(world, Ordered(fighter.id, order))
        afterwards = (FireTriggers(), Judge(fighter.id))
        if order.kind == "end":
            return (*afterwards, EndTurn())
        if isinstance(order, Delay):
            return (*afterwards, EndTurn(order.after))
        turn = pay(state.turn, fighter, cost_of(state, fighter, order))
        assert turn, "the battle refuses an order that cannot be paid for"
        stepped = turn.stepped or order.kind == "step"
        moved = turn.moved or order.kind in ("move", "withdraw", "charge")
        world.write(replace(turn, ordered=True, stepped=stepped, moved=moved))
        return (*self._begin(world, state, order), *afterwards, AwaitOrder())

    def _begin(self, world: World, state: State, order: Order) -> Frames:
        """`state` is from before the order was paid for."""
        fighter = state.actor
        unit = fighter.id
        match order:
            case Walk():
                return (LeaveSquare(Move(unit, order.kind, (fighter.at, *order.path))),)
            case Strike():
                attack = Attack(unit, order.target, attack_penalty(state.turn))
                if order.kind == "attack":
                    return (BeginAttack(attack),)
                if order.kind != "charge":
                    return (BeginManoeuvre(order.kind, attack),)
                lane = charge_lane(state, fighter, state.fighters[order.target]) or ()
                change_stance(world, unit, charging=True)
                return (
                    LeaveSquare(
                        Move(unit, "charge", (fighter.at, *lane), 0, order.target, fighter.weapon.id)
                    ),
                )
            case Act(kind="escape") if fighter.grapple:
                return (BeginManoeuvre("escape", Attack(unit, fighter.grapple.other)),)
        if order.kind == "stand" or order.kind == "reload" or order.kind == "pickup":
            needs = Needs(fighter.weapon.id if order.kind == "reload" else None)
            return Provoke(unit, order.kind, None, needs), Perform(order, needs)
        return (Perform(order),)

    @handles(Perform)
    def perform(self, world: World, frame: Perform) -> Frames:
        fighter, order = world.state.actor, frame.order
        unit = fighter.id
        if foiled(world, unit, frame.needs, order.kind):
            return ()
        if isinstance(order, Swap):
            return self._swap(world, fighter, order)
        match order.kind:
            case "ward":
                world.put(unit, Ward())
            case "defend":
                change_stance(world, unit, defending=True)
            case "stand":
                change_stance(world, unit, prone=False)
            case "reload":
                mark_weapon(world, unit, loaded=True)
            case "recover":
                world.put(unit, Health(fighter.health.hp))
            case "release":
                end_grapple(world, unit)
            case _:
                raise AssertionError(f"{order.kind} is not carried out at once")
        tell(world, Acted(unit, order.kind))
        return ()

    def _swap(self, world: World, fighter: Fighter, order: Swap) -> Frames:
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
