"""Each condition of a trait's bonus, where it holds and where it just does not."""

import pytest

from game.model.events import Rolled
from tests.boards import fighter, played, scenario


def bonus(start, script, kind, unit="a"):
    """What the trait added to this fighter's last roll of a kind."""
    rolls = [roll for e in played(start, script).events if isinstance(e, Rolled) for roll in e.check.rolls]
    return dict([r for r in rolls if (r.unit, r.kind) == (unit, kind)][-1].modifiers).get("Knack", 0)


def duel(rule, weapon="longsword", foe="longsword", at="b1", own="hp = 30", other="hp = 60"):
    trait = f'traits.knack = {{ name = "Knack", description = "A knack.", bonuses = [{{ {rule} }}] }}'
    a = fighter("a", "red", "a1", weapon, f'{own}, traits = ["knack"]')
    return scenario(a, fighter("b", "blue", at, foe, other), more=f"rules.engagement = false\n{trait}")


HIT = "a end; dice b attack 18; dice b damage 5; dice a will {save}; b attack a; b end;"
LEGS = "say {0} aim legs; dice {0} attack 18; dice {1} will 1; {0} attack {1}; {0} end; {1} end;"


@pytest.mark.parametrize(
    ("condition", "cast", "script", "holds"),
    [
        ("wounded", {}, HIT.format(save=1), True),
        ("wounded", {}, HIT.format(save=20), False),
        ("light_weapon", {"weapon": "dagger"}, "", True),
        ("light_weapon", {}, "", False),
        ("reach_weapon", {"weapon": "glaive", "at": "c1"}, "", True),
        ("reach_weapon", {}, "", False),
        ("shooting", {"weapon": "longbow", "at": "e1"}, "", True),
        ("shooting", {}, "", False),
        ("foe_prone", {}, LEGS.format("a", "b"), True),
        ("foe_prone", {}, "", False),
        ("foe_larger", {"other": 'hp = 60, size = "large"'}, "", True),
        ("foe_larger", {}, "", False),
        ("foe_smaller", {"other": 'hp = 60, size = "small"'}, "", True),
        ("foe_smaller", {}, "", False),
        ("foe_shooting", {"foe": "longbow"}, "", True),
        ("foe_piercing", {"foe": "spear"}, "", True),
        ("foe_piercing", {"foe": "mace"}, "", False),
        ("foe_reach_weapon", {"foe": "glaive"}, "", True),
        ("foe_charging", {"at": "e1"}, "a end; b charge a; b end;", True),
        ("charging", {}, "", False),
        ("opportunity", {}, "", False),
    ],
)
def test_a_condition_of_the_fighter_or_its_foe(condition, cast, script, holds):
    start = duel(f'on = "attack", add = 3, when = "{condition}"', **cast)
    assert bonus(start, f"{script} a attack b", "attack") == 3 * holds


@pytest.mark.parametrize("figure", ["attack", "damage"])
def test_a_condition_of_the_roll(figure):
    charging = duel(f'on = "{figure}", add = 3, when = "charging"', at="e1")
    assert bonus(charging, "a charge b", figure) == 3
    waiting = duel(f'on = "{figure}", add = 3, when = "opportunity"')
    assert bonus(waiting, "a end; b move c1", figure) == 3


@pytest.mark.parametrize(("when", "acting", "resisting"), [("acting", 3, 0), ("resisting", 0, 3)])
def test_an_opposed_roll_has_two_sides(when, acting, resisting):
    start = duel(f'on = "disarm", add = 3, when = "{when}"')
    assert bonus(start, "say b opportunity no; a disarm b", "disarm") == acting
    assert bonus(start, "a end; say a opportunity no; b disarm a", "disarm") == resisting


@pytest.mark.parametrize(
    ("rule", "scores", "added"),
    [
        ("add = 1", "dex = 14", 3),
        ("add = 1", "dex = 6", 1),
        ('add = 1, instead_of = "strength"', "dex = 14, str = 14", 3),
        ('instead_of = "strength"', "dex = 14, str = 14", 0),
        ('instead_of = "strength"', "dex = 12", 1),
    ],
)
def test_an_ability_counts_only_where_it_helps(rule, scores, added):
    start = duel(f'on = "melee", ability = "dexterity", {rule}', own=f"hp = 30, initiative = 30, {scores}")
    assert bonus(start, "a attack b", "attack") == added
