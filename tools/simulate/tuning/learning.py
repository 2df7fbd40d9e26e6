"""Training the master's foresight on battles.

A result says little about any one step. So each learns from the chances of the next few, less their luck,
and from what is plain to see: whom each fighter struck next, and what the blows of two rounds were worth.
"""

import numpy as np

from game.ai.judgement.foresight import Network
from tools.simulate.tuning.network import Arrays, Batch, Batches, Reckoning, arrays_of, network_of
from tools.simulate.tuning.prospects import Prospects, logistic
from tools.simulate.tuning.sheets import Matrix, Sheet, Sheets

_MEMORY, _FIRST_MEMORY = 0.88, 0.97
"""How much each later step's gain counts, against the one before. An untaught network has to look further."""
_CHANCES, _BLOWS, _TARGETS = 3.0, 0.5, 0.3
"""What each kind of mistake costs."""
_BATCH, _RATE, _DECAY = 256, 3e-3, 0.05
_SETTLING = 0.004
"""The weights that are kept follow those in training by this much at each batch."""


def leads_of(arrays: Arrays, batches: Batches) -> Matrix:
    parts = np.array_split(np.arange(len(batches)), len(batches) // _BATCH + 1)
    return np.concatenate([Reckoning(arrays, batches.of(part)).leads for part in parts])


def _slopes(arrays: Arrays, batch: Batch, chances: Matrix, weights: Matrix) -> Arrays:
    reckoned, fighters = Reckoning(arrays, batch), len(batch.acts)
    misses = logistic(reckoned.leads * batch.odds) - chances
    return reckoned.slopes(
        _CHANCES * weights * misses * batch.odds / len(misses),
        _BLOWS * (reckoned.blows - batch.blows).clip(-2, 2) / fighters,
        _TARGETS * (reckoned.shares * batch.acts[batch.by, None] - batch.struck[:, None]) / fighters,
    )


def _paces(sheet: Sheet) -> Matrix:
    """A measure that is large, when it occurs at all, has weights that are small and change slowly."""
    rows = sheet.rows[:: len(sheet.rows) // 20_000 + 1].astype(np.float32)
    found: Matrix = 0.5 / (0.3 + (rows**2).sum(0) / (np.abs(rows).sum(0) + 1e-6))[:, None]
    return found


class _Descent:
    """Adam's, with weight decay."""

    def __init__(self, arrays: Arrays, paces: Arrays) -> None:
        self.arrays, self._paces, self._count = arrays, paces, 0
        self.settled = {layer: rows.copy() for layer, rows in arrays.items()}
        self._means, self._squares = ({it: np.zeros_like(rows) for it, rows in arrays.items()} for _ in "ms")

    def step(self, slopes: Arrays, rate: float) -> None:
        self._count += 1
        for layer, slope in slopes.items():
            rows, mean, square = self.arrays[layer], self._means[layer], self._squares[layer]
            mean += (slope - mean) / 10
            square += (slope * slope - square) * max(0.001, 1 / self._count)
            rows -= rate * (self._paces.get(layer, 1) * mean / (np.sqrt(square) + 1e-8) + _DECAY * rows)
            self.settled[layer] += (rows - self.settled[layer]) * max(_SETTLING, 3 / (self._count + 3))


def learn(sheets: Sheets, network: Network | None, passes: int) -> Network:
    """Go on from `network`, if there is one."""
    batches, random = Batches(sheets), np.random.default_rng(0)
    descent = _Descent(arrays_of(network, sheets), {"field": _paces(sheets.tables["field"])})
    count = len(batches) // _BATCH + 1
    for done in range(passes):
        prospects = Prospects(sheets, leads_of(descent.settled, batches))
        print(f"Pass {done + 1}: the chance misses the result, less luck, by {prospects.ahead(1).std():.3f}.")
        chances = prospects.chances + prospects.ahead(_MEMORY if done or network else _FIRST_MEMORY)
        for number, steps in enumerate(np.array_split(random.permutation(len(batches)), count)):
            slopes = _slopes(descent.arrays, batches.of(steps), chances[steps], prospects.weights[steps])
            gone = (done + number / count) / passes
            descent.step(slopes, _RATE * min(0.05 + 20 * gone, 1.02 - gone))
    return network_of(descent.settled, sheets)
