"""Monsters as a stat block prints them."""

import pytest

from game.engine.forecast import forecast
from game.model import events as ev
from game.model.checks import total
from game.model.orders import Strike
from game.play import saves
from game.rules.actions import attacks_a_turn
from game.rules.bonuses import armour_class
from game.rules.setup.muster import opening_state
from game.storage.scenario import parse_scenario
from game.storage.scenario.check.report import check_scenario
from game.ui.art.outfit import outfit_of
from game.words.fighters import blow_text, features, reach_text
from tests.boards import played
from tests.format.test_docs import blocks

PLAIN = "rules = { engagement = false, called_shots = false }"


def text(keys, more="", board="......\\n......\\n......"):
    return f"""format = 2\nmap = "{board}"\n{PLAIN}\n{more}
[[units]]\nid = "it"\nside = "wild"\nat = "a1"\ninitiative = 9\n{keys}
[[units]]\nid = "man"\nside = "town"\nat = "c1"\ninitiative = 1
hp = 99\nac = 15\nweapons = "mace"\nattack = 30
"""


def monster(keys, more=""):
    return opening_state(parse_scenario(text(f"hp = 9\n{keys}", more))).fighters["it"]


def troll(more="", **keys):
    kind = blocks("monsters")[0].partition("\n\n")[0]
    assert len(kind.splitlines()) == 10
    return parse_scenario(text('type = "troll"', kind.replace('"fire"', more or '"fire"'), **keys))


def rolls(session, kind):
    checks = (it.check.rolls[0] for it in session.events if isinstance(it, ev.Rolled))
    return [(roll.count, roll.sides, roll.bonus) for roll in checks if roll.kind == kind]


def test_the_manuals_troll_strikes_as_printed():
    state = played(troll()).state
    it = state.fighters["it"]
    assert (total(armour_class(state, it)), blow_text(it)) == (16, "+9 · 1d6+6")
    assert [tip for _, tip in features(state, it)][1:] == [
        "Bite\n+4 · 1d6+3, reach 10 ft",
        "Regeneration\nHeals 5 hp as each of its turns begins. Stopped for a turn by: fire.",
    ]
    assert forecast(state, [Strike("attack", "man")], lambda asked: "no").links[0].chance == pytest.approx(
        0.75
    )
    session = played(troll(), "dice it attack 15 15 15;" + "it attack man;" * 3)
    assert [bonus for *_, bonus in rolls(session, "attack")] == [9, 9, 4]
    assert rolls(session, "damage") == [(1, 6, 6), (1, 6, 6), (1, 6, 3)]


def test_the_troll_regenerates_once_a_round_unless_it_is_seared(tmp_path):
    def hp(start, script):
        return played(start, script).state.fighters["it"].health.hp

    blow = "it end; dice man damage 7; man attack it; man end;"
    assert [hp(troll(), blow + more) for more in ("", "it end; man end", "it delay man; man end")] == [
        61,
        63,
        61,
    ]
    assert [hp(troll('"Mace"'), blow + more) for more in ("", "it end; man end")] == [56, 61]
    assert hp(troll(board="......\\n......\\n*....."), "it step a2; it end; man end") == 63 - 12
    session = played(troll(), blow)
    assert saves.load(saves.save_to(session, tmp_path / "troll.json", "troll")).state == session.state


@pytest.mark.parametrize(
    ("attack", "card", "times", "ids"),
    [
        (
            "2 Claws +9 melee (1d6+6) and bite +4 melee (1d6+3)",
            "+9 · 1d6+6, reach 5 ft",
            3,
            "claw claw_2 bite",
        ),
        ("bite +8 (1d8+5), 2 hooves \u22121 (1d4\u20131)", "+8 · 1d8+5, reach 5 ft", 3, "bite hoof hoof_2"),
        (
            "+1 longsword +11/+6 (1d8+4/19\u201320) or javelin +1 ranged (1d6)",
            "+11 · 1d8+4, reach 5 ft",
            2,
            "longsword javelin",
        ),
        (
            "Tail. Melee Weapon Attack: +7 to hit, reach 15 ft., one target. Hit: 13 (2d8 + 4) damage.",
            "+7 · 2d8+4, reach 15 ft",
            1,
            "tail",
        ),
        (
            "Sling. Ranged Weapon Attack: +4 to hit, range 30/120 ft. Hit: 4 (1d4 + 2)",
            "+4 · 1d4+2, range 30 ft",
            1,
            "sling",
        ),
        ("two-bladed sword +0 1d8", "+0 · 1d8, reach 5 ft", 1, "two-bladed_sword"),
        ("2 scimitars +5 (1d6+3/x3)", "+5 · 1d6+3, reach 5 ft", 2, "scimitar"),
    ],
)
def test_attacks_as_books_print_them(attack, card, times, ids):
    it = monster(f'str = 20\ndex = 18\nbab = 3\ntraits = "weapon_finesse"\nattacks = "{attack}"')
    assert (f"{blow_text(it)}, {reach_text(it)}", attacks_a_turn(it)) == (card, times)
    assert " ".join(weapon.id for weapon in (it.weapon, *it.arms.stowed)) == ids


