"""What format 2 changes, rule by rule, and that format 1 has none of it."""

import tomllib
from pathlib import Path

import pytest

from game.model.checks import total
from game.model.events import Answered, Attacked, Breathed, Hurt, Rolled
from game.model.grid import square_name
from game.play.referee import Referee
from game.rules.attacks import options
from game.rules.bodies import bare_parts
from game.rules.ground import links
from game.rules.reach import threatened_squares
from game.storage.scenario import ScenarioError, parse_scenario, stock
from tests.boards import FIELD, fighter, played, refusals, squares


def scenario(*fighters, board=FIELD, more="", format=2):
    text = f"format = {format}\nmap = '''\n{board}\n'''\nunits = [{', '.join(fighters)}]\n{more}"
    return parse_scenario(text)


def typed(id, kind, side, at, place=0, more=""):
    return (
        f'{{ id = "{id}", type = "{kind}", side = "{side}", at = "{at}", initiative = {20 - place}{more} }}'
    )


def checks(session, kind):
    return [e.check for e in session.events if isinstance(e, Rolled) and e.check.rolls[0].kind == kind]


def added(session, kind, number=-1):
    return dict(checks(session, kind)[number].rolls[0].modifiers)


def who(session, unit):
    return session.state.fighters[unit]


SPEAR = fighter("s", "red", "b3", "longspear", "hp = 60")
SWORD = fighter("f", "blue", "f3", more="hp = 60")


# Wards


@pytest.mark.parametrize(
    ("kind", "format", "refused"),
    [("town_guard", 2, []), ("levy", 2, ["no_action"]), ("town_guard", 1, ["no_action"])],
)
def test_trained_spearmen_strike_and_then_ward(kind, format, refused):
    start = scenario(typed("s", kind, "red", "d3"), SWORD, format=format)
    assert refusals(start, "s attack f; s ward") == refused


@pytest.mark.parametrize(
    ("path", "format", "asked"),
    [
        ("e3 d3 c3", 2, True),
        ("e3 d3 c2 b2 a2", 2, False),
        ("e3 d3 c2 b1", 2, False),
        ("e3 d3 c2 b1", 1, True),
    ],
)
def test_the_blow_is_only_for_closing(path, format, asked):
    session = played(scenario(SPEAR, SWORD, format=format), f"s ward; s end; f move {path}")
    assert any(isinstance(e, Answered) and e.question == "blow" for e in session.events) == asked


def test_whoever_takes_the_blow_may_strike_but_not_run_on():
    script = "s ward; s end; say f blow yes; f move e3 d3 c3; f move c2; f attack s"
    assert refusals(scenario(SPEAR, SWORD), script) == ["impaled"]


@pytest.mark.parametrize(
    ("first", "then", "format", "braced"),
    [
        ("ward", "charge s", 2, 8),
        ("ward", "move c3", 2, None),
        ("reload", "charge s", 2, None),
        ("ward", "charge s", 1, None),
    ],
)
def test_a_ready_spear_is_braced_against_a_charge(first, then, format, braced):
    script = f"{'s ward' * (first == 'ward')}; s end; dice s attack 19; f {then}"
    assert added(played(scenario(SPEAR, SWORD, format=format), script), "damage", 0).get("braced") == braced


@pytest.mark.parametrize(("side", "format", "cover"), [("red", 2, None), ("blue", 2, 4), ("red", 1, 4)])
def test_a_second_rank_strikes_past_its_own_front(side, format, cover):
    start = scenario(SPEAR, fighter("m", side, "c3"), fighter("f", "blue", "d3"), format=format)
    assert dict(checks(played(start, "s attack f"), "attack")[0].against).get("cover") == cover


def test_a_pike_wards_past_a_friend_from_the_start():
    people = SWORD, fighter("s", "red", "b3", "pike"), fighter("m", "red", "c3")
    session = played(scenario(*people, more="sides.red.wards_ready = true"), "dice f ward 2; f move e3 d3")
    assert (square_name(who(session, "f").at), session.state.turn.held_by, who(session, "m").ward) == (
        "e3",
        ("s",),
        None,
    )


