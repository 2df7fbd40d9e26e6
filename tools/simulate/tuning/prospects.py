"""The master's chance of winning at each step of the battles, and how it changed apart from the dice."""

import numpy as np

from tools.simulate.tuning.sheets import Matrix, Sheets

_SETTLED = 0.03
"""Added to the doubt that is left in a battle, when its steps are weighed by that."""
_RIDGE = 3.0


def logistic(odds: Matrix) -> Matrix:
    found: Matrix = (1 + np.tanh(odds / 2)) / 2
    return found


class Prospects:
    def __init__(self, sheets: Sheets, leads: Matrix) -> None:
        steps = sheets.tables["steps"]
        self._numbers, odds = steps.column("number"), steps.column("odds")
        last = np.roll(self._numbers == 0, -1)
        self.chances = chances = logistic(leads * odds)
        doubt = chances * (1 - chances)
        self.point: Matrix = doubt * odds
        """What a point of lead adds to each."""
        self.weights: Matrix = 1 / (doubt + _SETTLED)
        """The nearer a battle is to its end, the less its chance swings."""
        change = np.where(last, steps.column("result"), np.roll(chances, -1)) - chances
        # The next step's experiment is luck too.
        whim = np.roll(sheets.tables["plan change"].column("foresight"), -1) * ~last
        luck = np.column_stack([sheets.tables["luck"].rows, whim]).astype(np.float32)
        scales: tuple[Matrix, ...] = (
            10 * self.point,
            100 * self.point * odds,
            10 * self.point * (chances - 0.5),
        )
        dice = np.hstack([luck * scale[:, None] for scale in scales])
        weighed = dice.T * self.weights
        square = (weighed @ dice).astype(float) + _RIDGE * np.eye(dice.shape[1])
        self.gains: Matrix = change - dice @ np.linalg.solve(square, weighed @ change).astype(np.float32)
        """Each step's change in the chance, less what luck accounts for."""

    def ahead(self, memory: float) -> Matrix:
        """Each step's gain, with those of the rest of its battle, each `memory` times the one before."""
        sums = self.gains.copy()
        for number in range(int(self._numbers.max()), 0, -1):
            (later,) = np.nonzero(self._numbers == number)
            sums[later - 1] += memory * sums[later]
        return sums
