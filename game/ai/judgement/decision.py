"""A choice between options, each known by its signs, and the fitted weights that settle it."""

from functools import cache
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import msgspec

from game import ASSETS
from game.ai.evaluation.weights import DOCTRINE

T = TypeVar("T")
Signs = dict[str, float]
"""Measures by name. One that is left out is 0."""
Table = dict[str, Signs]
"""For each circumstance, the weight that it adds to each sign."""
Judgement = dict[str, Table]
"""For each kind of choice."""

FITTED = ASSETS / "master.json"
_LEAST_TRUST = 0.25
"""However rare the circumstances, what the veteran makes of an option counts for this much."""


class Decision(NamedTuple, Generic[T]):
    options: list[T]
    signs: list[Signs]
    """Each has `worth`: what the veteran makes of the option."""
    weights: Signs
    circumstances: Signs
    doubt: float = DOCTRINE.doubt

    def scores(self) -> list[float]:
        return [score(signs, self.weights) for signs in self.signs]

    def best(self) -> T:
        scores, worths = self.scores(), [signs["worth"] for signs in self.signs]
        scores[worths.index(max(worths))] += self.doubt
        return self.options[scores.index(max(scores))]


def score(signs: Signs, weights: Signs) -> float:
    return sum([weights.get(name, 0.0) * size for name, size in signs.items()])


def weights_in(table: Table, circumstances: Signs) -> Signs:
    """With an empty table, the veteran's."""
    weights = {"worth": 1.0}
    for circumstance, degree in circumstances.items():
        if degree:
            for name, weight in table.get(circumstance, {}).items():
                weights[name] = weights.get(name, 0.0) + degree * weight
    weights["worth"] = max(_LEAST_TRUST, weights["worth"])
    return weights


@cache
def fitted(path: Path = FITTED) -> Judgement:
    return msgspec.json.decode(path.read_bytes(), type=Judgement)
