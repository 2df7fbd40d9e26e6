"""A battle as a PettingZoo environment. Its libraries are an extra, so only `game.api.env` imports it."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from game.api.actions import every_action, legal_actions
from game.api.planes import PLANES, planes
from game.model.questions import Answer
from game.model.scenario import Scenario
from game.play.seats import Seating, as_seats
from game.play.session import Session
from game.words.referee.report import state_lines


class BattleEnv(AECEnv):  # type: ignore[misc]
    """Each side that has no seat is an agent, and is asked for its orders and its reactions alike."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "atbay_v1",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    planes = PLANES
    session: Session
    answers: dict[int, Answer]
    """What each action that is legal now stands for."""

    def __init__(self, scenario: Scenario, seats: Mapping[str, Seating], render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"unknown render mode `{render_mode}`: use `ansi` or `human`")
        self.scenario, self.render_mode, self._seeds = scenario, render_mode, Random()
        self._seats = as_seats(scenario, {side.id: "human" for side in scenario.sides} | dict(seats))
        self.possible_agents = [side for side, seat in self._seats.items() if seat.at_screen]
        if not self.possible_agents:
            raise ValueError("every side has a seat: leave one out for an agent")
        self.actions = every_action(scenario)
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        count, shape = len(self.actions), (scenario.grid.height, scenario.grid.width, len(PLANES))
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With no seed, the next of those that follow from the last one given."""
        if seed is None:
            seed = self._seeds.getrandbits(56)
        self._seeds.seed(seed := int(seed))
        self.session = Session(self.scenario, self._seats, seed, keep_history=False)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._play_on()

    def observe(self, agent: str) -> dict[str, Any]:
        mask = np.zeros(len(self.actions), np.int8)
        mask[list(self.answers)] = agent == self.agent_selection
        return {"observation": planes(self.session.state, agent), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.session.state.ended:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self.answers:
            raise ValueError(f"`{self.agent_selection}` gave action {action}, which its mask rules out")
        self.session.answer(self.answers[int(action)])
        self._play_on()

    def _play_on(self) -> None:
        while self.session.awaits_computer:
            self.session.poll()
        state = self.session.state
        self.answers = {self._numbers[action]: answer for action, answer in legal_actions(state).items()}
        if state.question:
            self.agent_selection = state.fighters[state.question.unit].profile.side
        elif state.ended:
            lost = -1 if state.ended.winner else 0
            self.rewards = {agent: 1 if state.has_won(agent) else lost for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        text = "\n".join(state_lines(self.session.state))
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds no window and no worker."""
