"""Time forecasts of a run through a crowd, and the longest that one goes without a pause.

    uv run python -m tools.bench.forecast

Each figure is CPU time: the least of three runs, each with the forecast's own caches and the dice's emptied.
"""

import gc
import sys
import time
from collections.abc import Callable, Iterator
from itertools import cycle, pairwise
from typing import NamedTuple

from game.ai.levels import likely_answer
from game.engine.forecast import forecasting
from game.model.grid import square_name
from game.model.orders import END, Act, Order, Strike, Walk
from game.model.questions import AskOrder
from game.model.state import State
from game.play.session import Session
from game.storage.scenario import parse_scenario

CROWDS = (4, 8, 16, 32)
_MIXED = ("bandit", "axeman", "militia", "cutthroat", "man_at_arms", "duellist", "greatswordsman", "wolf")
_PARTS = ("torso", "head", "off_arm", "main_arm", "legs")
_HUGE = '[weapons.maul]\nbase = "longsword"\ndamage = "20d100"\n'


class Crowd(NamedTuple):
    gear: str = ""
    """What each foe has beyond its type."""
    ward: bool = False
    charge: bool = False
    answers: Callable[[State], str | None] = lambda state: None
    hp: int = 90
    more: str = ""


def _saying(**answers: str) -> Callable[[State], str | None]:
    return lambda state: answers.get(state.question.kind) if state.question else None


def _each_its_own_aim(state: State) -> str | None:
    question = state.question
    aims = question and question.kind == "aim" and question.unit != "runner"
    return _PARTS[int(question.unit[3:]) % len(_PARTS)] if question and aims else None


_SPEAR = 'weapons = ["longspear"]'
CASES = {
    "a run": Crowd(),
    **{f"aims at the {part}": Crowd(answers=_saying(aim=part)) for part in _PARTS[1:]},
    "every aim at once": Crowd(answers=_each_its_own_aim),
    "the master's answers": Crowd(answers=lambda state: likely_answer(state, "master")),
    "combat reflexes": Crowd('feats = ["combat_reflexes"], dex = 18'),
    "reach weapons": Crowd(_SPEAR),
    "warders": Crowd(_SPEAR, ward=True),
    "warders, blows taken": Crowd(_SPEAR, ward=True, answers=_saying(blow="yes"), hp=250),
    "a charge": Crowd(charge=True),
    "a charge at warders": Crowd(_SPEAR, ward=True, charge=True),
}


def lane(foes: int, crowd: Crowd) -> tuple[State, list[Order]]:
    """A runner about to pass between two files of foes, who stand shoulder to shoulder."""
    length, types = foes // 2 + 5, cycle(_MIXED[:-1] if "weapons" in crowd.gear else _MIXED)
    places = [(3 + n // 2, 2 * (n % 2)) for n in range(foes)] + [(length, 1)] * crowd.charge
    units = [
        f'{{id="foe{n}", type="{next(types)}", side="red", at="{square_name(at)}", initiative=9'
        f"{', ' * bool(crowd.gear)}{crowd.gear}}}"
        for n, at in enumerate(places)
    ]
    units.append(
        f'{{id="runner", type="axeman", side="blue", at="a2", hp={crowd.hp}, speed=120, initiative=1}}'
    )
    ground = "\n".join(["." * (length + 1)] * 3)
    text = f'format = 1\nname = "Lane"\nmap = """\n{ground}\n"""\nunits = [{",".join(units)}]\n{crowd.more}'
    session = Session(parse_scenario(text), {"red": "human", "blue": "human"}, seed=1)
    while (state := session.state).turn.unit != "runner":
        assert isinstance(state.question, AskOrder)
        session.answer(Act("ward") if crowd.ward and not state.actor.ward else END)
    path = tuple((x, 1) for x in range(1, length + 1))
    return state, [Strike("charge", f"foe{foes}") if crowd.charge else Walk("move", path)]


def answerer(crowd: Crowd) -> Callable[[State], str]:
    def answer(state: State) -> str:
        assert state.question
        said = crowd.answers(state)
        return said if said in state.question.options else state.question.options[0]

    return answer


def _runs(foes: int, crowd: Crowd, times: int) -> Iterator[tuple[float, float]]:
    for _ in range(times):
        state, orders = lane(foes, crowd)
        for name, module in list(sys.modules.items()):
            if name.startswith(("game.engine", "game.model.checks", "game.ai")):
                for each in vars(module).values():
                    getattr(each, "cache_clear", int)()
        gc.collect()
        clock = [time.process_time()]
        clock += (time.process_time() for _ in forecasting(state, orders, answerer(crowd)))
        yield 1000 * (clock[-1] - clock[0]), 1000 * max(now - then for then, now in pairwise(clock))


def measure(foes: int, crowd: Crowd, times: int = 3) -> tuple[float, float]:
    """Milliseconds in all, and between two pauses."""
    wholes, stretches = zip(*_runs(foes, crowd, times), strict=True)
    return min(wholes), min(stretches)


def main() -> None:
    print(f"{'ms past this many foes':26}", *(f"{foes:6}" for foes in CROWDS), " longest stretch")
    for name, crowd in CASES.items():
        wholes, stretches = zip(*(measure(foes, crowd) for foes in CROWDS), strict=True)
        print(f"{name:26}", *(f"{ms:6.0f}" for ms in wholes), f"{max(stretches):8.1f}")
    for name in ("a charge", "the master's answers"):
        for hp in (90, 5000):
            crowd = CASES[name]._replace(gear='weapons = ["maul"]', hp=hp, more=_HUGE)
            whole, stretch = measure(2, crowd, times=1)
            print(f"20d100, 2 foes, {hp} hp, {name}: {whole:.0f} ms, longest stretch {stretch:.1f} ms")


if __name__ == "__main__":
    main()
