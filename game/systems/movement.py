"""Walking a path a square at a time, and the attacks of opportunity that interrupt it or any other act.

Each step goes: attacks of opportunity, wards, the step itself, engagement checks.
"""

from msgspec.structs import replace

from game.model.components import Position
from game.model.events import Foiled, SentBack, Stepped, Stopped
from game.model.frames import (
    AfterOpportunity,
    BeginAttack,
    CallShot,
    Disengage,
    Engage,
    EnterSquare,
    Frame,
    Frames,
    Halt,
    LeaveSquare,
    Needs,
    OfferWards,
    Provoke,
)
from game.model.questions import AskOpportunity, Attack
from game.rules.attacks import is_able
from game.rules.contests import is_charging
from game.rules.distance import adjacent
from game.rules.reach import can_take_opportunity
from game.rules.routes import taken
from game.systems.effects import change_stance, change_turn, lapse_ward, tell
from game.systems.system import System, answer, handles
from game.systems.world import World

_ON_FOOT = Needs(upright=True)


class MovementInterruptionSystem(System):
    @handles(LeaveSquare)
    def leave_square(self, world: World, frame: LeaveSquare) -> Frames:
        move = frame.move
        if move.kind == "step" or (move.kind == "withdraw" and move.walked == 0):
            return (OfferWards(move),)
        return Provoke(move.unit, "move", None, _ON_FOOT), OfferWards(move)

    @handles(Provoke)
    def provoke(self, world: World, frame: Provoke) -> Frames:
        state = world.state
        fighter, moving = state.fighters[frame.unit], frame.cause == "move"
        if not is_able(fighter, frame.needs):
            return ()
        foes = state.foes(fighter) if frame.foes is None else [state.fighters[unit] for unit in frame.foes]
        able = [
            foe.id
            for foe in foes
            if can_take_opportunity(state, foe, fighter) and not (moving and foe.id in state.turn.offered)
        ]
        if not able:
            return ()
        if moving:
            change_turn(world, offered=(*state.turn.offered, able[0]))
        attack = Attack(able[0], fighter.id, provoked_by=frame.cause)
        return AskOpportunity(able[0], attack), AfterOpportunity(attack), replace(frame, foes=tuple(able[1:]))

    @handles(AfterOpportunity)
    def take_opportunity(self, world: World, frame: AfterOpportunity) -> Frames:
        if answer(world) == "no":
            return ()
        unit = frame.attack.attacker
        change_stance(world, unit, opportunities=world.fighter(unit).stance.opportunities - 1)
        return (CallShot(frame.attack),)

    @handles(EnterSquare)
    def enter_square(self, world: World, frame: EnterSquare) -> Frames:
        state, move = world.state, replace(frame.move, walked=frame.move.walked + 1)
        mover = state.fighters[move.unit]
        start, to = mover.position, Position(frame.move.ahead, mover.position.span)
        world.put(move.unit, to)
        lapse_ward(world, move.unit)
        tell(world, Stepped(move.unit, start.at, to.at))

        arrived = move.walked == len(move.squares) - 1
        charged = move.target if arrived and is_charging(mover, move) else None
        following: list[Frame] = [Disengage(move.unit)]
        for foe in state.foes(mover):
            met = adjacent(to, foe.position) and not adjacent(start, foe.position)
            if met or foe.profile.id == charged:
                following.append(Engage(move.unit, foe.id, foe.id == charged))
        if charged:
            # Bare hands that strike from afar threaten nothing, so their engagement ends with the blow.
            following += BeginAttack(Attack(move.unit, charged, charge=True)), Disengage(move.unit)
        elif not arrived:
            following.append(LeaveSquare(move))
        elif move.kind == "charge":
            tell(world, Foiled(move.unit, "charge"))
        return tuple(following)

    @handles(Halt)
    def halt(self, world: World, frame: Halt) -> Frames:
        move = frame.move
        mover = world.fighter(move.unit)
        bodies = taken(world.state, mover)
        tell(world, Stopped(move.unit))
        if mover.down or mover.at not in bodies:
            return ()
        free = next(square for square in reversed(move.squares[: move.walked]) if square not in bodies)
        world.put(move.unit, Position(free, mover.position.span))
        tell(world, SentBack(move.unit, mover.at, free))
        return (Disengage(move.unit),)
