"""How each side's dice fell, against what they could expect."""

from collections.abc import Iterable
from math import erf, sqrt

from msgspec import Struct

from game.model.checks import FAIL, Amount, Contest, chance
from game.model.events import Event, Rolled
from game.model.state import State
from game.rules.attacks import dealt


class Luck(Struct):
    checks: int = 0
    """Attacks, saves and opposed rolls."""
    won: int = 0
    expected: float = 0.0
    variance: float = 0.0
    damage: int = 0
    """As rolled."""
    expected_damage: float = 0.0

    @property
    def percentile(self) -> float:
        """Roughly the share of battles in which the same checks would have gone worse; 0.5 is par."""
        return (1 + erf((self.won - self.expected) / sqrt(2 * self.variance))) / 2 if self.variance else 0.5

    def count(self, won: bool, odds: float) -> None:
        self.checks += 1
        self.won += won
        self.expected += odds
        self.variance += odds * (1 - odds)


def luck(events: Iterable[Event], state: State) -> dict[str, Luck]:
    """By side."""
    sides = {side.id: Luck() for side in state.scenario.sides}
    for event in events:
        if not isinstance(event, Rolled):
            continue
        check = event.check
        first, *others = (sides[state.fighters[roll.unit].profile.side] for roll in check.rolls)
        if not isinstance(check, Amount):
            first.count(event.outcome != FAIL, chance(check))
            if isinstance(check, Contest):
                others[0].count(event.outcome == FAIL, 1 - chance(check))
        elif check.roll.kind == "damage":
            first.damage += dealt(event.outcome)
            first.expected_damage += sum(dealt(rolled) * share for rolled, share in check.odds())
    return sides
