"""Each case is a level with one flaw, and the smallest change that mends it."""

import shutil

import pytest

from game.storage.campaign import check_campaign
from game.storage.scenario.check import reachable
from tests.format.texts import SAMPLES, changed, faults


def level(rows, rest="", ann="", bob='at = "b1"', more=""):
    return f"""format = 1
map = {rows.split()}
units = [
  {{ id = "ann", side = "red", at = "a1", hp = 9, {ann or "speed = 30"} }},
  {{ id = "bob", side = "blue", hp = 9, {bob} }},
  {more}
]
{rest}"""


def goal(kind, side="red", **keys):
    return f'[[goals]]\nside = "{side}"\nkind = "{kind}"\n' + written(keys)


def trigger(on, **keys):
    return f'[[triggers]]\non = "{on}"\n' + written(keys)


def written(keys):
    return "".join(
        f"{key} = {value if str(value)[0] in '{[' else repr(value)}\n" for key, value in keys.items()
    )


def paint(at, to):
    return f'{{ at = "{at}", to = "{to}" }}'


def limit(rounds):
    return f"rules.round_limit = {rounds}\n"


def unit(id, side, at, rest="speed = 30"):
    return f'{{ id = "{id}", side = "{side}", at = "{at}", hp = 9, {rest} }},'


ROAD, FIELD, VAULT = "." * 40, "...... ......", "...#.# ...###"
BRIDGE = "." * 20 + "=..."
FAR = goal("reach", zone="al1")  # 37 squares: one more than three rounds' run
LARGE, SNAG = 'size = "large"', unit("snag", "blue", "e1")
LEVERS = trigger("enter", zone="e1", terrain=paint("f1", "_")) + trigger(
    "enter", zone="c1", terrain=paint("d1", "_")
)
WOLF = '{ id = "wolf", type = "wolf", side = "blue", at = "e1" }'
HORN = trigger("round", id="horn", round=3, say="Hark.")

