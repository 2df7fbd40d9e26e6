"""What each sign is worth, by regressing what followed each experiment on how it differed from the usual.

Chance alone chose the experiments, so the regression finds causes, and not what merely goes with winning.
"""

import numpy as np

from game.ai.judgement.decision import Judgement, Table
from tools.simulate.tuning.prospects import Prospects, least_squares
from tools.simulate.tuning.sheets import KINDS, Matrix, Sheet

MEMORY = 0.6
"""A choice is credited with each later step's gain, at this much of the one before."""
_HINDSIGHT = 12
_USUAL, _BY_CIRCUMSTANCE, _ALIKE = 0.26, 0.05, 1.2
"""Before any evidence: how much worth one sign is likely to add, over its usual spread."""
_CHUNK = 8192


def _likely(signs: Sheet) -> np.ndarray:
    """How the signs' weights are expected to vary together, before any evidence."""
    squares = (signs.rows**2).sum(0)
    # By its size when it does occur, since a rare sign may then matter as much as a common one.
    sizes = squares / (np.abs(signs.rows).sum(0) + 1e-9) + 0.02
    likely = np.diag(sizes**-2.0)
    for name, size in zip(signs.names, sizes, strict=True):
        if name.startswith("foes_"):
            # What is bad for a foe to suffer is likely to be bad for a friend.
            alike = {name: 1, name.replace("foes", "friends"): -1, name.replace("foes", "own"): -1}
            together = np.array([alike.get(other, 0) for other in signs.names]) * _ALIKE / size
            likely += np.outer(together, together)
    return likely


class Experiments:
    """Those of one kind of choice. There is a weight for each sign in each circumstance."""

    def __init__(self, sheets: dict[str, Sheet], kind: str, prospects: Prospects) -> None:
        self.steps = sheets[kind].column("step").astype(int)
        self._sides = 2 * sheets[kind].column("first") - 1
        self._signs, self._circumstances = sheets[f"{kind} change"], sheets[f"{kind} circumstances"]
        self._stakes = prospects.stakes[self.steps]
        # Where little is at stake there is little noise.
        self._trust = 1 / np.sqrt(self._stakes + 0.2)
        signs, degrees = self._signs.rows, self._circumstances.rows
        self._always = self._circumstances.names.index("always")
        self._worth = self._always * signs.shape[1] + self._signs.names.index("worth")
        self._centres = degrees.mean(0) * (np.arange(degrees.shape[1]) != self._always)
        self._degrees = degrees - self._centres
        self._scaled = signs * (self._sides * self._stakes * self._trust)[:, None]
        widths = np.where(np.arange(degrees.shape[1]) == self._always, _USUAL, _BY_CIRCUMSTANCE)
        self.doubts = np.kron(np.diag(widths**-2.0), np.linalg.inv(_likely(self._signs)))
        self.square = self.squared(np.arange(len(signs)))

    def squared(self, which: np.ndarray) -> np.ndarray:
        square = np.zeros_like(self.doubts)
        for top in range(0, len(which), _CHUNK):
            some = which[top : top + _CHUNK]
            rows = (self._degrees[some, :, None] * self._scaled[some, None, :]).reshape(len(some), -1)
            square += rows.T @ rows
        return square

    def solve(self, credit: Matrix, unit: float) -> None:
        """`unit` is what a point of the veteran's worth does to the chance of winning."""
        targets = credit[self.steps] * self._trust / unit
        moments = (self._degrees.T @ (self._scaled * targets[:, None])).ravel()
        moments = moments - self.square[self._worth]
        found = np.linalg.solve(self.square + targets.var() * self.doubts, moments)
        self.weights = found.reshape(self._degrees.shape[1], -1)

    def unit(self, credit: Matrix) -> float:
        worth = self._scaled[:, self._signs.names.index("worth")]
        return float(worth @ (credit[self.steps] * self._trust) / (worth @ worth))

    def effects(self, steps: int) -> Matrix:
        """What the experiments of each step did for the first side, in points of worth."""
        worth = ((self._degrees @ self.weights) * self._signs.rows).sum(1) + self._signs.column("worth")
        return np.bincount(self.steps, worth * self._sides * self._stakes, steps).astype(np.float32)

    def table(self) -> Table:
        weights = self.weights.copy()
        weights[self._always] -= self._centres @ self.weights
        return {
            circumstance: {
                sign: round(float(weight), 3)
                for sign, weight in zip(self._signs.names, row, strict=True)
                if abs(weight) >= 0.002
            }
            for circumstance, row in zip(self._circumstances.names, weights, strict=True)
        }


def credit_of(prospects: Prospects, effects: Matrix) -> Matrix:
    """What followed each step, less the later experiments' part in it, and what was to be foreseen."""
    gains = prospects.gains - effects
    credit = prospects.ahead(gains, MEMORY)
    # An error in one step's chance comes back as a gain in the next few.
    before = np.stack([prospects.behind(gains, steps) for steps in range(1, _HINDSIGHT)], 1)
    before = np.hstack([before, prospects.omens])
    return credit - before @ least_squares(before, credit) + effects


def fit(sheets: dict[str, Sheet]) -> Judgement:
    prospects = Prospects(sheets)
    kinds = {kind: Experiments(sheets, kind, prospects) for kind in KINDS}
    effects = np.zeros_like(prospects.gains)
    for _ in range(2):
        credit = credit_of(prospects, effects)
        unit = kinds["plan"].unit(credit)
        for experiments in kinds.values():
            experiments.solve(credit, unit)
        effects = unit * np.sum([each.effects(len(credit)) for each in kinds.values()], 0)
    print(f"A point of worth wins {unit:.1%} of a battle; the noise is {credit.std():.1%}.")
    return {kind: experiments.table() for kind, experiments in kinds.items()}
