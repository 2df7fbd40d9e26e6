"""What each sign is worth, by regressing what followed each experiment on how it differed from the usual.

Chance alone chose the experiments, so the regression finds causes, and not what merely goes with winning.
"""

import numpy as np

from game.ai.judgement.decision import Judgement, Table
from tools.simulate.tuning.prospects import Prospects, least_squares
from tools.simulate.tuning.sheets import KINDS, Matrix, Sheet

MEMORY = 0.75
"""A choice is credited with each later step's gain, at this much of the one before."""
_HINDSIGHT = 12
_USUAL, _BY_CIRCUMSTANCE, _ALIKE = 0.15, 0.1, 1.2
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

    def __init__(self, sheets: dict[str, Sheet], kind: str, prospects: Prospects, prior: Table) -> None:
        steps = sheets[kind].column("step").astype(int)
        self._signs, self._circumstances = sheets[f"{kind} change"], sheets[f"{kind} circumstances"]
        self._prior, self.credit = prior, credit_of(prospects)[steps]
        names, degrees = self._signs.names, self._circumstances.rows
        self._start = np.array(
            [[prior.get(c, {}).get(s, 0.0) for s in names] for c in self._circumstances.names]
        )
        self.scores = ((degrees @ self._start) * self._signs.rows).sum(1) + self._signs.column("worth")
        """What the weights so far made of each."""
        self._always = np.array(self._circumstances.names) == "always"
        self._centres = degrees.mean(0) * ~self._always
        self._degrees = degrees - self._centres

    def _squared(self) -> np.ndarray:
        signs = self._signs.rows
        square = np.zeros((self._start.size, self._start.size))
        for top in range(0, len(signs), _CHUNK):
            rows = self._degrees[top : top + _CHUNK, :, None] * signs[top : top + _CHUNK, None, :]
            rows = rows.reshape(len(rows), -1)
            square += rows.T @ rows
        return square

    def table(self, unit: float) -> Table:
        """`unit` is what a point of score is really worth."""
        misses = self.credit / unit - self.scores
        moments = (self._degrees.T @ (self._signs.rows * misses[:, None])).ravel()
        widths = np.where(self._always, _USUAL, _BY_CIRCUMSTANCE)
        doubts = np.kron(np.diag(widths**-2.0), np.linalg.inv(_likely(self._signs)))
        change = np.linalg.solve(self._squared() + misses.var() * doubts, moments).reshape(self._start.shape)
        change[self._always] -= self._centres @ change
        table = dict(self._prior)
        for circumstance, row in zip(self._circumstances.names, self._start + change, strict=True):
            signs = table.get(circumstance, {}) | dict(zip(self._signs.names, row.tolist(), strict=True))
            table[circumstance] = {s: round(signs[s], 3) for s in sorted(signs) if abs(signs[s]) >= 0.002}
        return table


def credit_of(prospects: Prospects) -> Matrix:
    """What followed each step, less what was to be foreseen."""
    credit = prospects.ahead(prospects.gains, MEMORY)
    # An error in one step's lead comes back as a gain in the next few.
    before = np.stack([prospects.behind(prospects.gains, steps) for steps in range(1, _HINDSIGHT)], 1)
    before = np.hstack([before, prospects.omens])
    return credit - before @ least_squares(before, credit)


def fit(sheets: dict[str, Sheet], prior: Judgement | None = None) -> Judgement:
    """Weights that differ from `prior`, or else the veteran's, only as far as the battles bear out."""
    prospects = Prospects(sheets)
    kinds = {kind: Experiments(sheets, kind, prospects, (prior or {}).get(kind, {})) for kind in KINDS}
    scores, credit = kinds["plan"].scores, kinds["plan"].credit
    unit = float(scores @ credit / (scores @ scores))
    print(f"A point of score gains {unit:.2f} of lead; the noise is {credit.std():.1f}.")
    return {kind: experiments.table(unit) for kind, experiments in kinds.items()}