# The flawed text, a piece of what is said, and the change that mends it.
CASES = {
    "a bridge washed away at once": (
        level(BRIDGE, goal("reach", zone="x1") + trigger("turn", terrain=paint("u1", "~"))),
        "no one can reach the zone", '"~"', '"ford"'),
    "a bridge washed away too soon": (
        level(BRIDGE, goal("reach", zone="x1") + trigger("round", round=2, terrain=paint("u1", "~"))),
        "closes the way first", "round = 2", "round = 3"),
    "a flood at the end of a chain": (
        level(BRIDGE, goal("reach", zone="x1") + trigger("round", id="rain", round=1)
              + trigger("round", after="rain", terrain=paint("u1", "~"))),
        "closes the way first", "round = 1", "round = 2"),
    "a gate that opens too late": (
        level("..#" + ROAD, limit(6) + FAR + trigger("round", round=5, terrain=paint("c1", "_"))),
        "drawn after round 6", "round = 5", "round = 4"),
    "a chain of levers locked in": (
        level("...#.#.", goal("reach", zone="g1") + LEVERS.replace("c1", "g1")),
        "no one can reach the zone", "'g1'\nterrain", "'c1'\nterrain"),
    "a door too narrow": (
        level("....#... ....#...", goal("reach", zone="h1") + trigger("round", terrain=paint("e1", "_")),
              LARGE, 'at = "c1"'),
        "wide enough", '"e1"', '"e1:e2"'),
    "a run one square too long": (level(ROAD, limit(3) + FAR), "in time", "al1", "ak1"),
    "a run through mud": (level("..," + ROAD, limit(3) + goal("reach", zone="ak1")), "in time", "..,", "..."),
    "a run from the wrong place": (
        level(ROAD, limit(3) + 'sides.red.deploy = "a1"\n' + FAR), "in time", 'y = "a1"', 'y = "a1:c1"'),
    "a rival's clock": (
        level(ROAD, FAR + goal("survive", "blue", rounds=3)), "`blue` wins as round 3", "s = 3", "s = 4"),
    "a rival's trigger": (
        level(ROAD, FAR + trigger("round", round=4, win="blue")), "as round 4 begins", "d = 4", "d = 5"),
    "a tie that is lost": (
        level(FIELD, goal("survive", "blue", rounds=3) + goal("hold", zone="f1", rounds=3)),
        "comes first", "'f1'\nrounds = 3", "'f1'\nrounds = 2"),
    "too late to hold": (
        level(ROAD, limit(5) + goal("hold", zone="al1", rounds=3)), "in time", "s = 3", "s = 2"),
    "a hold given too late": (
        level(FIELD, limit(5) + trigger("round", round=4,
              goals='{ side = "red", kind = "hold", zone = "f1", rounds = 3 }')),
        "drawn after round 5", "d = 4", "d = 3"),
    "a slow escort": (
        level(ROAD, limit(4) + goal("escort", unit="tom", zone="al1"),
              more=unit("tom", "red", "c1", "speed = 20")),
        "in time", "d = 20", "d = 25"),
    "a distant foe": (
        level(ROAD, limit(2) + goal("slay", unit="bob"), bob='at = "an1", speed = 0'),
        "`bob` in time", "speed = 30", 'weapons = ["longbow"]'),
    "a foe in a vault": (
        level(VAULT, ann='weapons = ["longbow"]', more=SNAG), "no one can get at `snag`", "...#.#", "...~.#"),
    "a foe across water": (
        level("...~.", ann='weapons = ["spear"]', more=SNAG), "get at `snag`", '"spear"', '"longspear"'),
    "no bow to pick up": (
        level("..~~.", bob='at = "b1", weapons = ["dagger"]', more=SNAG), "get at `snag`", "dagger",
        "shortbow"),
    "a foe who comes into a vault": (
        level(VAULT, trigger("round", round=2, reinforce=WOLF)), "get at `wolf`", '"e1"', '"c1"'),
    "a foe in a vault on hard": (
        level(VAULT, more=unit("snag", "blue", "e1", 'difficulty = "hard"')), "at hard difficulty", "e1",
        "c1"),
    "two in one square": (
        level(FIELD, goal("reach", zone="f1", count=2), more=unit("tom", "red", "a2")), "find room", "f1",
        "f1:f2"),
    "two giants in a nook": (
        level("........ ........", goal("reach", zone="h1:h2", count=2), LARGE, 'at = "e1"',
              unit("tom", "red", "c1", LARGE)),
        "find room", "h1:h2", "f1:h2"),
    "too few on easy": (
        level(FIELD, goal("reach", zone="f1:f2", count=2),
              more=unit("tom", "red", "a2", 'difficulty = ["normal", "hard"]')),
        "at easy difficulty, only 1 of the 2", '"hard"', '"hard", "easy"'),
    "a part out of reach": (
        level(VAULT, goal("all", parts='[{ kind = "slay", unit = "bob" }, { kind = "reach", zone = "e1" }]')),
        "no one can reach the zone", "e1", "c1"),
    "parts at odds": (
        level(FIELD, goal("all",
              parts='[{ kind = "slay", unit = "bob" }, { kind = "escort", unit = "bob", zone = "f1" }]')),
        "must fall, and must not", '"bob", zone', '"ann", zone'),
    "a clock already past": (
        level(FIELD, HORN + trigger("fall", after="horn",
              goals='{ side = "red", kind = "survive", rounds = 2 }')),
        "round 2 is past", "s = 2", "s = 3"),
    "no leave to move": (
        level(FIELD, 'allow = ["attack"]\n' + goal("reach", zone="f1")), "no one can reach", '"attack"',
        '"step"'),
    "a decoy that stays": (
        level(VAULT, goal("reach", zone="e1")
              + trigger("round", round=2, goals='{ side = "red", kind = "slay", unit = "bob" }')),
        "no one can reach", "round = 2", "round = 2\nreplace_goals = true"),
    "a trigger after the end": (
        level(FIELD, goal("survive", rounds=2) + HORN), "never fires: `red` wins", "s = 2", "s = 3"),
    "a trigger before its cause": (
        level(FIELD, HORN + trigger("round", after="horn", round=3, win="red")), "by then", "3\nwin",
        "4\nwin"),
    "a trigger after a win": (
        level(FIELD, trigger("fall", id="end", win="red") + trigger("turn", after="end", say="So.")),
        "is over once", "win = ", "say = "),
    "a trigger for the fallen": (
        level(FIELD, trigger("fall", id="end", unit="bob")
              + trigger("turn", after="end", unit="bob", say="So."), more=SNAG),
        "`bob` cannot have a turn after", "'bob'\nsay", "'snag'\nsay"),
    "a trigger that brings its own cause": (
        level(FIELD, trigger("fall", unit="wolf", reinforce=WOLF)), "`wolf` cannot be felled", "'wolf'",
        "'bob'"),
    "a trigger of the wrong side": (
        level(FIELD, trigger("turn", unit="ann", side="blue", say="So.")), "not of the side", "'blue'",
        "'red'"),
    "a post that only a shove could shift": (
        level(FIELD, "rules.orders = []\n" + goal("escort", unit="bob", zone="c1"),
              bob='at = "b1", speed = 0'),
        "no one can reach", "orders = []", 'orders = ["shove"]'),
    "a rule that is off": (
        level(FIELD, "rules.called_shots = false\n" + trigger("wound", say="Ow.")), "is off", "false",
        "true"),
    "no spear to ward with": (
        level(FIELD, trigger("ward_held", say="Back!")), "no one can ward", "speed = 30",
        'weapons = ["glaive"]'),
    "a zone that is never left": (
        level(FIELD, trigger("enter", zone="a1:f2", say="So.")), "step into", "a1:f2", "b1:f2"),
    "a trigger without effect": (
        level(FIELD, trigger("round", round=2)), "does nothing", "round = 2", "reinforce = "
        + WOLF.replace(" }", ', difficulty = "hard" }')),
    "grass turned to grass": (
        level(FIELD, trigger("round", terrain=paint("c1", "grass"))), "so already", "grass", "mud"),
}  # fmt: skip