def test_a_swarm_spends_a_ward_that_lets_it_pass():
    start = scenario(SPEAR, typed("r", "swarm", "blue", "f3", 20))
    assert who(played(start, "s ward; s end; say s ward no; r move c3"), "s").ward is None
    assert who(played(scenario(SPEAR, SWORD), "s ward; s end; say s ward no; f move c3"), "s").ward


# Aim and opening

A = fighter("a", "red", "a1", more="hp = 60, bab = 5, initiative = 30")


GUARD = 'dex = 12, armour = "chain_shirt", covered = "head", weapons = ["longspear"]'
GIANT = 'body = "giant", natural_armour = 8'


@pytest.mark.parametrize(
    ("who", "aim", "ac", "damage"),
    [
        (GUARD, "torso", 15, 0),
        (GUARD, "head", 15, 1),
        (GUARD, "legs", 11, 3),
        (GUARD, "off_arm", 13, 0),
        (GIANT, "torso", 18, 0),
        (GIANT, "head", 20, 4),
        (GIANT, "legs", 14, 3),
    ],
)
def test_each_part_has_its_own_armour_and_a_bare_one_takes_more(who, aim, ac, damage):
    foe = f'{{ id = "b", side = "blue", at = "b1", hp = 50, {who} }}'
    session = played(
        scenario(A, foe, more="rules.engagement = false"), f"say a aim {aim}; dice a attack 18; a attack b"
    )
    assert (total(checks(session, "attack")[0].against), checks(session, "damage")[0].roll.bonus) == (
        ac,
        damage,
    )


def test_bodies_differ_and_format_1_has_none():
    session = played(scenario(typed("s", "serpent", "red", "a1"), typed("r", "swarm", "blue", "c1")))
    assert options("aim", who(session, "s")) == ("open", "head", "torso")
    assert options("open", who(session, "r")) == ("torso",)
    assert not any(bare_parts(kind.profile) for kind in stock(1).types.values())


def test_an_opening_is_a_guard_until_the_next():
    start = scenario(A, fighter("b", "blue", "b1", more="hp = 60, bab = 5"))
    high = "say b open legs; dice b will 20 20; a attack b; a end; b attack a"
    assert added(played(start, high), "damage")["guard_legs"] == start.rules.guard_legs
    assert "guard_legs" not in added(played(start, f"{high}; b end; a attack b; a end; b attack a"), "damage")
    crouched = played(start, "say b open head; a attack b; a end; b end")
    assert dict(checks(crouched, "engagement")[-1].second.modifiers)["guard_head"] == start.rules.guard_head


def test_a_point_held_out_helps_the_ward():
    start = scenario(SPEAR, fighter("x", "blue", "j1", "longbow"), SWORD)
    session = played(start, "s ward; s end; say s open arms; dice x attack 1; x attack s; x end; f move c3")
    assert dict(checks(session, "ward")[0].second.modifiers) == {"guard_arms": start.rules.guard_arms}


# Engagement


def test_a_feint_takes_the_advantage_or_leaves_the_fighter_open():
    start = scenario(fighter("a", "red", "a1", "dagger"), fighter("b", "blue", "b1"))
    won = played(start, "dice a feint 20; a feint b; a attack b")
    assert added(won, "attack")["advantage"] == 6
    lost = played(start, "a feint b; a end; b attack a")
    assert dict(checks(lost, "attack")[0].against)["overreached"] == -2
    assert not who(played(start, "a feint b; a end; b end"), "a").stance.overreached
    assert refusals(start, "a feint b; a feint b") == ["overreached"]
    assert refusals(start, "a end; b feint a") == ["nothing_to_feint"]


def test_a_feint_draws_the_ward_of_a_point_that_it_faces():
    start = scenario(SPEAR, fighter("f", "blue", "d3"), fighter("g", "blue", "f3"))
    assert who(played(start, "s ward; s end; dice f feint 20; f feint s"), "s").ward is None
    assert refusals(start, "s ward; s end; f end; g feint s") == ["out_of_reach"]


