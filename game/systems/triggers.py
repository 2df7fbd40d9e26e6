"""A scenario's triggers. They fire between orders, so that no move finds the ground changed under it."""

from typing import assert_never

from msgspec.structs import replace

from game.model.events import CUES, Arrived, Crowded, DiceFixed, Ended, Event, GoalSet, Said, TerrainChanged
from game.model.frames import Disengage, FireTriggers, Frames
from game.model.grid import TERRAIN
from game.model.memory import changed
from game.model.phrasing import told
from game.model.scenario import (
    Effect,
    FixDice,
    Highlight,
    Paint,
    Reinforce,
    Remember,
    Repaint,
    Restrict,
    SetGoals,
    Speak,
    Trigger,
    Unit,
    Win,
)
from game.model.state import Contention, Round, Story
from game.rules.setup.muster import muster, nearest_room, untouched
from game.rules.story import is_spoken, sets_off
from game.systems.effects import change_story, end_battle, tell
from game.systems.system import System, handles
from game.systems.world import World


class TriggerSystem(System):
    @handles(FireTriggers)
    def fire(self, world: World, frame: FireTriggers) -> Frames:
        story = world.get(Story)
        if not story.unheard:
            return ()
        change_story(world, unheard=())
        scenario, grid = world.state.scenario, world.state.grid
        triggers = scenario.triggers
        # `after` looks only at earlier orders, so one order never runs down a chain of like triggers.
        earlier = {None, *(triggers[number].id for number in story.fired)}
        spent, cues = set(story.fired), {CUES[type(event)] for event in story.unheard}
        for number, trigger in enumerate(triggers):
            waiting = (
                trigger.on in cues and trigger.after in earlier and (trigger.repeat or number not in spent)
            )
            heard = waiting and any(sets_off(world.state, event, trigger) for event in story.unheard)
            if heard and (not trigger.when or trigger.when.holds(world.state.memory)):
                if number not in spent:
                    change_story(world, fired=(*world.get(Story).fired, number))
                for effect in trigger.effects:
                    self._apply(world, effect, trigger, story.unheard)
                    if world.state.ended:
                        return ()
        for unit in scenario.everyone if story.waiting else ():
            if unit.profile.id in story.waiting:
                self._reinforce(world, unit)
        if world.state.grid is grid:
            return ()
        return tuple(Disengage(fighter.id) for fighter in world.state.standing if fighter.engagement.held)

    def _apply(self, world: World, effect: Effect, trigger: Trigger, heard: tuple[Event, ...]) -> None:
        match effect:
            case Repaint(paints):
                for paint in paints:
                    self._paint(world, paint)
            case Reinforce(units):
                for unit in units:
                    self._reinforce(world, unit)
            case Speak(lines):
                for line in lines:
                    text = told(line.text, world.state.memory)
                    if text and is_spoken(world.state, line, trigger, heard):
                        tell(world, Said(text, line.speaker))
            case Remember(changes):
                flags = changed(world.state.flags, changes).items() - world.state.scenario.flags.items()
                change_story(world, flags=tuple(sorted(flags)))
            case SetGoals():
                self._set_goals(world, effect)
            case FixDice(dice):
                for fixed in dice:
                    tell(world, DiceFixed(fixed))
            case Highlight(squares):
                change_story(world, highlight=squares)
            case Restrict(limits):
                latest = {limit.side: limit for limit in world.get(Story).limits + limits}
                change_story(world, limits=tuple(limit for limit in latest.values() if limit.permits))
            case Win(side):
                end_battle(world, Ended(side))
            case _:
                assert_never(effect)

    def _paint(self, world: World, paint: Paint) -> None:
        state, squares = world.state, paint.squares
        if TERRAIN[paint.terrain][1] in ("wall", "gap"):
            # Nobody is walled in or drowned: a square with a fighter on it stays as it was.
            stood_on = {square for fighter in state.standing for square in fighter.squares}
            squares = tuple(square for square in squares if square not in stood_on)
        world.write(state.grid.painted(squares, paint.terrain))
        tell(world, TerrainChanged(squares))

    def _reinforce(self, world: World, unit: Unit) -> None:
        fighter, waiting = muster(unit), world.get(Story).waiting
        if fighter.id in world.state.fighters:
            return
        at = nearest_room(world.state, fighter)
        if at is None:
            if fighter.id not in waiting:
                change_story(world, waiting=(*waiting, fighter.id))
                tell(world, Crowded(fighter.id))
            return
        change_story(world, waiting=tuple(other for other in waiting if other != fighter.id))
        world.spawn(fighter.placed(at))
        current = world.get(Round)
        world.write(replace(current, order=(*current.order, fighter.id)))
        tell(world, Arrived(fighter.id, at))

    def _set_goals(self, world: World, effect: SetGoals) -> None:
        kept = () if effect.replacing else world.get(Contention).goals
        new = [goal for goal in effect.goals if all(goal != progress.goal for progress in kept)]
        world.write(Contention(kept + untouched(new)))
        for goal in new:
            tell(world, GoalSet(goal))
