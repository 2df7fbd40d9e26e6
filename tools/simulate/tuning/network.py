"""The master's foresight in arrays: its answers for many scenes at once, and each weight's part in them."""

from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.ai.judgement.foresight import CROWD, KEEN, KEENEST, LEAD, ODDS, Network
from game.ai.judgement.layers import ONE
from tools.simulate.tuning.sheets import BLOWS, Matrix, Sheet, Sheets

Places = NDArray[np.intp]
Arrays = dict[str, Matrix]
"""By layer."""

NAMED = ("pair", "fighter", "field")
_PAIR, _FIGHTER, _FIELD = 24, 40, 32
"""How many sums each has in a new network."""


def arrays_of(network: Network | None, sheets: Sheets) -> Arrays:
    """With a row for each measure in the sheets. One that is new to the network starts at nothing."""
    if network is None:
        return _untaught({layer: len(sheets.tables[layer].names) for layer in NAMED})
    layers = msgspec.structs.asdict(network)
    for layer in NAMED:
        blank = [0] * len(next(iter(layers[layer].values())))
        layers[layer] = [layers[layer].get(name, blank) for name in sheets.tables[layer].names]
    return {layer: np.array(rows, np.float32) / ONE for layer, rows in layers.items()}


def _untaught(measures: dict[str, int]) -> Arrays:
    """At first it adds next to nothing to the plain lead."""
    shapes = {
        "pair": (measures["pair"], _PAIR + 1),
        "liking": (_PAIR, 1),
        "fighter": (measures["fighter"], _FIGHTER),
        **dict.fromkeys(("strikes", "struck", "menaced"), (_PAIR, _FIGHTER)),
        "field": (measures["field"], _FIELD + 2),
        **dict.fromkeys(("ours", "theirs", "actor"), (_FIGHTER, _FIELD + 2)),
        "answers": (_FIELD, 2),
        "blows": (_FIGHTER, len(BLOWS)),
    }
    random = np.random.default_rng(0)
    arrays = {layer: random.normal(0, 0.06, shape).astype(np.float32) for layer, shape in shapes.items()}
    for layer in ("field", "ours", "theirs", "actor", "answers"):
        arrays[layer][:, -2:] /= 50
    return arrays


def network_of(arrays: Arrays, sheets: Sheets) -> Network:
    layers = {layer: np.rint(rows * ONE).astype(int).tolist() for layer, rows in arrays.items()}
    named = {layer: dict(zip(sheets.tables[layer].names, layers[layer], strict=True)) for layer in NAMED}
    return msgspec.convert(layers | named, Network)


class Batch(NamedTuple):
    """Some steps. Their fighters are numbered straight through, and their pairs are in order of striker."""

    field: Matrix
    lead: Matrix
    odds: Matrix
    fighter: Matrix
    scene: Places
    """Each fighter's."""
    ours: Matrix
    lives: Matrix
    blows: Matrix
    acts: Matrix
    pair: Matrix
    by: Places
    at: Places
    struck: Matrix


