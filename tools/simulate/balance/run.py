"""What every trial is given: workers, a seed, and how much of its usual size to play."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from game.play.simulate import battle_seed
from game.workers import Workers
from tools.simulate.balance.fields import Table
from tools.simulate.balance.figures import Bout, Score, fight, pooled
from tools.simulate.journal import results

Maker = Callable[[Random], Table]


class Run(NamedTuple):
    workers: Workers
    seed: int
    share: float
    log: Path | None = None

    def fight_each(self, bouts: Sequence[Bout]) -> list[Score]:
        return results(self.workers, fight, Score, bouts, self.log)

    def bouts(self, name: str, make: Maker, battles: int) -> Iterator[Bout]:
        """The same name gives the same maps, warbands and dice, so a trial's arms differ in one thing."""
        for number in range(max(1, round(battles * self.share))):
            random = Random(f"{self.seed} {name} {number}")
            yield Bout(make(random), battle_seed(self.seed, random.getrandbits(40)))

    def score(self, name: str, make: Maker, battles: int, rules: Table | None = None, **how: Any) -> Score:
        """`how` is any of a `Bout`'s ways of playing."""
        more = {"rules": rules} if rules else {}
        bouts = [Bout(bout.tables | more, bout.seed, **how) for bout in self.bouts(name, make, battles)]
        return pooled(self.fight_each(bouts))