@pytest.mark.parametrize(("format", "refused"), [(2, ["crowded"]), (1, [])])
def test_nobody_shoots_with_a_foe_at_their_throat(format, refused):
    start = scenario(fighter("a", "red", "b1", "longbow"), fighter("b", "blue", "c1"), format=format)
    assert refusals(start, "a attack b") == refused
    assert refusals(start, "a step a1; a attack b") == []


# Weapons


@pytest.mark.parametrize(
    ("weapon", "columns"), [("longspear", "c"), ("pike", "cd"), ("poleaxe", "bc"), ("neck", "bcd")]
)
def test_each_weapon_strikes_at_its_own_distances(weapon, columns):
    neck = 'weapons.neck = { damage = "1d4", length = 3, grip = "natural", reach = 15 }'
    state = played(scenario(fighter("a", "red", "a1", weapon), SWORD, more=neck)).state
    assert (
        "".join(square_name(s)[0] for s in threatened_squares(state.grid, state.fighters["a"]) if s[1] == 0)
        == columns
    )


@pytest.mark.parametrize(("at", "penalty"), [("b1", -2), ("c1", None)])
def test_a_poleaxe_shortens_its_grip(at, penalty):
    start = scenario(fighter("a", "red", "a1", "poleaxe"), fighter("b", "blue", at))
    assert added(played(start, "a attack b"), "attack").get("short_grip") == penalty


def test_a_thrown_weapon_lands_at_its_target_and_the_next_comes_to_hand():
    start = scenario(typed("a", "reaver", "red", "a1"), fighter("b", "blue", "d1", more="hp = 90"))
    session = played(start, "a attack b; a end; b end;" * 2)
    assert [(it.weapon.id, it.at) for it in session.state.litter.weapons] == [("throwing_axe", (3, 0))] * 2
    assert (who(session, "a").weapon.id, added(session, "damage")["strength"]) == ("battleaxe", 3)


@pytest.mark.parametrize(
    ("between", "at", "prone", "down"),
    [(".", "b1", True, False), ("~", "b1", True, True), ("m", "c1", True, False)],
)
def test_a_hook_pulls_drowns_or_trips(between, at, prone, down):
    people = [
        typed("a", "billman", "red", "a1"),
        fighter("b", "blue", "c1"),
        *[fighter("m", "red", "b1")] * (between == "m"),
    ]
    foe = who(played(scenario(*people, board=f".{between.replace('m', '.')}..."), "a hook b"), "b")
    assert (square_name(foe.at), foe.stance.prone, foe.down) == (at, prone, down)
    assert refusals(scenario(SPEAR, fighter("f", "blue", "d3")), "s hook f") == ["no_hook"]


# Ground


def test_a_spear_strikes_across_a_fence_that_a_sword_must_climb():
    start = scenario(fighter("s", "red", "a1", "longspear"), fighter("f", "blue", "c1"), board=".+...")
    assert links(start.grid, 1)[2, 0][1, 0] == 8
    assert refusals(start, "s attack f; s end; f step b1; f charge s") == ["difficult", "charge_blocked"]
    assert added(played(start, "s end; f move b1; f attack s"), "attack")["astride"] == -2


@pytest.mark.parametrize(("board", "bonus"), [("^.", 2), ("^^", None), (".^", None)])
def test_high_ground_helps_against_those_below(board, bonus):
    assert (
        added(played(scenario(A, fighter("b", "blue", "b1"), board=board), "a attack b"), "attack").get(
            "high_ground"
        )
        == bonus
    )


def test_a_door_stops_sight_until_someone_walks_through():
    start = scenario(
        fighter("a", "red", "a2", "longbow"), fighter("b", "blue", "e2"), board="..#..\n..D..\n..#.."
    )
    assert refusals(start, "a attack b") == ["no_sight"]
    assert played(start, "a end; b move c2; b move e2; b end; a attack b").state.grid.rows[1] == "../.."
    with pytest.raises(ScenarioError, match="door"):
        scenario(fighter("a", "red", "a1"), fighter("b", "blue", "c1"), board="D..")


def test_fire_burns_on_entering_on_staying_and_when_shoved_in():
    start = scenario(A, fighter("b", "blue", "b1"), board=".**.\n*...")
    assert who(played(start, "a step a2"), "a").health.hp == 54
    assert who(played(start, "a step a2; a end"), "a").health.hp == 48
    assert Hurt("b", "a", 6, 24) in played(start, "a shove b").events


