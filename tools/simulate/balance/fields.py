"""Maps and warbands made from a seed, so that a new seed is ground that nothing was tuned on."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from game.model.gear import SIZES
from game.model.grid import square_name
from game.play.skirmish.land import Land, make_land
from game.play.skirmish.plan import SkirmishError
from game.play.skirmish.ranks import Recruit, draw_up
from game.play.skirmish.scenery import SCENERY
from game.storage.scenario import name_squares, stock
from game.storage.scenario.spec import FORMAT

Table = dict[str, Any]
SIDES = ("ours", "theirs")
TYPES = stock(FORMAT).types
SHOOTERS = [kind for kind, each in TYPES.items() if each.weapons[0].range and not each.weapons[0].thrown]
CLOSE_FIGHTERS = [
    kind
    for kind, each in TYPES.items()
    if each.profile.size in ("small", "medium") and not each.weapons[0].reach and not each.weapons[0].range
]
_TRIES = 40


def cost(band: Sequence[str]) -> int:
    return sum(TYPES[kind].profile.cost for kind in band)


def roll_band(random: Random, points: int, pool: Sequence[str] = tuple(TYPES), most: int = 7) -> list[str]:
    """Of a few types, at most `most` strong and never mostly shooters, as near `points` as chance allows."""
    drawn = []
    for _ in range(_TRIES):
        kinds, band = random.sample(pool, min(4, len(pool))), list[str]()
        while len(band) < most and (open := [kind for kind in kinds if cost([*band, kind]) <= points * 1.02]):
            band.append(random.choice(open))
        drawn.append((2 * sum(kind in SHOOTERS for kind in band) > len(band), abs(points - cost(band)), band))
        if drawn[-1][:2] <= (False, points // 50):
            break
    return min(drawn)[2]


def on_land(random: Random, ours: Sequence[str], theirs: Sequence[str]) -> Table:
    """To the death, on a map of the skirmish's. Either band may have either camp."""
    while True:
        with suppress(SkirmishError):  # a camp may have no room for a big band
            return _on(
                make_land(random.choice(list(SCENERY)), 18, 12, 2, random.getrandbits(40)),
                random,
                ours,
                theirs,
            )


def _on(land: Land, random: Random, ours: Sequence[str], theirs: Sequence[str]) -> Table:
    units = []
    for camp, (side, band) in enumerate(random.sample([*zip(SIDES, (ours, theirs), strict=True)], 2)):
        recruits = [Recruit(SIZES[TYPES[k].profile.size].span, -0.8 if k in SHOOTERS else 1.1) for k in band]
        places = zip(band, draw_up(land, camp, recruits), strict=True)
        units += [{"type": kind, "side": side, "at": square_name(at)} for kind, at in places]
    props = [{"kind": prop.kind, "at": name_squares(prop.squares)[0]} for prop in land.grid.props]
    return {"format": FORMAT, "map": "\n".join(land.grid.rows), "props": props, "units": units}


def _ranks(side: str, band: Sequence[str], column: int, back: int, rows: Sequence[int]) -> list[Table]:
    """From the middle outward, with the shooters and whoever is left over behind."""
    inward = sorted(rows, key=lambda row: abs(row - sum(rows) / len(rows)))
    units, front = [], [kind for kind in band if kind not in SHOOTERS]
    for place, kind in enumerate(front):
        at = (column + back * (place // len(rows)), inward[place % len(rows)])
        units.append({"type": kind, "side": side, "at": square_name(at)})
    for place, kind in enumerate(kind for kind in band if kind in SHOOTERS):
        units.append({"type": kind, "side": side, "at": square_name((column + 3 * back, inward[place]))})
    return units


def street(random: Random, ours: Sequence[str], theirs: Sequence[str]) -> Table:
    """To the death, between two rows of houses."""
    length, width = random.randint(20, 26), random.randint(4, 7)
    rows = ["".join(random.choices(":,", (30, 1), k=length)) for _ in range(width)]
    inside = range(1, width + 1)
    units = _ranks("ours", ours, 4, -1, inside) + _ranks("theirs", theirs, length - 5, 1, inside)
    return {"format": FORMAT, "map": "\n".join(["#" * length, *rows, "#" * length]), "units": units}


def breach(random: Random, ours: Sequence[str], theirs: Sequence[str]) -> Table:
    """For ground: we hold a gap, and lose if any foe gets to the yard behind within three rounds."""
    gap, height, away = len(ours) + random.randint(0, 2), 11, random.randint(8, 12)
    top = random.randint(2, height - gap - 2)
    inside = range(top, top + gap)
    rows = ["." * 4 + ("..." if y in inside else "###") + "." * (away + 3) for y in range(height)]
    return {
        "format": FORMAT,
        "map": "\n".join(rows),
        "units": _ranks("ours", ours, 5, -1, inside) + _ranks("theirs", theirs, 6 + away, 1, range(2, 9)),
        "goals": [
            {"side": "theirs", "kind": "reach", "zone": f"a1:b{height}"},
            {"side": "ours", "kind": "survive", "rounds": 3},
        ],
    }
