"""Dice that a system asks for. Play samples a check; forecasts and the computer enumerate it.

Each check has one function, `outcome`, from faces to result, and `odds` only ever counts that.
"""

from collections import Counter
from functools import lru_cache
from typing import Literal

from msgspec import Struct

RollKind = Literal[
    "initiative",
    "attack",
    "confirm",
    "damage",
    "will",
    "ward",
    "engagement",
    "touch",
    "grapple",
    "disarm",
    "sunder",
]
Modifier = tuple[str, int]
"""A cause (a key that `game.words` puts into English) and what it adds."""
Modifiers = tuple[Modifier, ...]
Faces = tuple[tuple[int, ...], ...]
"""The faces shown, for each roll of a check."""
Odds = tuple[tuple[int, float], ...]
"""Every possible outcome, with its chance."""

FAIL, PASS, THREAT = 0, 1, 2


def total(modifiers: Modifiers) -> int:
    result = 0
    for _, value in modifiers:
        result += value
    return result


class Roll(Struct, frozen=True):
    unit: str
    kind: str
    """A `RollKind`, or the kind of the order that it settles."""
    modifiers: Modifiers
    count: int = 1
    sides: int = 20

    @property
    def bonus(self) -> int:
        return total(self.modifiers)


class Trial(Struct, frozen=True, tag="Trial"):
    """A d20 against an AC or a DC: FAIL, PASS, or THREAT for a pass that may be critical."""

    roll: Roll
    other: str
    against: Modifiers
    threat_from: int = 21

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return (self.roll,)

    @property
    def needs(self) -> int:
        return total(self.against) - total(self.roll.modifiers)

    def outcome(self, faces: Faces) -> int:
        return _trial(faces[0][0], self.needs, self.threat_from)

    def odds(self) -> Odds:
        # A 1 always fails and a 20 always passes, so needs beyond those are all alike.
        return trial_odds(max(2, min(20, self.needs)), self.threat_from)


class Contest(Struct, frozen=True, tag="Contest"):
    """Opposed d20s: PASS if the first fighter wins."""

    first: Roll
    second: Roll
    first_wins_ties: bool = False

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return (self.first, self.second)

    def outcome(self, faces: Faces) -> int:
        return _contest(faces[0][0], faces[1][0], self.first.bonus - self.second.bonus, self.first_wins_ties)

    def odds(self) -> Odds:
        return _contest_odds(self.first.bonus - self.second.bonus, self.first_wins_ties)


class Amount(Struct, frozen=True, tag="Amount"):
    """Dice whose plain sum is the outcome."""

    roll: Roll

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return (self.roll,)

    def outcome(self, faces: Faces) -> int:
        return sum(faces[0]) + self.roll.bonus

    def odds(self) -> Odds:
        return amount_odds(self.roll.count, self.roll.sides, self.roll.bonus)


Check = Trial | Contest | Amount


def chance(check: Trial | Contest) -> float:
    """The chance that a trial passes, or that the first fighter wins a contest."""
    outcome, share = check.odds()[0]
    return 1 - share if outcome == FAIL else 1.0


def _trial(face: int, needs: int, threat_from: int) -> int:
    if face == 1 or (face < needs and face != 20):
        return FAIL
    return THREAT if face >= threat_from else PASS


def _contest(first: int, second: int, lead: int, first_wins_ties: bool) -> int:
    margin = first + lead - second
    return PASS if margin > 0 or (margin == 0 and first_wins_ties) else FAIL


def _shares(ways: Counter[int]) -> Odds:
    every = ways.total()
    return tuple((outcome, count / every) for outcome, count in sorted(ways.items()))


@lru_cache(maxsize=1024)
def trial_odds(needs: int, threat_from: int = 21) -> Odds:
    """The odds of a trial that passes on a face of `needs`."""
    return _shares(Counter(_trial(face, needs, threat_from) for face in range(1, 21)))


@lru_cache(maxsize=512)
def _contest_odds(lead: int, first_wins_ties: bool) -> Odds:
    ways = Counter[int]()
    for gap in range(-19, 20):  # only the gap between the two faces matters
        ways[_contest(gap, 0, lead, first_wins_ties)] += 20 - abs(gap)
    return _shares(ways)


@lru_cache(maxsize=256)
def _sums(count: int, sides: int) -> Odds:
    # The ways to each sum are the coefficients of ((1 - x^sides) / (1 - x))^count. Its derivative gives
    # each from three earlier ones, so even a critical 20d100 takes one short pass.
    ways, top = [0] * sides + [1], count * (sides - 1)
    for k in range(top):
        near, far = (k + 1 - sides - count * sides) * ways[k + 1], (top + sides - k) * ways[k]
        ways.append(((k + count) * ways[-1] + near + far) // (k + 1))
    every = sides**count
    return tuple((faces, number / every) for faces, number in enumerate(ways[sides:], count))


@lru_cache(maxsize=2048)
def amount_odds(count: int, sides: int, bonus: int) -> Odds:
    return tuple((faces + bonus, share) for faces, share in _sums(count, sides))
