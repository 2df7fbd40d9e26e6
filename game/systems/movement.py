"""Walking a path a square at a time, and the attacks of opportunity that interrupt it or any other act.

Each step goes: attacks of opportunity, wards, the step itself, engagement checks.
"""

from msgspec.structs import replace

from game.model.components import Position
from game.model.events import DoorOpened, Foiled, Forced, Plunged, SentBack, Stepped, Stopped
from game.model.frames import (
    AfterOpportunity,
    BeginAttack,
    CallShot,
    Disengage,
    Engage,
    EnterSquare,
    Floor,
    Force,
    Frame,
    Frames,
    Halt,
    Harm,
    LeaveSquare,
    OfferWards,
    Provoke,
    SetWard,
)
from game.model.grid import space
from game.model.questions import AskOpportunity, Attack
from game.model.state import Fighter, State
from game.rules.attacks import is_able
from game.rules.contests import is_charging
from game.rules.distance import adjacent
from game.rules.fire import burns_on_entering
from game.rules.provoking import opportunists, provoked_by_force, provoked_by_leaving
from game.rules.routes import landing, taken
from game.rules.traits import knacks
from game.systems.effects import change_stance, change_turn, tell, unsettle
from game.systems.system import System, answer, handles
from game.systems.world import World


def _meetings(state: State, mover: Fighter, to: Position, charged: str | None = None) -> list[Frame]:
    """The engagements that end and begin as it moves a square."""
    following: list[Frame] = [Disengage(mover.profile.id)]
    crowd, team = state.crowd, mover.profile.team
    for foe in crowd.foes(team) if charged else crowd.near(to):
        if foe.profile.team == team:
            continue
        there = foe.position
        met = (
            -there.span <= there.at[0] - to.at[0] <= to.span  # most are plainly too far off
            and adjacent(to, there)
            and not adjacent(mover.position, there)
        )
        if met or foe.profile.id == charged:
            following.append(Engage(mover.id, foe.id, foe.id == charged))
        if met and foe.ward and knacks(mover.profile).fouls_wards:
            following.append(SetWard(foe.id, False))
    return following


class MovementInterruptionSystem(System):
    @handles(LeaveSquare)
    def leave_square(self, world: World, frame: LeaveSquare) -> Frames:
        move = frame.move
        return *provoked_by_leaving(world.fighter(move.unit), move.kind, move.walked), OfferWards(move)

    @handles(Provoke)
    def provoke(self, world: World, frame: Provoke) -> Frames:
        state = world.state
        fighter = state.fighters[frame.unit]
        if not is_able(fighter, frame.needs) or not (foes := opportunists(state, fighter, frame)):
            return ()
        first, *rest = (foe.id for foe in foes)
        if frame.cause == "move":
            change_turn(world, offered=(*state.turn.offered, first))
        attack = Attack(first, fighter.id, provoked_by=frame.cause)
        return AskOpportunity(first, attack), AfterOpportunity(attack), replace(frame, foes=tuple(rest))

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
        if state.grid.doors and (doors := tuple(s for s in space(to.at, to.span) if s in state.grid.doors)):
            world.write(state.grid.painted(doors, "/"))
            tell(world, DoorOpened(move.unit, doors))
        unsettle(world, move.unit)
        world.put(move.unit, to)
        tell(world, Stepped(move.unit, start.at, to.at))

        arrived = move.walked == len(move.squares) - 1
        charged = move.target if arrived and is_charging(mover, move) else None
        following = [*burns_on_entering(state.grid, mover, to.at), *_meetings(state, mover, to, charged)]
        if charged:
            # Bare hands that strike from afar threaten nothing, so their engagement ends with the blow.
            following += BeginAttack(Attack(move.unit, charged, charge=True)), Disengage(move.unit)
        elif not arrived:
            following.append(LeaveSquare(move))
        elif move.kind == "charge":
            tell(world, Foiled(move.unit, "charge"))
        return tuple(following)

    @handles(Force)
    def force(self, world: World, frame: Force) -> Frames:
        state, unit = world.state, frame.unit
        moved, to = state.fighters[unit], Position(frame.to, state.fighters[unit].position.span)
        ground = landing(state, moved, to.at)
        if ground == "blocked":
            return (Floor(unit, frame.by),)
        world.put(unit, to)
        unsettle(world, unit)
        tell(world, Forced(unit, frame.by, moved.at, to.at))
        if ground == "brink":
            tell(world, Plunged(unit))
            return (Harm(unit, frame.by, moved.profile.max_hp),)
        return (
            *burns_on_entering(state.grid, moved, to.at, frame.by),
            *_meetings(state, moved, to),
            *provoked_by_force(state, moved.placed(to.at), frame.by),
        )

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