def test_further_attacks_are_at_their_printed_bonuses():
    start = parse_scenario(text('hp = 9\nattacks = "club +9/+9/+2 (1d6), reach 10 ft"'))
    assert [bonus for *_, bonus in rolls(played(start, "it attack man;" * 3), "attack")] == [9, 9, 2]


def test_whole_figures_hold_whatever_its_scores_and_pass_to_its_kin():
    blade = '[weapons.blade]\nbase = "longsword"\ndamage = "1d8 + 1"\nreach = "10 ft."'
    it = monster('type = "knight"\nAC = "14 (mail)"\nattack = "+7"\nweapons = "blade"', blade)
    assert (blow_text(it), reach_text(it)) == ("+7 · 1d8+1", "reach 10 ft")
    assert total(armour_class(played(troll()).state, it)) == 14
    kin = monster(
        'type = "rat"\nsize = "small"', '[types.rat]\nhp = 2\nattack = "bite +4 (1d3)"\nweapons = "dagger"'
    )
    assert (blow_text(kin), [it.id for it in kin.arms.stowed]) == ("+4 · 1d3", ["dagger"])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("con = 12\nCR = 5", "warning: this game has no rule for `con`, `CR`"),
        ('attacks = "bite +3 (1d6+1 plus trip)"', "warning: this game has no rule for `plus trip`"),
        ('attacks = "bite (1d6+1)"', "has no bonus to hit"),
        ('attacks = "bite +3"', "has no damage"),
        ('attacks = ["8 claws +1 (1d4)", "bite +1 (1d4)"]', "the limit of 8"),
        ("armor_class = 12", "did you mean `ac`?"),
        ('damage = "1d6"', "it belongs to an attack"),
        ("regeneration = 5", "[traits.regeneration]"),
    ],
)
def test_messages_lead_the_way(keys, message):
    (fault,) = check_scenario(text(f"hp = 9\n{keys}")).faults
    assert message in fault.message


@pytest.mark.parametrize(
    ("printed", "plain", "warned"),
    [
        ('ac = "13 (+1 Dex, +2 natural), touch 11, flat-footed 12"', "ac = 13", ""),
        ('AC = "15, touch 11, flat-footed 14 (+1 Dex, +4 natural)"', "ac = 15", ""),
        ('speed = "20 ft. (4 squares), swim 40 ft."', "speed = 20", "`swim 40 ft.` is left out"),
        ('speed = "20 ft. in hide armor (4 squares)"', "speed = 20", ""),
        ('bab = "+2/+3"', "bab = 2", ""),
        ('hp = "2d8+2 (11 hp)"', "hp = 11", ""),
        ('hp = "63 (6d8+36); regeneration 5"', "hp = 63", "`regeneration 5` is left out"),
    ],
)
def test_a_printed_line_gives_its_figure(printed, plain, warned):
    as_printed, typed = (check_scenario(text(f'type = "militia"\n{it}')) for it in (printed, plain))
    assert as_printed.scenario.units == typed.scenario.units
    assert [warned in fault.message for fault in as_printed.faults] == [True] * bool(warned)


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ('hit_dice = "2d8+2 (11 hp)"', 'hp = "2d8+2 (11 hp)"'),
        ('hp = "1,000"', "a whole number"),
        ('hp = 9\ntype = "Monstrous Humanoid"', "leave it out of a stat block"),
        ('hp = 9\nfeats = ["Alertness"]', "[traits.NAME]"),
        ('hp = 9\ninitiative = "+1"', "warning: `initiative` is a fixed total and not a bonus"),
    ],
)
def test_a_printed_line_that_means_something_else_here_gets_advice(keys, advice):
    faults = check_scenario(text(f'weapons = "mace"\n{keys}').replace("initiative = 9", "")).faults
    assert [advice in fault.message for fault in faults] == [True]


@pytest.mark.parametrize(
    ("keys", "look"),
    [
        ('attacks = "2 claws +3 (1d4) and bite +1 (1d4)"', "brute"),
        ('size = "small"\nattacks = "slam +3 (1d4)"', "goblin"),
        ('attacks = "gore +3 (1d4)"', "boar"),
        ('attacks = "bite +3 (1d4)"', "wolf"),
        ('attacks = "bite +3 (1d4)"\nbody = "serpent"', "serpent"),
    ],
)
def test_a_monster_with_no_look_is_drawn_by_its_body_or_attack(keys, look):
    assert outfit_of(monster(keys).profile, "blue").look == look
