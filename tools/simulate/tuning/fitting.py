"""What each sign is worth, by regressing what followed each experiment on how it differed from the usual.

Chance alone chose the experiments, so the regression finds causes, and not what merely goes with winning.
"""

import numpy as np

from game.ai.judgement.decision import Judgement, Table
from tools.simulate.tuning.prospects import Prospects
from tools.simulate.tuning.sheets import KINDS, Matrix, Sheets

_MEMORY = 0.85
"""A choice is credited with each later step's gain, at this much of the one before."""
_USUAL, _BY_CIRCUMSTANCE, _ALIKE = 0.15, 0.1, 1.2
"""Before any evidence: how much worth one sign is likely to add, over its usual spread."""
_LEAST_UNIT = 0.2
"""With few battles a point of score may seem to be worth nothing, and noise would then count for all."""
_CHUNK = 8192


def _likely(names: list[str], rows: Matrix) -> np.ndarray:
    """How the signs' weights are expected to vary together, before any evidence."""
    squares = (rows**2).sum(0)
    # By its size when it does occur, since a rare sign may then matter as much as a common one.
    sizes = squares / (np.abs(rows).sum(0) + 1e-9) + 0.02
    likely = np.diag(sizes**-2.0)
    for name, size in zip(names, sizes, strict=True):
        if name.startswith("foes_"):
            # What is bad for a foe to suffer is likely to be bad for a friend.
            alike = {name: 1, name.replace("foes", "friends"): -1, name.replace("foes", "own"): -1}
            together = np.array([alike.get(other, 0) for other in names]) * _ALIKE / size
            likely += np.outer(together, together)
    return likely


class Experiments:
    """Those of one kind of choice. There is a weight for each sign in each circumstance."""

    def __init__(self, sheets: Sheets, kind: str, prospects: Prospects, prior: Table) -> None:
        steps = sheets.steps[kind]
        signs, circumstances = sheets.tables[f"{kind} change"], sheets.tables[f"{kind} circumstances"]
        self._names, self._circumstances, self._prior = signs.names, circumstances.names, prior
        degrees, changes = circumstances.rows.astype(np.float32), signs.rows.astype(np.float32)
        self._likely = _likely(self._names, changes)
        # The step's chance already had in it what the foresight made of the plan.
        credit = prospects.ahead(_MEMORY)[steps] / np.maximum(prospects.point[steps], 1e-9)
        credit += signs.column("foresight")
        doubt = (prospects.chances * (1 - prospects.chances) * np.sqrt(prospects.weights))[steps]
        doubt /= doubt.mean()
        self.credit, self._changes = credit * doubt, changes * doubt[:, None]
        """In points of lead. Each counts by how far its battle was still in doubt."""
        self._start = np.array(
            [[prior.get(c, {}).get(s, 0.0) for s in signs.names] for c in circumstances.names]
        )
        self.scores = ((degrees @ self._start) * self._changes).sum(1) + signs.column("worth") * doubt
        """What the weights so far made of each."""
        self._always = np.array(circumstances.names) == "always"
        self._centres = degrees.mean(0) * ~self._always
        self._degrees = degrees - self._centres

    def _squared(self) -> np.ndarray:
        square = np.zeros((self._start.size, self._start.size))
        for top in range(0, len(self._changes), _CHUNK):
            rows = self._degrees[top : top + _CHUNK, :, None] * self._changes[top : top + _CHUNK, None, :]
            rows = rows.reshape(len(rows), -1)
            square += rows.T @ rows
        return square

    def table(self, unit: float) -> Table:
        """`unit` is what a point of score is really worth."""
        misses = self.credit / unit - self.scores
        moments = (self._degrees.T @ (self._changes * misses[:, None])).ravel()
        widths = np.where(self._always, _USUAL, _BY_CIRCUMSTANCE)
        doubts = np.kron(np.diag(widths**-2.0), np.linalg.inv(self._likely))
        change = np.linalg.solve(self._squared() + misses.var() * doubts, moments).reshape(self._start.shape)
        change[self._always] -= self._centres @ change
        table = dict(self._prior)
        for circumstance, row in zip(self._circumstances, self._start + change, strict=True):
            signs = table.get(circumstance, {}) | dict(zip(self._names, row.tolist(), strict=True))
            table[circumstance] = {s: round(signs[s], 3) for s in sorted(signs) if abs(signs[s]) >= 0.002}
        return table


def fit(sheets: Sheets, prior: Judgement | None = None) -> Judgement:
    """Weights that differ from `prior`, or else the veteran's, only as far as the battles bear out.

    It goes by the foresight that the battles were played with, which had not yet learned from them.
    """
    prospects, judgement = Prospects(sheets, sheets.tables["steps"].column("foreseen")), dict(prior or {})
    for kind in KINDS:
        experiments = Experiments(sheets, kind, prospects, judgement.get(kind, {}))
        scores, credit = experiments.scores, experiments.credit
        unit = float(scores @ credit / (scores @ scores))
        print(f"For `{kind}`, a point of score gains {unit:.2f} of lead; the noise is {credit.std():.1f}.")
        judgement[kind] = experiments.table(max(_LEAST_UNIT, unit))
    return judgement
