"""The first side's chance of winning at each step of the battles, and how it changed apart from the dice."""

import numpy as np

from tools.simulate.tuning.sheets import Matrix, Sheet

_PASSES, _LEARNING_MEMORY, _RIDGE = 8, 0.95, 30.0
_FORESEEN = ("harm", "falls", "prize_harm", "prize_falls")


def _leads(position: Sheet, few: Matrix) -> Matrix:
    """How far the chooser is ahead in each respect. More detail than this adds more noise than it removes."""
    names, column = position.names, position.column
    both = [name[4:] for name in names if name.startswith("our_") and f"their_{name[4:]}" in names]
    leads = [(column(f"our_{it}") - column(f"their_{it}")) * (1 if "log" in it else few) for it in both]
    leads += [
        (column(f"foes_{it}") - column(f"friends_{it}") - column(f"own_{it}")) * few
        for it in _FORESEEN
        if {f"foes_{it}", f"friends_{it}", f"own_{it}"} <= set(names)
    ]
    rows = np.stack([*leads, few], 1)
    scaled: Matrix = rows / np.sqrt((rows**2).mean(0) + 1e-9)
    return scaled


def _chances(rows: Matrix, targets: Matrix, weights: Matrix) -> Matrix:
    """A logistic regression, which goes on from `weights` and changes them."""
    for _ in range(3):
        chances = 1 / (1 + np.exp(-rows @ weights))
        curve = (rows.T * (chances * (1 - chances))) @ rows + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curve, rows.T @ (targets - chances) - _RIDGE * weights)
    found: Matrix = 1 / (1 + np.exp(-rows @ weights))
    return found


def least_squares(rows: Matrix, targets: Matrix) -> Matrix:
    square = (rows.T @ rows).astype(float)
    found: Matrix = np.linalg.solve(square + 0.1 * np.eye(len(square)), rows.T @ targets).astype(np.float32)
    return found


class Prospects:
    def __init__(self, sheets: dict[str, Sheet]) -> None:
        steps, position, luck = sheets["steps"], sheets["position"], sheets["luck"].rows
        self.numbers = steps.column("number")
        self._last = np.roll(self.numbers == 0, -1)
        result, first = steps.column("result"), steps.column("first") > 0
        # The fewer who are left, the more one blow decides.
        few = np.sqrt(60 / (10 + position.column("our_worth") + position.column("their_worth")))
        rows, targets = _leads(position, few), result
        weights = np.zeros(rows.shape[1], np.float32)
        for _ in range(_PASSES):
            chances = _chances(rows, np.where(first, targets, 1 - targets), weights)
            chances = np.where(first, chances, 1 - chances)
            change = np.where(self._last, result, np.roll(chances, -1)) - chances
            doubt = 4 * chances * (1 - chances)
            self.stakes: Matrix = doubt * few
            """How far a given gain moves the chance."""
            dice = np.hstack([luck * scale[:, None] for scale in (self.stakes, doubt, np.sqrt(doubt) * few)])
            self.gains: Matrix = change - dice @ least_squares(dice, change)
            """Each step's change in the chance, less what its dice account for."""
            targets = chances + self.ahead(self.gains, _LEARNING_MEMORY)
        seen = position.rows[:, (position.rows != 0).mean(0) > 0.02]
        self.omens: Matrix = (
            seen / np.sqrt((seen**2).mean(0)) * np.where(first, self.stakes, -self.stakes)[:, None]
        )
        """What was known before each choice."""
        print(f"The chance of winning misses the result by {np.std(result - chances):.3f}.")
        print(f"A step moves it by {change.std():.4f}, or {self.gains.std():.4f} without the dice.")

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
