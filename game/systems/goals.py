"""Judging the goals after every order and round, and ending the battle."""

from game.model.frames import Frames, Judge
from game.model.state import Contention
from game.rules.goals import advance, verdict
from game.systems.effects import end_battle
from game.systems.system import System, handles
from game.systems.world import World


class GoalSystem(System):
    @handles(Judge)
    def judge(self, world: World, frame: Judge) -> Frames:
        state = world.state
        goals = before = state.contention.goals
        if before:
            goals = tuple([advance(state, progress, frame.acted, frame.round_over) for progress in before])
            if goals != before:
                world.write(Contention(goals))
        if ended := verdict(state, goals, frame.round_over):
            end_battle(world, ended)
        return ()
