"""The tables of docs/rules.md agree with the data, so that tuning cannot outdate them unnoticed."""

import tomllib

import pytest

from game import ASSETS, RULES_PAGE
from game.model import numbers
from game.model.gear import Weapon
from game.rules.bodies import guard_for
from game.storage.scenario import stock, usual_rules
from game.ui.screens.manual import read_sections

PAGE = RULES_PAGE.read_text(encoding="utf-8")
STOCK = stock(2)


def table(*heading):
    """Its rows in lower case, each by its first cell."""
    [rows] = [
        block.rows
        for section in read_sections(PAGE)
        for block in section.blocks
        if block.kind == "table" and tuple(block.rows[0][: len(heading)]) == heading
    ]
    return {row[0].lower(): [cell.lower() for cell in row[1:]] for row in rows[1:]}


def listed(cell):
    return set(filter(None, cell.split(", ")))


def gear():
    """What can be carried, without the roster's teeth and claws."""
    files = (ASSETS / "gear.toml", ASSETS / "format_2" / "gear.toml")
    ids = {id for path in files for id in tomllib.loads(path.read_text(encoding="utf-8"))["weapons"]}
    return {STOCK.weapons[id].name.lower(): STOCK.weapons[id] for id in ids}


def notes(weapon: Weapon):
    reach = f"reach to {weapon.farthest} ft" if weapon.farthest else "reach"
    flags = {
        "piercing": weapon.piercing,
        reach: weapon.reach or weapon.farthest,
        "braces": weapon.braces,
        "hooks": weapon.hooks,
        "short grip": weapon.nearest == 5,
        "thrown": weapon.thrown,
        f"range {weapon.range} ft": weapon.range,
        "reloads": weapon.reloads,
    }
    return {word for word, holds in flags.items() if holds}


def test_the_guards():
    page = {opening: int(row[1]) for opening, row in table("Left open").items()}
    assert page == {part: guard_for(usual_rules(2), part).bonus for part in ("torso", "arms", "legs", "head")}


def test_the_weapons():
    page = {name: [*row[:4], listed(row[4].split(".")[0])] for name, row in table("Weapon").items()}
    assert page == {
        name: [
            ", ".join("{}d{}".format(*weapon.dice(size)) for size in ("small", "medium", "large")),
            f"{weapon.critical_from}, " * (weapon.critical_from < 20) + f"x{weapon.multiplier}",
            weapon.grip,
            "" if weapon.bare else f"{weapon.hardness}, {weapon.hp}",
            notes(weapon),
        ]
        for name, weapon in gear().items()
    }


def test_the_lengths():
    page = {name: int(length) for length, [cell] in table("Length").items() for name in listed(cell)}
    assert page == {name: weapon.length for name, weapon in gear().items()}


def test_the_armour():
    page = {
        name: (int(bonus), int(cap), listed(bare)) for name, (bonus, cap, bare) in table("Armour").items()
    }
    assert page == {it.name.lower(): (it.bonus, it.dex_cap, set(it.bare)) for it in STOCK.armour.values()}


def test_the_bodies():
    page = {id: (listed(row[0]), listed(row[1]) - {"by armour"}) for id, row in table("Body").items()}
    assert page == {
        id: ({name or part for part, name in body.parts}, {dict(body.parts)[p] or p for p in body.bare})
        for id, body in STOCK.bodies.items()
    }


@pytest.mark.parametrize(
    "sentence",
    [
        "up to {BARE_ARMOUR} less armour, and a hit on it deals {BARE_DAMAGE:+} damage",
        "**lead hand**, and has {LEAD_HAND_AC:+} AC",
        "head has {HIGH_PART_AC:+} AC",
        "if you lose, you have {OVERREACH_AC:+} AC",
        "an enemy beside you, at {SHORT_GRIP_PENALTY:+}",
        "{HIGH_GROUND_BONUS:+} to hit an enemy who is not on a hill",
        "attack at {ASTRIDE_PENALTY:+} while on it",
        "It has {BRINK_BONUS:+} to resist",
        "Burns for {FIRE_DICE}d{FIRE_SIDES}",
        "marks a {breath.cone}-ft cone",
    ],
)
def test_the_figures_in_its_sentences(sentence):
    words = " ".join(PAGE.replace("\N{MINUS SIGN}", "-").split())
    assert sentence.format(**vars(numbers), **STOCK.weapons) in words
