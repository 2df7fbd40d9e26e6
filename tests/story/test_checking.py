"""What the checker and the editor's renaming make of a story."""

import pytest

from game.storage.scenario.check.report import check_scenario
from game.storage.scenario.edit.mentions import mentions
from game.storage.scenario.read.source import Source

WALLED = """format = 2
map = "..#.."
units = [
  { id = "Old_Tom", type = "militia", side = "red", at = "a1" },
  { id = "grik", type = "goblin", side = "blue", at = "e1" },
]
"""
OPEN = WALLED.replace("#", ".")


def warnings(text):
    return [fault.message for fault in check_scenario(text).faults]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('triggers = [{ on = "turn", if = "spared", say = "x" }]', "`spared` is tested, but nothing sets it"),
        ('flags = "spared"\nbriefing = "{if spard}x{end}"', "did you mean `spared`?"),
        ('flags = "hag_spared"\nbriefing = "{if spared_hag}x{end}"', "did you mean `hag_spared`?"),
        ('briefing = "{if old tom died}x{end}"', "did you mean `Old_Tom is dead`?"),
        ('briefing = "{if grik}x{end}"', 'write "grik is here"'),
        ('sides.red.ending = "{if grick is dead}x{end}"', "did you mean `grik`?"),
        ('briefing = "{if grik is dead}x"', "with no {end}"),
        ('triggers = [{ on = "door", say = "x" }]', "no one can open a door"),
    ],
)
def test_warnings(more, message):
    (found,) = warnings(OPEN + more)
    assert message in found


def test_a_flag_may_be_set_by_an_answer_at_one_difficulty():
    asked = (
        '{ on = "turn", difficulty = "hard", choices = [{ text = "x", set = "Gate Open" }, { text = "y" }] }'
    )
    assert (
        warnings(
            OPEN + f'triggers = [{asked}, {{ on = "fall", if = "gate-open or old tom is here", say = "x" }}]'
        )
        == []
    )


@pytest.mark.parametrize(
    "effect",
    [
        'move = "d1"',
        'harm = { side = "blue", damage = 9 }',
        'remove = "grik"',
        'change_side = { unit = "grik", to = "red" }',
        'choices = [{ text = "x", terrain = { at = "c1", to = "." } }]',
    ],
)
def test_an_effect_can_be_the_only_way_to_win(effect):
    assert "no one can win" in warnings(WALLED)[0]
    assert warnings(WALLED + f'triggers = [{{ on = "use", zone = "c1", side = "red", {effect} }}]') == []


def test_every_mention_is_found():
    tables = Source(
        """briefing = "Ann is here. {if not Bo is dead or old cy is here}x{end}"
[[triggers]]
if = ["gold > 1 and di is not alive"]
ask = "ed: Well?"
chooser = "s1"
remove = ["fay", { unit = "gus", zone = "z1" }]
move = ["z2", { to = "z3", side = "s2" }]
choices = [{ change_side = ["s3", { to = "s4" }], allow = { s1 = ["move z4"] }, remove = "hal" }]
""",
        "",
    ).tables()
    found = {kind: " ".join(it.name for it in mentions(tables, kind)) for kind in ("fighter", "zone", "side")}
    assert found == {
        "fighter": "Bo old cy di ed fay gus move z4 hal",
        "zone": "z1 z2 z3 z4",
        "side": "s1 s2 s3 s4",
    }


@pytest.mark.parametrize(
    ("format", "foe", "speaker", "warned"),
    [(2, "Grik", "Old_Tom", ""), (1, "Grik", None, "needs an id"), (2, "Wee Tom", None, "several fighters")],
)
def test_a_line_may_begin_with_a_name(format, foe, speaker, warned):
    text = OPEN.replace("format = 2", f"format = {format}").replace('"grik"', f'"grik", name = "{foe}"')
    text = text.replace('"Old_Tom"', '"Old_Tom", name = "Wee Tom"')
    report = check_scenario(text + 'triggers = [{ on = "round", say = "wee tom: Mind!" }]')
    (line,) = report.scenario.triggers[0].say
    assert (line.speaker, line.text) == (speaker, "Mind!" if speaker else "wee tom: Mind!")
    assert [warned in fault.message for fault in report.faults] == [True] * bool(warned)
