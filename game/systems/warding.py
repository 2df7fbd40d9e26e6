"""Wards: before each step, a ready foe may hold the mover off, or the mover may take the blow."""

from msgspec.structs import replace

from game.model.components import Position, Ward
from game.model.events import WardHeld, WardPassed
from game.model.frames import (
    AfterBlowOffer,
    AfterWardOffer,
    AfterWardRoll,
    EnterSquare,
    Frames,
    Halt,
    Harm,
    OfferWards,
)
from game.model.questions import AskBlow, AskWard, Move
from game.model.state import Turn
from game.rules.attacks import blow_damage
from game.rules.contests import ward_check
from game.rules.reach import may_take_blow, wards_step
from game.systems.effects import change_turn, tell
from game.systems.system import System, answer, handles, passed
from game.systems.world import World


class WardingSystem(System):
    @handles(OfferWards)
    def offer_wards(self, world: World, frame: OfferWards) -> Frames:
        state, move = world.state, frame.move
        mover = state.fighters[move.unit]
        if mover.down or mover.stance.prone:
            return (Halt(move),)
        ahead = Position(move.ahead, mover.position.span)
        for foe in state.crowd.near(ahead):
            if (
                foe.ward
                and foe.profile.team != mover.profile.team
                and foe.id not in move.asked
                and wards_step(state.grid, foe, mover.position, ahead)
            ):
                move = replace(move, asked=(*move.asked, foe.id))
                return AskWard(foe.id, move), AfterWardOffer(foe.id, move)
        return (EnterSquare(move),)

    @handles(AfterWardOffer)
    def commit(self, world: World, frame: AfterWardOffer) -> Frames:
        warder, move = frame.warder, frame.move
        if answer(world) == "no":
            return (OfferWards(move),)
        world.remove(warder, Ward)
        if may_take_blow(world.state, world.fighter(move.unit), world.fighter(warder), move):
            damage = blow_damage(world.fighter(warder))
            return AskBlow(move.unit, warder, move, damage), AfterBlowOffer(warder, move)
        return self._contest(world, warder, move)

    @handles(AfterBlowOffer)
    def take_the_blow(self, world: World, frame: AfterBlowOffer) -> Frames:
        warder, move = frame.warder, frame.move
        if answer(world) == "no":
            return self._contest(world, warder, move)
        tell(world, WardPassed(warder, move.unit, took_blow=True))
        if world.scenario.rules.blow_only_to_close:
            change_turn(world, impaled=True)
        return Harm(move.unit, warder, blow_damage(world.fighter(warder))), OfferWards(move)

    def _contest(self, world: World, warder: str, move: Move) -> Frames:
        return ward_check(world.fighter(move.unit), world.fighter(warder), move), AfterWardRoll(warder, move)

    @handles(AfterWardRoll)
    def settle(self, world: World, frame: AfterWardRoll) -> Frames:
        warder, move = frame.warder, frame.move
        if passed(world):
            tell(world, WardPassed(warder, move.unit))
            return (OfferWards(move),)
        change_turn(world, held_by=(*world.get(Turn).held_by, warder))
        tell(world, WardHeld(warder, move.unit))
        return (Halt(move),)