@pytest.mark.parametrize(("text", "said", "old", "new"), CASES.values(), ids=CASES)
def test_a_flaw_is_warned_of_until_it_is_mended(text, said, old, new):
    found = faults(text)
    assert all(fault.warning for fault in found)
    assert any(said in fault.message for fault in found)
    assert faults(changed(old, new, text)) == ()


def test_the_computer_need_not_be_able_to_win():
    assert faults(level("..~~.", ann='weapons = ["longbow"]', bob='at = "e1"')) == ()


def test_one_who_arrives_just_before_the_flood_keeps_his_square():
    story = trigger("engagement", reinforce=unit("tom", "red", "e1")[:-1])
    story += trigger("turn", terrain=paint("e1", "~"))
    assert faults(level("...~.", goal("reach", zone="e1") + story)) == ()


def test_a_proof_that_is_too_hard_is_given_up_but_the_clock_is_still_read(monkeypatch):
    monkeypatch.setattr(reachable, "_MOST_STEPS", 12)
    (fault,) = faults(level(ROAD, limit(2) + FAR + HORN))
    assert "never fires" in fault.cause


def test_a_campaigns_battle_is_judged_by_the_company_that_could_go(tmp_path):
    folder = shutil.copytree(SAMPLES / "campaign", tmp_path / "road")
    road = (folder / "road.toml").read_text()
    moat = changed("..T.......\n::::::::::\n......;T..", "..T~~~....\n:::~~~::::\n...~~~;T..", road)
    moat = moat.replace(', difficulty = "hard"', "").replace('"archer"', '"bandit"')
    (folder / "road.toml").write_text(moat)
    (folder / "plain.toml").write_text(road)
    # The archer joins for the second battle only.
    assert "no one can win" in check_campaign(folder / "campaign.toml").faults[0].cause
    (folder / "campaign.toml").write_text(
        changed("road.toml", "plain.toml", (folder / "campaign.toml").read_text())
    )
    assert check_campaign(folder / "campaign.toml").faults == ()