def test_a_route_goes_round_a_fire_and_a_runner_can_die_in_one():
    start = scenario(
        fighter("a", "red", "a1", more="hp = 5"), fighter("b", "blue", "j1"), board=".*........\n" + "." * 10
    )
    assert who(played(start, "a move c1"), "a").health.hp == 5
    assert played(start, "a move b1 c1").state.ended.winner == "blue"


# The dragon

DRAGON = typed("d", "dragon", "red", "a1")


def test_the_dragon_strikes_once_with_each_weapon_that_reaches():
    people = [
        fighter(id, "blue", at, more="hp = 200") for id, at in (("near", "d1"), ("mid", "e2"), ("far", "g3"))
    ]
    start = scenario(DRAGON, *people)
    session = played(start, "d attack far; d attack near; d attack near")
    assert [e.weapon.id for e in session.events if isinstance(e, Attacked)] == ["tail", "bite", "claws"]
    assert refusals(start, "d attack mid; d attack mid; d draw tail") == ["no_attack", "not_carried"]


def test_a_breath_is_shown_a_turn_ahead_and_burns_whoever_stays():
    start = scenario(DRAGON, fighter("a", "blue", "g2", "longbow"), fighter("b", "blue", "e3"))
    drawn = played(start, "d breathe a")
    assert set(squares("g2 e3 i2")) <= set(who(drawn, "d").stance.breath)
    assert not set(squares("j2 e4 b5")) & set(who(drawn, "d").stance.breath)
    after = played(start, "d breathe a; d end; a end; b step e4; b end")
    assert (who(after, "a").health.hp, who(after, "b").health.hp, who(after, "d").stance.breath) == (
        15,
        30,
        (),
    )
    assert refusals(start, "d breathe a; d end; a end; b end; d breathe a") == ["out_of_breath"]
    assert refusals(start, "d step a2; d breathe a") == ["out_of_breath"]


def test_a_hit_on_the_throat_spoils_the_breath():
    start = scenario(DRAGON, fighter("a", "blue", "h2", "longbow"))
    session = played(start, "d breathe a; d end; say a aim head; dice a attack 20; a attack d; a end")
    assert not any(isinstance(event, Breathed) for event in session.events)


# The format


def moved_up(text):
    return text.replace("format = 1", "format = 2")


EXAMPLES = tomllib.loads(
    Path(__file__).with_name("cases").joinpath("examples.toml").read_text(encoding="utf-8")
)


@pytest.mark.parametrize("case", EXAMPLES["case"], ids=lambda case: case["name"][:30])
def test_the_worked_examples_roll_the_same_wards_and_engagements(case):
    def bonuses(text):
        reports = Referee(parse_scenario(text), {}, even=True).play(case["script"].splitlines())
        rolls = (roll for report in reports if isinstance(report, Rolled) for roll in report.check.rolls)
        return [(roll.unit, roll.kind, roll.bonus) for roll in rolls if roll.kind != "will"]

    assert bonuses(moved_up(case["scenario"])) == bonuses(case["scenario"]) != []


def test_a_format_1_file_stays_sound_though_it_uses_the_new_ids_and_spends_its_budget():
    more = """sides.red.budget = 21
    weapons.javelin = { damage = "1d6", length = 4, grip = "one", reach = true }
    weapons.claws = { damage = "1d4", length = 1, grip = "natural" }
    types.giant = { hp = 40, weapons = ["claws", "javelin"] }"""
    people = typed("a", "town_guard", "red", "a1"), typed("b", "giant", "blue", "j5")
    old, new = (scenario(*people, more=more, format=format).units[1] for format in (1, 2))
    assert (new.weapons, new.profile.size) == (old.weapons, "medium")
    with pytest.raises(ScenarioError, match="budget"):
        scenario(*people, more=more.replace("21", "20"))


def test_the_roster_keeps_its_ids_and_sizes():
    assert {id: kind.profile.size for id, kind in stock(1).types.items()}.items() <= {
        id: kind.profile.size for id, kind in stock(2).types.items()
    }.items()
