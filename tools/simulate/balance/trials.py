"""The battles that put each claim to the test."""

from typing import Any, Literal, NamedTuple

from game.model.grid import square_name
from game.storage.scenario.spec import FORMAT
from tools.simulate.balance.fields import Table

Stakes = Literal["death", "ground"]

_SOLDIER: Table = {"hp": 26, "bab": 3, "str": 14, "dex": 12, "will": 2, "armour": "chain_shirt"}
SPEAR = _SOLDIER | {"weapons": ["longspear", "short_sword"], "traits": ["spear_drill"]}
SWORD = _SOLDIER | {"weapons": ["longsword", "dagger"], "shield": "heavy"}
CHAMPION = SPEAR | {"hp": 30, "bab": 5}
RABBLE = SWORD | {"hp": 14, "bab": 1, "str": 12, "armour": "leather", "shield": "light"}
OGRE: Table = {"type": "ogre_longspear", "temper": "steady", "hp": 24, "natural_armour": 1}
BEAST: Table = {
    "type": "dragon",
    "weapons": ["bite"],
    "traits": ["spear_drill"],
    "hp": 40,
    "bab": 4,
    "str": 18,
    "natural_armour": 7,
}
CLOSER = _SOLDIER | {
    "str": 12,
    "dex": 16,
    "acrobatics": 8,
    "feats": ["weapon_finesse"],
    "weapons": ["dagger"],
}
HITTER = _SOLDIER | {"str": 17, "weapons": ["greatsword"]}

WEAPONS = ("dagger", "short_sword", "longsword", "greatsword", "spear", "longspear", "glaive", "longbow")


class Trial(NamedTuple):
    claim: int
    name: str
    ours: list[Table]
    theirs: list[Table]
    battles: int
    gap: int = 3
    """How many squares wide the way through is, when ground is at stake."""
    rule: str = "warding"


TRIALS = (
    Trial(1, "Longspear against sword", [SPEAR], [SWORD], 400),
    Trial(2, "Ogre with longspear (20 ft) against three swords", [OGRE], [SWORD] * 3, 200, gap=5),
    Trial(2, "Beast (15 ft) against three swords", [BEAST], [SWORD] * 3, 200, gap=5),
    Trial(3, "Four longspears against four swords", [SPEAR] * 4, [SWORD] * 4, 200, gap=5),
    Trial(4, "One longspear against three weak swords", [CHAMPION], [RABBLE] * 3, 200),
    Trial(5, "Nimble dagger against strong greatsword", [CLOSER], [HITTER], 200, rule="engagement"),
)


def _line(side: str, fighters: list[Table], column: int) -> list[Table]:
    """Spread about the middle five rows of nine."""
    rows = (3,) if fighters == [BEAST] else ((4,), (3, 5), (2, 4, 6), (2, 3, 5, 6))[len(fighters) - 1]
    return [
        fighter | {"id": f"{side}{place}", "side": side, "at": square_name((column, rows[place]))}
        for place, fighter in enumerate(fighters)
    ]


def _scenario(rows: list[str], units: list[Table], **more: Any) -> Table:
    return {"format": FORMAT, "map": "\n".join(rows), "units": units, **more}


def trial_scenario(trial: Trial, stakes: Stakes) -> Table:
    rows, more = ["." * 22] * 9, dict[str, Any]()
    units = _line("ours", trial.ours, 5) + _line("theirs", trial.theirs, 19)
    if stakes != "death" and trial.rule == "engagement":
        more["goals"] = [
            {"side": s, "kind": "hold", "zone": "l4:n6", "rounds": 3} for s in ("ours", "theirs")
        ]
    elif stakes != "death":
        rows = [row if abs(y - 4) <= trial.gap // 2 else "..######" + row[8:] for y, row in enumerate(rows)]
        # If one runner were enough, or had a turn to spare, the guards would lose with the rule or without.
        more["goals"] = [
            {"side": "theirs", "kind": "reach", "zone": "a1:b9", "count": len(trial.theirs) // 2 + 1},
            {"side": "ours", "kind": "survive", "rounds": 2},
        ]
    return _scenario(rows, units, **more)


def duel(ours: str, theirs: str) -> Table:
    """Like fighters, with a shield where the weapon leaves a hand for one, and nothing else to draw."""
    first, second = (
        _SOLDIER | {"dex": 14, "shield": "heavy", "weapons": [weapon]} for weapon in (ours, theirs)
    )
    units = _line("ours", [first], 2) + _line("theirs", [second], 13)
    return _scenario(["." * 16] * 9, units)
