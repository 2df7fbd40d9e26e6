"""The master's lead at each step of the battles, in points, and how it changed apart from the dice."""

import numpy as np

from tools.simulate.tuning.sheets import Matrix, Sheet

_PRICES = {"worth": 1.0, "turn": 0.7, "in_hand": 0.5, "prone": -0.7, "dazed": -0.2, "advantage": 0.1}
_PRIZE = 35.0
"""What a lead in each respect is worth, and all the health of a fighter whose fall would lose."""
_FORESEEN = {"harm": 0.5, "falls": 0.5, "prize_harm": 2.5, "prize_falls": 10.0}
"""The same for what the master expects of the next round, about half of which comes true."""
_GOALS = (
    "prize_gap", "prize_beset", "runner", "runners", "storming", "stopper", "at_home",
    "on_ground", "by_ground", "has_ground", "holding", "outlasts", "time", "near", "together",
)  # fmt: skip
"""The respects whose worth only the results can show."""
_ODDS = 0.73
_RIDGE = 4.0
_RESULT = 60.0
"""A win against a loss, in points."""


def least_squares(rows: Matrix, targets: Matrix) -> Matrix:
    square = (rows.T @ rows).astype(float)
    found: Matrix = np.linalg.solve(square + 0.1 * np.eye(len(square)), rows.T @ targets).astype(np.float32)
    return found


def _ahead(position: Sheet, name: str) -> Matrix:
    return position.column(f"our_{name}") - position.column(f"their_{name}")


def priced(position: Sheet) -> Matrix:
    """The lead at each step, apart from ground and races."""
    column = position.column
    lead: Matrix = _PRIZE * (np.sqrt(column("our_prize_hp")) - np.sqrt(column("their_prize_hp")))
    for name, price in _PRICES.items():
        lead += price * _ahead(position, name)
    for name, price in _FORESEEN.items():
        lead += price * (column(f"foes_{name}") - column(f"friends_{name}") - column(f"own_{name}"))
    return lead


def odds_of(position: Sheet) -> Matrix:
    """What a point adds to the logarithm of the odds. The fewer who are left, the more one blow decides."""
    odds: Matrix = _ODDS / np.sqrt(10 + position.column("our_worth") + position.column("their_worth"))
    return odds


def _lead(position: Sheet, results: Matrix) -> tuple[Matrix, Matrix]:
    """At each step, with the chance of winning that it gives."""
    known, odds = priced(position), odds_of(position)
    rows = np.stack([*(_ahead(position, name) for name in _GOALS), np.ones_like(known)], 1)
    rows /= np.sqrt((rows**2).mean(0) + 1e-9)
    weights, scaled = np.zeros(rows.shape[1], np.float32), rows * odds[:, None]
    for _ in range(6):
        lead = known + rows @ weights
        chances = 1 / (1 + np.exp(-odds * lead))
        curve = (scaled.T * (chances * (1 - chances))) @ scaled + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curve, scaled.T @ (results - chances) - _RIDGE * weights)
    return lead, chances


class Prospects:
    def __init__(self, sheets: dict[str, Sheet]) -> None:
        steps, position, luck = sheets["steps"], sheets["position"], sheets["luck"].rows
        self.numbers, results = steps.column("number"), steps.column("result")
        last = np.roll(self.numbers == 0, -1)
        lead, chances = _lead(position, results)
        change = np.where(last, _RESULT * (results - chances), np.roll(lead, -1) - lead)
        self.stakes: Matrix = 4 * chances * (1 - chances)
        """How far the battle is still in doubt."""
        dice = np.hstack(
            [luck * ~last[:, None], luck * (last * (1 - chances))[:, None], luck * (last * chances)[:, None]]
        )
        self.gains: Matrix = change - dice @ least_squares(dice, change)
        """Each step's change in the lead, less what its dice account for."""
        seen = position.rows[:, (position.rows != 0).mean(0) > 0.02]
        self.omens: Matrix = seen / np.sqrt((seen**2).mean(0))
        """What was known before each choice."""
        print(f"The chance of winning misses the result by {np.std(results - chances):.3f}.")
        print(f"A step moves the lead by {change.std():.2f}, or {self.gains.std():.2f} without the dice.")

    def ahead(self, gains: Matrix, memory: float) -> Matrix:
        """Each step's gain, with those of the rest of its battle, each `memory` times the one before."""
        sums = gains.copy()
        for number in range(int(self.numbers.max()), 0, -1):
            (later,) = np.nonzero(self.numbers == number)
            sums[later - 1] += memory * sums[later]
        return sums

    def behind(self, gains: Matrix, steps: int) -> Matrix:
        """The gain so many steps earlier in the same battle."""
        return np.where(self.numbers >= steps, np.roll(gains, steps), 0)
