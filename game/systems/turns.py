"""Initiative, rounds and turns."""

from msgspec.structs import replace

from game.model.checks import Amount, Roll
from game.model.events import RoundBegan, TurnBegan
from game.model.frames import (
    AfterInitiative,
    AwaitOrder,
    BeginRound,
    BeginTurn,
    EndTurn,
    Exhale,
    FireTriggers,
    Frames,
    Judge,
    RenewEngagements,
    RollInitiative,
)
from game.model.questions import AskOrder
from game.model.state import Round, Turn
from game.rules.bonuses import nonzero, opportunities
from game.rules.traits import regeneration, standing_bonuses
from game.systems.effects import change_stance, change_turn, lapse_ward, restore_health, tell
from game.systems.system import System, handles, outcome
from game.systems.world import World


def _triggers_go(world: World) -> Frames:
    return (FireTriggers(),) if world.scenario.triggers else ()


class TurnSystem(System):
    @handles(RollInitiative)
    def roll_initiative(self, world: World, frame: RollInitiative) -> Frames:
        profiles, scores = [fighter.profile for fighter in world.state.fighters.values()], frame.scores
        for profile in profiles[len(scores) :]:
            if profile.initiative is None:
                modifiers = nonzero(("dexterity", profile.dex_modifier)) + standing_bonuses(
                    profile, "initiative"
                )
                roll = Roll(profile.id, "initiative", modifiers)
                return Amount(roll), AfterInitiative(scores)
            scores += (profile.initiative,)
        ranked = sorted(range(len(profiles)), key=lambda i: (-scores[i], -profiles[i].dex_modifier))
        world.write(Round(0, tuple(profiles[i].id for i in ranked)))
        return (BeginRound(),)

    @handles(AfterInitiative)
    def note_initiative(self, world: World, frame: AfterInitiative) -> Frames:
        return (RollInitiative((*frame.scores, outcome(world))),)

    @handles(BeginRound)
    def begin_round(self, world: World, frame: BeginRound) -> Frames:
        last = world.get(Round)
        world.write(Round(last.number + 1, last.order))
        tell(world, RoundBegan(last.number + 1))
        return *_triggers_go(world), RenewEngagements(), BeginTurn(0)

    @handles(BeginTurn)
    def begin_turn(self, world: World, frame: BeginTurn) -> Frames:
        state = world.state
        for unit in state.round.order[frame.place :]:
            if not (fighter := state.fighters[unit]).down:
                break
        else:
            return Judge(round_over=True), BeginRound()
        stance = fighter.stance
        fresh = replace(
            stance,
            opportunities=opportunities(fighter.profile),
            defending=False,
            charging=False,
            dazed=False,
            overreached=False,
            seared=False,
        )
        world.write(Turn(unit, move=not stance.dazed))
        tell(world, TurnBegan(unit))
        if fresh != stance:
            world.put(unit, fresh)
        if fighter.ward:
            lapse_ward(world, unit)
        if (points := regeneration(fighter)) and unit not in state.round.delayed:
            restore_health(world, unit, points, "regeneration")
        if stance.breath:
            return Exhale(unit), *_triggers_go(world), Judge(), AwaitOrder()
        return *_triggers_go(world), AwaitOrder()

    @handles(AwaitOrder)
    def await_order(self, world: World, frame: AwaitOrder) -> Frames:
        unit = world.get(Turn).unit
        return (EndTurn(),) if world.fighter(unit).down else (AskOrder(unit),)

    @handles(EndTurn)
    def end_turn(self, world: World, frame: EndTurn) -> Frames:
        turn, current = world.get(Turn), world.get(Round)
        place = current.order.index(turn.unit)
        if turn.held_by:
            change_turn(world, held_by=())
        if frame.delay_after is None:
            return (BeginTurn(place + 1),)
        order = [unit for unit in current.order if unit != turn.unit]
        order.insert(order.index(frame.delay_after) + 1, turn.unit)
        world.write(Round(current.number, tuple(order), (*current.delayed, turn.unit)))
        if not turn.move:
            # A delay is the turn's first order, so only a head wound can have taken the move.
            change_stance(world, turn.unit, dazed=True)
        return (BeginTurn(place),)
