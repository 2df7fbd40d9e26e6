"""A scenario's triggers. They fire between orders, so that no move finds the ground changed under it."""

from typing import assert_never

from msgspec.structs import replace

from game.model.events import (
    CUES,
    Arrived,
    Chose,
    Crowded,
    DiceFixed,
    Ended,
    GoalSet,
    Said,
    TerrainChanged,
)
from game.model.frames import (
    AfterChoice,
    AfterTriggers,
    Befall,
    Cued,
    Disengage,
    Enact,
    FireTriggers,
    Frame,
    Frames,
    Judge,
)
from game.model.grid import TERRAIN
from game.model.questions import AskChoice
from game.model.scenario import Line, Paint, Unit
from game.model.state import Contention, Round, Story
from game.model.story.memory import changed
from game.model.story.phrasing import told
from game.model.triggers import (
    Effect,
    Fate,
    FixDice,
    Highlight,
    PutChoice,
    Reinforce,
    Remember,
    Repaint,
    Restrict,
    SetGoals,
    Speak,
    Win,
)
from game.rules.setup.muster import muster, nearest_room, untouched
from game.rules.story import answers_to, last_words, may_speak, sets_off, those, waiting_for
from game.systems.effects import change_story, change_turn, end_battle, tell
from game.systems.system import System, answer, handles
from game.systems.world import World


class TriggerSystem(System):
    @handles(FireTriggers)
    def fire(self, world: World, frame: FireTriggers) -> Frames:
        heard = world.get(Story).unheard
        if not heard:
            return ()
        change_story(world, unheard=())
        state, cued = world.state, list[Cued]()
        # `after` looks only at what has fired so far, so one order never runs down a chain of like triggers.
        for number, trigger in waiting_for(state, {CUES[type(event)] for event in heard}):
            events = (event for event in heard if sets_off(state, event, trigger))
            units = list(dict.fromkeys(getattr(event, "unit", None) for event in events))
            if number not in frame.done:
                # One that only speaks, or paints, does so once however many set it off.
                each = units if trigger.repeat and trigger.then else units[:1]
                cued += [Cued(number, unit, last_words(trigger, heard)) for unit in each]
        if not cued and not state.story.waiting:
            return ()
        return *map(Enact, cued), AfterTriggers((*frame.done, *dict.fromkeys(it.number for it in cued)))

    @handles(Enact)
    def enact(self, world: World, frame: Enact) -> Frames:
        state, cued = world.state, frame.cued
        trigger = state.scenario.triggers[cued.number]
        if not frame.step:
            if trigger.when and not trigger.when.holds(state.memory):
                return ()
            if cued.number not in state.story.fired:
                change_story(world, fired=(*state.story.fired, cued.number))
        for step, effect in enumerate(trigger.effects[frame.step :], frame.step + 1):
            if following := self._apply(world, effect, cued):
                return *following, Enact(cued, step)
            if world.state.ended:
                break
        return ()

    @handles(AfterChoice)
    def choose(self, world: World, frame: AfterChoice) -> Frames:
        question, given = frame.question, answer(world)
        tell(world, Chose(question.unit, question.labels[question.options.index(given)]))
        return (
            Enact(replace(frame.cued, number=answers_to(world.state.scenario, frame.cued.number)[given])),
        )

    @handles(AfterTriggers)
    def tidy(self, world: World, frame: AfterTriggers) -> Frames:
        scenario, story = world.state.scenario, world.get(Story)
        for unit in scenario.everyone if story.waiting else ():
            if unit.profile.id in story.waiting:
                self._reinforce(world, unit)
        fired = [
            trigger
            for number, trigger in enumerate(scenario.triggers)
            if number in frame.done or trigger.offered_by in frame.done
        ]
        following: list[Frame] = []
        if any(type(effect) is Repaint for trigger in fired for effect in trigger.effects):
            following += [
                Disengage(fighter.id) for fighter in world.state.standing if fighter.engagement.held
            ]
        if story.unheard:
            following.append(FireTriggers(frame.done))
        if any(trigger.fates for trigger in fired) and Judge not in map(type, world.frames[1:2]):
            following.append(Judge())
        return tuple(following)

    def _apply(self, world: World, effect: Effect, cued: Cued) -> Frames:
        """Any frames that it gives come before the trigger's next effect."""
        if isinstance(effect, Fate):
            return tuple(Befall(fighter.id, effect) for fighter in those(world.state, effect.whom, cued.unit))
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
                    if text and may_speak(world.state, line, cued.dying):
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
            case PutChoice():
                return self._ask(world, effect, cued)
            case _:
                assert_never(effect)
        return ()

    def _ask(self, world: World, offer: PutChoice, cued: Cued) -> Frames:
        state, memory = world.state, world.state.memory
        triggers, answers = state.scenario.triggers, answers_to(state.scenario, cued.number)
        offered = {word: number for word, number in answers.items() if triggers[number].when.holds(memory)}
        ours = [fighter for fighter in state.fighters.values() if fighter.profile.side == offer.side]
        if not (offered and ours):
            return tuple(Enact(replace(cued, number=number)) for number in offered.values())[:1]
        unit = min(ours, key=lambda fighter: (fighter.down, fighter.id != cued.unit)).id
        if not state.turn.unit:
            change_turn(world, unit=unit)  # before the first turn, it is the turn of whoever is asked
        line = offer.line if may_speak(state, offer.line, cued.dying) else Line("")
        labels = tuple(told(triggers[number].label, memory) for number in offered.values())
        question = AskChoice(
            unit, cued.unit or unit, told(line.text, memory), tuple(offered), labels, line.speaker
        )
        if question.text:
            tell(world, Said(question.text, line.speaker))
        return question, AfterChoice(cued, question)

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
