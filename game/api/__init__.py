"""At Bay for programs: load a scenario, seat bots, look ahead and play. docs/bots.md describes it."""

from collections.abc import Mapping
from os import PathLike, fspath
from typing import TYPE_CHECKING

from game.ai.levels import choose
from game.engine.battle import Refused
from game.engine.chances import Forecast
from game.engine.forecast import forecast
from game.model.questions import Answer
from game.model.scenario import Scenario
from game.model.state import State
from game.play.seats import IllegalAnswer, Seating, as_seats
from game.play.session import Session
from game.play.simulate import computer_seats
from game.rules.legality import legal_answers
from game.storage.files import FileError
from game.storage.scenario import find_scenario, load_scenario

if TYPE_CHECKING:
    from game.api.environment import BattleEnv

__all__ = [
    "Answer",
    "FileError",
    "Forecast",
    "IllegalAnswer",
    "Refused",
    "Scenario",
    "Session",
    "State",
    "choose",
    "copy",
    "env",
    "forecast",
    "legal_answers",
    "load",
    "play",
    "start",
]

_Seats = Mapping[str, Seating] | None


def load(path_or_name: str | PathLike[str]) -> Scenario:
    """A scenario file, or one that the game lists. Raises `FileError`."""
    return load_scenario(find_scenario(fspath(path_or_name)))


def start(scenario: Scenario | str | PathLike[str], seats: _Seats = None, seed: int | None = None) -> Session:
    """A battle at its first question. A side not in `seats` has its own level, or else `veteran`."""
    scenario = scenario if isinstance(scenario, Scenario) else load(scenario)
    return Session(scenario, _with_the_rest(scenario, seats), seed)


def copy(state: State, seats: _Seats = None, seed: int | None = None) -> Session:
    """A battle of its own that goes on from `state`, with new dice."""
    return Session(state, _with_the_rest(state.scenario, seats), seed)


def play(
    scenario: Scenario | State | str | PathLike[str], seats: _Seats = None, seed: int | None = None
) -> State:
    """Play to the end, from the start or from a state, and give the last state."""
    session = copy(scenario, seats, seed) if isinstance(scenario, State) else start(scenario, seats, seed)
    if people := session.people:
        raise ValueError(
            f"`{people[0]}` is seated as `human`, with no window to ask: give it a level or a bot"
        )
    while not session.state.ended:
        session.poll()
    return session.state


def env(
    path_or_name: Scenario | str | PathLike[str], seats: _Seats = None, render_mode: str | None = None
) -> "BattleEnv":
    """A PettingZoo AEC environment, whose agents are the sides not in `seats`."""
    try:
        from game.api.environment import BattleEnv
    except ModuleNotFoundError as missing:
        raise ModuleNotFoundError(
            f"{missing}. The environment needs the `env` extra: pip install '.[env]'"
        ) from None
    scenario = path_or_name if isinstance(path_or_name, Scenario) else load(path_or_name)
    return BattleEnv(scenario, seats or {}, render_mode)


def _with_the_rest(scenario: Scenario, seats: _Seats) -> dict[str, Seating]:
    return {**computer_seats(scenario), **as_seats(scenario, seats or {})}
