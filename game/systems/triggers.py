"""A scenario's triggers. They fire between orders, so that no move finds the ground changed under it."""

from msgspec.structs import replace

from game.model.events import (
    CUES,
    Arrived,
    DiceFixed,
    Ended,
    Event,
    GoalSet,
    Ordered,
    RoundBegan,
    Said,
    Stepped,
    TerrainChanged,
)
from game.model.frames import Disengage, FireTriggers, Frames
from game.model.grid import TERRAIN
from game.model.scenario import Paint, Trigger, Unit
from game.model.state import Contention, Round, State, Story
from game.rules.goals import in_zone
from game.rules.muster import muster, nearest_room, untouched
from game.systems.effects import end_battle, tell
from game.systems.system import System, handles
from game.systems.world import World


def _fits(state: State, trigger: Trigger, event: Event) -> bool:
    if CUES[type(event)] != trigger.on or trigger.round not in (None, state.round.number):
        return False
    if isinstance(event, RoundBegan):
        return True
    fighter = state.fighters[event.unit]  # type: ignore[union-attr]
    if trigger.unit not in (None, fighter.id) or trigger.side not in (None, fighter.profile.side):
        return False
    if isinstance(event, Ordered) and trigger.order not in (None, event.order.kind):
        return False
    if isinstance(event, Stepped):
        was, now = (in_zone(state, fighter.placed(at), trigger.zone) for at in (event.start, event.to))
        return now and not was
    return trigger.zone is None or in_zone(state, fighter, trigger.zone)


class TriggerSystem(System):
    @handles(FireTriggers)
    def fire(self, world: World, frame: FireTriggers) -> Frames:
        story = world.get(Story)
        if not story.unheard:
            return ()
        world.write(replace(story, unheard=()))
        triggers, grid = world.state.scenario.triggers, world.state.grid
        # `after` looks only at earlier orders, so one order never runs down a chain of like triggers.
        earlier = {None, *(triggers[number].id for number in story.fired)}
        spent, cues = set(story.fired), {CUES[type(event)] for event in story.unheard}
        for number, trigger in enumerate(triggers):
            waiting = (
                trigger.on in cues and trigger.after in earlier and (trigger.repeat or number not in spent)
            )
            if waiting and any(_fits(world.state, trigger, event) for event in story.unheard):
                self._apply(world, trigger, number)
                if trigger.win:
                    end_battle(world, Ended(trigger.win))
                    return ()
        if world.state.grid is grid:
            return ()
        return tuple(Disengage(fighter.id) for fighter in world.state.standing if fighter.engagement.held)

    def _apply(self, world: World, trigger: Trigger, number: int) -> None:
        for paint in trigger.terrain:
            self._paint(world, paint)
        for unit in trigger.reinforce:
            self._reinforce(world, unit)
        for line in trigger.say:
            tell(world, Said(line.text, line.speaker))
        if trigger.goals or trigger.replace_goals:
            kept = () if trigger.replace_goals else world.get(Contention).goals
            new = [goal for goal in trigger.goals if all(goal != progress.goal for progress in kept)]
            world.write(Contention(kept + untouched(new)))
            for goal in new:
                tell(world, GoalSet(goal))
        for dice in trigger.dice:
            tell(world, DiceFixed(dice))
        story = world.get(Story)
        limits = {limit.side: limit for limit in story.limits + trigger.limits}
        world.write(
            Story(
                story.fired if number in story.fired else (*story.fired, number),
                highlight=story.highlight if trigger.highlight is None else trigger.highlight,
                limits=tuple(limit for limit in limits.values() if limit.permits),
            )
        )

    def _paint(self, world: World, paint: Paint) -> None:
        state, squares = world.state, paint.squares
        if TERRAIN[paint.terrain][1] in ("wall", "gap"):
            # Nobody is walled in or drowned: a square with a fighter on it stays as it was.
            stood_on = {square for fighter in state.standing for square in fighter.squares}
            squares = tuple(square for square in squares if square not in stood_on)
        world.write(state.grid.painted(squares, paint.terrain))
        tell(world, TerrainChanged(squares))

    def _reinforce(self, world: World, unit: Unit) -> None:
        fighter = muster(unit)
        if fighter.id in world.state.fighters or (at := nearest_room(world.state, fighter)) is None:
            return
        world.spawn(fighter.placed(at))
        current = world.get(Round)
        world.write(replace(current, order=(*current.order, fighter.id)))
        tell(world, Arrived(fighter.id, at))
