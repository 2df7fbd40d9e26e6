"""Many marches played by the computer. A seed gives the same march with any number of workers."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from functools import lru_cache

from game.model.components import Level
from game.model.march.atlas import Atlas
from game.model.march.run import MarchRun
from game.play.march.captain import played
from game.play.march.run import March
from game.storage.march.atlas import atlas_with
from game.workers import Workers

_AHEAD = 4
"""Marches handed out for each worker, so that one long march leaves none idle."""
_atlas = lru_cache(maxsize=1)(atlas_with)


def _work(packs: tuple[str, ...], start: str, seed: int, rank: int, level: Level) -> MarchRun:
    return played(March.begin(_atlas(packs), start, seed, rank), level).run


def marches(
    crew: Workers, atlas: Atlas, start: str | None, seeds: Iterable[int], rank: int, level: Level
) -> Iterator[Future[MarchRun]]:
    """In the order of their seeds. With no `start`, the seed picks the company."""
    starts, playing = list(atlas.starts), deque[Future[MarchRun]]()
    for seed in seeds:
        playing.append(
            crew.submit(_work, atlas.packs, start or starts[seed % len(starts)], seed, rank, level)
        )
        if len(playing) > _AHEAD * crew.count:
            yield playing.popleft()
    yield from playing
