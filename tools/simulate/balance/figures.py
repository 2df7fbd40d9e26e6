"""Playing the trials' battles, and the arithmetic on what they give."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import hypot
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.levels import choose
from game.model.events import Answered, Attacked, Ordered, WardHeld
from game.model.questions import Answer, AskOrder
from game.model.state import State
from game.play.seats import Computer
from game.play.session import Session
from game.play.simulate import interval
from game.storage.scenario import parse_scenario, to_toml
from tools.simulate.balance.fields import Table

SEED = 2027


class Bout(NamedTuple):
    """One battle between veterans, on the sides `ours` and `theirs`."""

    tables: Table
    seed: int
    habit: tuple[str, str] | None = None
    """The one aim and opening to which theirs keep, wherever the body has those parts."""
    forgone: str = ""
    """A kind of order that ours never give."""


class Habit(Computer):
    def __init__(self, aim: str, opening: str) -> None:
        super().__init__("veteran")
        self._answers = {"aim": aim, "open": opening}

    def answer(self, state: State) -> str | None:
        assert state.question
        fixed, options = self._answers.get(state.question.kind), state.question.options
        return fixed and (fixed if fixed in options else options[0])


class Abstainer(Computer):
    def __init__(self, kind: str) -> None:
        super().__init__("veteran")
        self._kind = kind

    def answer(self, state: State) -> Answer | None:
        if not isinstance(state.question, AskOrder):
            return None
        rules = replace(state.rules, orders=tuple(kind for kind in state.rules.orders if kind != self._kind))
        return choose(replace(state, scenario=replace(state.scenario, rules=rules)), "veteran", 0)


class Score(NamedTuple):
    """Our side's, with a draw as half a win."""

    wins: float
    battles: int
    deeds: dict[str, int]
    """Its orders by kind, its `aim PART` and `open PART`, and the wards that `held`."""

    @property
    def rate(self) -> float:
        return self.wins / self.battles

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.wins, self.battles)

    def each(self, deed: str) -> float:
        return self.deeds.get(deed, 0) / self.battles

    def __str__(self) -> str:
        return f"{self.rate:.0%} ({self.interval[0] * 100:.0f}–{self.interval[1] * 100:.0f})"


def pooled(scores: Iterable[Score]) -> Score:
    wins, battles, deeds = zip(*scores, strict=True)
    return Score(sum(wins), sum(battles), sum(map(Counter, deeds), Counter()))


class Gain(NamedTuple):
    """What the rule adds to the win rate, with Newcombe's 95% interval."""

    size: float
    low: float
    high: float

    def __str__(self) -> str:
        return "{:+.0f} ({:+.0f} to {:+.0f})".format(*(100 * share for share in self)).replace("-", "−")


def gain(on: Score, off: Score) -> Gain:
    size, (on_low, on_high), (off_low, off_high) = on.rate - off.rate, on.interval, off.interval
    return Gain(
        size,
        size - hypot(on.rate - on_low, off_high - off.rate),
        size + hypot(on_high - on.rate, off.rate - off_low),
    )


def fight(bout: Bout) -> Score:
    scenario = parse_scenario(to_toml(bout.tables))
    theirs = Habit(*bout.habit) if bout.habit else Computer("veteran")
    seats = {"ours": Abstainer(bout.forgone) if bout.forgone else Computer("veteran"), "theirs": theirs}
    session = Session(scenario, seats, bout.seed, keep_history=False)
    ours, deeds = {u.profile.id for u in scenario.units if u.profile.side == "ours"}, Counter[str]()
    while beat := session.poll():
        for event in beat.events:
            match event:
                case Ordered(unit, order) if unit in ours:
                    deeds[order.kind] += 1
                case Answered(unit, "open", opening) if unit in ours:
                    deeds[f"open {opening}"] += 1
                case Attacked(attack) if attack.attacker in ours:
                    deeds[f"aim {attack.aim}"] += 1
                case WardHeld(unit) if unit in ours:
                    deeds["held"] += 1
    ended = session.state.ended
    assert ended
    return Score({"ours": 1, "theirs": 0, None: 0.5}[ended.winner], 1, deeds)


def table(*rows: Sequence[object]) -> str:
    head, *body = ("| " + " | ".join(map(str, row)) + " |" for row in rows)
    return "\n".join([head, "|---" * len(rows[0]) + "|", *body])
