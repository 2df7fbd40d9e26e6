"""The master's foresight: a small network that says what lead a scene is likely to come to.

It judges whom each fighter will strike next, from that each fighter, and from those the field.
`tools.simulate.tuning` trains it, with the same sums in arrays.
"""

from functools import cache, lru_cache
from math import copysign, exp
from pathlib import Path
from typing import NamedTuple

import msgspec

from game import ASSETS
from game.ai.evaluation.weights import VICTORY
from game.ai.judgement.decision import Signs
from game.ai.judgement.layers import BITS, ONE, PackedLayer, Row, Sums, rectified
from game.ai.judgement.scene import Scene

LEARNED = ASSETS / "foresight.json"
LEAD, ODDS = 10.0, 0.5
"""The units of its two answers: points of lead, and what the goals add to the logarithm of the odds."""
KEEN, KEENEST = 3.0, 15.0
"""The unit of a liking for a target, as a logarithm against striking nobody, and the most that it can be."""
CROWD = 4
"""A sum over several fighters is divided by this."""


class Network(msgspec.Struct, frozen=True):
    """Each layer has a row for each input."""

    pair: dict[str, Row]
    """The last sum is not rectified, but goes into the liking."""
    liking: list[Row]
    fighter: dict[str, Row]
    strikes: list[Row]
    struck: list[Row]
    menaced: list[Row]
    """What a pair adds to its striker and to its target if the blow is struck, and to its target anyway."""
    field: dict[str, Row]
    """The last two sums are not rectified, but go into the answers."""
    ours: list[Row]
    theirs: list[Row]
    actor: list[Row]
    answers: list[Row]
    blows: list[Row]
    """What each fighter will suffer and deal. Only the training asks that."""


def capped(plan: Signs) -> Signs:
    return {
        name: size if -VICTORY < size < VICTORY else copysign(VICTORY, size) for name, size in plan.items()
    }


_Measures = tuple[tuple[str, float], ...]


class _Pair(NamedTuple):
    liking: float
    strikes: Sums
    struck: Sums
    menaced: Sums


class Foreseer:
    def __init__(self, network: Network) -> None:
        self._pair, self._fighter, self._field = (
            PackedLayer(list(rows.values()), rows) for rows in (network.pair, network.fighter, network.field)
        )
        self._liking, self._answers = PackedLayer(network.liking), PackedLayer(network.answers)
        self._sways = PackedLayer(network.strikes), PackedLayer(network.struck), PackedLayer(network.menaced)
        self._ours, self._theirs, self._actor = map(
            PackedLayer, (network.ours, network.theirs, network.actor)
        )
        # Most are the same whatever the plan, and again at the turn's next order.
        self._pairs = lru_cache(1 << 9)(self._weigh_pair)
        self._fighters = lru_cache(1 << 8)(self._fighter.weigh_named)

    def leads(self, scenes: list[Scene], plans: list[Signs]) -> list[float]:
        """For each of one choice's scenes, with the signs of the plan that makes it."""
        distinct = {id(signs): signs for scene in scenes for _, _, signs in scene.pairs}
        pairs = {key: self._pairs(tuple(signs.items())) for key, signs in distinct.items()}
        field = self._field.weigh_named(scenes[0].field.items())
        return [
            self._lead(
                scene, self._judge(scene, pairs), field + self._field.weigh_named(capped(plan).items())
            )
            for scene, plan in zip(scenes, plans, strict=True)
        ]

    def _weigh_pair(self, measures: _Measures) -> _Pair:
        *sums, direct = self._pair.read(self._pair.weigh_named(measures))
        found, (strikes, struck, menaced) = rectified(sums), self._sways
        (liking,) = self._liking.read(self._liking.weigh(found))
        keenness = exp(min(KEENEST, KEEN * (liking + direct) / ONE**2))
        return _Pair(keenness, strikes.weigh(found), struck.weigh(found), menaced.weigh(found))

    def _judge(self, scene: Scene, pairs: dict[int, _Pair]) -> list[list[int]]:
        """Each fighter, by itself and by the blows that it is likely to strike and to meet."""
        sums = [
            self._fighters(tuple(signs.items())) + self._fighter.weigh_named(fortune.items()) << BITS
            for signs, fortune in zip(scene.fighters, scene.fortunes, strict=True)
        ]
        lives = [1 - fortune.get("felled", 0.0) for fortune in scene.fortunes]
        likings, menaces = [1.0] * len(sums), [round(ONE / CROWD * life) for life in lives]
        for by, _, signs in scene.pairs:
            likings[by] += pairs[id(signs)].liking
        for by, at, signs in scene.pairs:
            liking, strikes, struck, menaced = pairs[id(signs)]
            share = ONE * liking / likings[by]
            sums[by] += round(share) * strikes
            sums[at] += round(share * lives[by]) * struck + menaces[by] * menaced
        return [rectified(self._fighter.read(each), 2 * BITS) for each in sums]

    def _lead(self, scene: Scene, fighters: list[list[int]], sums: Sums) -> float:
        sums += self._actor.weigh(fighters[-1])
        for layer, ours in ((self._ours, True), (self._theirs, False)):
            band = [it for it, signs in zip(fighters, scene.fighters, strict=True) if signs["ours"] == ours]
            sums += layer.weigh([sum(sizes) // CROWD for sizes in zip(*band, strict=True)])
        *found, lead, odds = self._field.read(sums)
        more_lead, more_odds = self._answers.read(self._answers.weigh(rectified(found)))
        return scene.lead + (LEAD * (lead + more_lead) + ODDS * (odds + more_odds) / scene.odds) / ONE**2


def read_network(path: Path) -> Network:
    return msgspec.json.decode(path.read_bytes(), type=Network)


@cache
def learned(path: Path = LEARNED) -> Foreseer:
    return Foreseer(read_network(path))