def _spans(starts: Places, counts: Places) -> Places:
    found: Places = np.repeat(starts - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
    return found


class Batches:
    def __init__(self, sheets: Sheets) -> None:
        self._tables = tables = sheets.tables
        self._lead, self._odds = tables["steps"].column("lead"), tables["steps"].column("odds")
        self._counts = [tables["steps"].column(name).astype(np.intp) for name in ("fighters", "pairs")]
        self._starts = [np.cumsum(counts) - counts for counts in self._counts]

    def __len__(self) -> int:
        return len(self._lead)

    def of(self, steps: Places) -> Batch:
        sizes, links = (counts[steps] for counts in self._counts)
        fighters, pairs = _spans(self._starts[0][steps], sizes), _spans(self._starts[1][steps], links)

        def part(table: str, rows: Places) -> Sheet:
            return Sheet(self._tables[table].names, self._tables[table].rows.take(rows, 0))

        firsts, linked = np.repeat(np.cumsum(sizes) - sizes, links), part("pair sequel", pairs)
        by, at = (linked.column(name).astype(np.intp) + firsts for name in ("by", "at"))
        order = np.argsort(by, kind="stable")
        fighter, sequel = part("fighter", fighters), part("fighter sequel", fighters)
        return Batch(
            part("field", steps).rows.astype(np.float32),
            self._lead[steps],
            self._odds[steps],
            fighter.rows.astype(np.float32),
            np.repeat(np.arange(len(steps)), sizes),
            fighter.column("ours"),
            1 - fighter.column("felled"),
            np.column_stack([sequel.column(name) for name in BLOWS]),
            sequel.column("acts"),
            part("pair", pairs[order]).rows.astype(np.float32),
            by[order],
            at[order],
            linked.column("struck")[order],
        )


class _Groups:
    """Sums of rows, by a number that each has. Every number up to the last is had by some row."""

    def __init__(self, numbers: Places) -> None:
        order, counts = np.argsort(numbers, kind="stable"), np.bincount(numbers)
        starts = np.cumsum(counts) - counts
        # A pass for the first row of every group, then one for the second, and so on.
        self._fullest = np.argsort(-counts, kind="stable")
        self._passes = [order[starts[self._fullest[: (counts > n).sum()]] + n] for n in range(counts.max())]
        self._back = np.argsort(self._fullest)

    def __call__(self, rows: Matrix) -> Matrix:
        sums = rows.take(self._passes[0], 0)
        for more in self._passes[1:]:
            sums[: len(more)] += rows.take(more, 0)
        return sums.take(self._back, 0)


class Reckoning:
    """The sums of `game.ai.judgement.foresight`, for a batch."""

    def __init__(self, arrays: Arrays, batch: Batch) -> None:
        self._arrays, self._batch = arrays, batch
        self._by, by_target = _Groups(batch.by), _Groups(batch.at)
        self._bands = 2 * batch.scene + batch.ours.astype(np.intp)
        self._actors = np.cumsum(np.bincount(batch.scene)) - 1
        sums = batch.pair @ arrays["pair"]
        self._pairs = pairs = np.maximum(sums[:, :-1], 0)
        keenness = np.exp(np.minimum(KEENEST, KEEN * (pairs @ arrays["liking"] + sums[:, -1:])))
        self.shares: Matrix = keenness / (1 + self._by(keenness))[batch.by]
        """For each pair, the chance that the one strikes the other next."""
        self._lives, likely = batch.lives[batch.by, None], self.shares * pairs
        self._inputs = inputs = {
            "fighter": batch.fighter,
            "strikes": self._by(likely),
            "struck": by_target(likely * self._lives),
            "menaced": by_target(pairs * (self._lives / CROWD)),
        }
        self._fighters = fighters = np.maximum(sum(rows @ arrays[it] for it, rows in inputs.items()), 0)
        self.blows: Matrix = fighters @ arrays["blows"]
        bands = _Groups(self._bands)(fighters) / CROWD
        self._whole = {"field": batch.field, "theirs": bands[::2], "ours": bands[1::2]}
        self._whole["actor"] = fighters[self._actors]
        field = np.sum([rows @ arrays[layer] for layer, rows in self._whole.items()], 0)
        self._field: Matrix = np.maximum(field[:, :-2], 0)
        self._units = np.column_stack([np.full_like(batch.odds, LEAD), ODDS / batch.odds])
        answers = self._field @ arrays["answers"] + field[:, -2:]
        self.leads: Matrix = batch.lead + (answers * self._units).sum(1)

    def slopes(self, of_leads: Matrix, of_blows: Matrix, of_keenness: Matrix) -> Arrays:
        """A loss's slope in each weight, from those in the leads, the blows and the likings' logarithms."""
        arrays, batch, pairs = self._arrays, self._batch, self._pairs
        answers = of_leads[:, None] * self._units
        field = np.hstack([answers @ arrays["answers"].T * (self._field > 0), answers])
        found = {layer: rows.T @ field for layer, rows in self._whole.items()}
        found |= {"answers": self._field.T @ answers, "blows": self._fighters.T @ of_blows}
        bands = np.stack([field @ arrays[band].T for band in ("theirs", "ours")], 1) / CROWD
        fighters = bands.reshape(2 * len(field), -1).take(self._bands, 0) + of_blows @ arrays["blows"].T
        fighters[self._actors] += field @ arrays["actor"].T
        fighters *= self._fighters > 0
        found |= {layer: rows.T @ fighters for layer, rows in self._inputs.items()}
        strikes, struck, menaced = (
            (fighters @ arrays[layer].T).take(whose, 0)
            for layer, whose in (("strikes", batch.by), ("struck", batch.at), ("menaced", batch.at))
        )
        likely = strikes + struck * self._lives
        shares = self.shares * np.einsum("ij,ij->i", likely, pairs)[:, None]
        liking = KEEN * (shares - self.shares * self._by(shares)[batch.by] + of_keenness)
        sums = likely * self.shares + menaced * (self._lives / CROWD) + liking * arrays["liking"].T
        sums *= pairs > 0
        return found | {"liking": pairs.T @ liking, "pair": batch.pair.T @ np.hstack([sums, liking])}
