"""Each level can be won, or its trigger fired, only by one of format 2's rules."""

import pytest

from tests.format.test_warnings import goal, level, trigger
from tests.format.texts import faults

JAVELIN = 'weapons = ["javelin"]'
BREATHER = 'speed = 0, weapons = ["fangs", "breath"]'
ALLY = '{ id = "cy", side = "red", at = "a2", hp = 9, speed = 0 },'
LIMITED = 'allow = ["ann end"]\n[sides.red]\nwards_ready = true\n'
CASES = {
    "a door": (level(".D.", bob='at = "c1", speed = 0'), "D", "#"),
    "a fence": (level(".++.", bob='at = "d1", speed = 0'), "++", "xx"),
    "a fire": (level(".~~.*", goal("slay", unit="bob"), bob='at = "d1"'), "*", "."),
    "a fire that a trigger lights": (
        level(
            ".~~..",
            goal("slay", unit="bob") + trigger("round", round=2, terrain='{ at = "e1", to = "fire" }'),
            bob='at = "d1"',
        ),
        "fire",
        "mud",
    ),
    "a pike": (level(".~~.", ann='weapons = ["pike"]', bob='at = "d1"'), "pike", "longspear"),
    "a poleaxe": (level(".~.", ann='weapons = ["poleaxe"]', bob='at = "c1"'), "poleaxe", "maul"),
    "a tail": (level(".~~~.", ann='weapons = ["fangs", "tail"]', bob='at = "e1"'), "tail", "claws"),
    "a javelin thrown back": (
        level(".~~~.", goal("slay", "blue", unit="ann"), ann=JAVELIN, bob='at = "e1"'),
        '"javelin"',
        '"longbow"',
    ),
    "a friend's breath": (
        level(".~~~. .~~~~", trigger("fall", unit="cy", say="Oh"), BREATHER, 'at = "e1"', ALLY),
        '"fangs", "breath"',
        '"fangs", "tail"',
    ),
    "a ward that is ready": (
        level(
            "....",
            LIMITED + trigger("ward_held", unit="ann", say="Ha"),
            'weapons = ["longspear"]',
            'at = "d1"',
        ),
        "true",
        "false",
    ),
    "a hook": (
        level("...", trigger("order", order="hook", say="Ha"), 'weapons = ["bill"]', 'at = "c1"'),
        "bill",
        "glaive",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_level_that_leans_on_a_new_rule_is_sound_and_is_warned_of_without_it(name):
    text, old, new = CASES[name]
    text = text.replace("format = 1", "format = 2")
    assert not faults(text)
    assert (found := faults(text.replace(old, new)))
    assert all("warning" in str(fault) for fault in found)


@pytest.mark.parametrize(
    "rest",
    ['allow = ["shove"]', trigger("round", allow='["shove"]'), trigger("order", order="shove", say="Ha")],
)
def test_an_order_that_is_not_in_play_is_warned_of(rest):
    text = level("..", rest)
    assert any("`shove` is not in play" in str(fault) for fault in faults(text))
    assert not faults(text.replace("format = 1", "format = 2"))


def test_a_clock_is_not_sure_to_end_the_battle_while_its_sides_reinforcement_may_lack_room():
    late = trigger("round", reinforce='{ side = "red", at = "a1", hp = 9 }') + trigger(
        "round", round=3, say="Ha"
    )
    rest = goal("survive", rounds=2) + late
    assert not faults(level("..", rest))
    assert "`red` wins as round 2 ends" in str(faults(level("...", rest))[0])
