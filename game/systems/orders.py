"""Paying for an order, and setting going what its description says."""

from msgspec.structs import replace

from game.model.events import Acted, Ordered
from game.model.frames import AwaitOrder, FireTriggers, Frames, Judge, Obey, Perform
from game.model.orders import Act
from game.rules.actions import pay
from game.rules.orders import ORDERS
from game.systems.effects import foiled, tell
from game.systems.system import System, handles
from game.systems.world import World


class OrderSystem(System):
    @handles(Obey)
    def obey(self, world: World, frame: Obey) -> Frames:
        state, order = world.state, frame.order
        fighter, rule = state.actor, ORDERS[order.kind]
        unit = fighter.profile.id
        tell(world, Ordered(unit, order))
        started, afterwards = rule.start(state, fighter, order), (FireTriggers(), Judge(unit))
        if rule.last:
            return (*afterwards, *started)
        turn = pay(state.turn, fighter, rule.cost_of(state, fighter, order))
        assert turn, "the battle refuses an order that cannot be paid for"
        stepped = turn.stepped or order.kind == "step"
        world.write(replace(turn, ordered=True, stepped=stepped, moved=turn.moved or rule.moves))
        return (*started, *afterwards, AwaitOrder())

    @handles(Perform)
    def perform(self, world: World, frame: Perform) -> Frames:
        state, order = world.state, frame.order
        if foiled(world, state.turn.unit, frame.needs, order.kind):
            return ()
        if isinstance(order, Act):
            tell(world, Acted(state.turn.unit, order.kind))
        return ORDERS[order.kind].effect(state, state.actor, order)
