"""The language of flags, counters and conditions."""

import pytest

from game.model.story.memory import MOST, Memory, changed
from game.model.story.phrasing import PhraseError, parse_change, parse_condition, told

NOW = Memory({"spared": 1, "gold": 3, "gate_open": 2}, here=["Old_Tom"], dead=["brenna"])
HOLD = [
    "spared", " SPARED ", "not burnt", "gold >= 3", "gold≥3", "gold is 3",
    "gold == 3", "gold != 2", "not gold > 3",
    "Gate Open", "gate-open = true", "burnt is false", "old tom is here", "OldTom is alive", "BRENNA is dead",
    "brenna is not here", "not brenna is alive", "ada is alive", "burnt or spared", "spared and gold < 4",
    "burnt or spared, gold is at least 3", "debt > -1",
]  # fmt: skip
FAIL = [
    "burnt", "not spared", "gold > 3", "gold is not 3", "gate_open = false", "brenna is here", "ada is here",
    "old_tom is dead", "not brenna is dead", "spared and burnt", "burnt or gold <= 2", "spared, burnt",
]  # fmt: skip


def test_conditions():
    assert [phrase for phrase in HOLD + FAIL if parse_condition(phrase).holds(NOW)] == HOLD
    assert parse_condition(HOLD).holds(NOW)
    assert not parse_condition([*HOLD, "burnt"]).holds(NOW)
    assert parse_condition([]).holds(NOW)


@pytest.mark.parametrize(
    "phrase",
    ["", "not", "gold >", "gold > silver", "tom is asleep", "a or b and c", "3", "a && b", "a > 9999999"],
)
def test_what_cannot_be_understood_is_refused(phrase):
    with pytest.raises(PhraseError):
        parse_condition(phrase)


def test_changes():
    sets = [parse_change(it) for it in ("Burnt", "not spared", "gold = 7", "room 2")]
    adds = [parse_change(it, adds=True) for it in ("kills", "gold -2", "kills + 2", f"debt = {MOST}", "debt")]
    assert changed(NOW.flags, sets + adds) == {
        "spared": 0, "gold": 5, "gate_open": 2, "burnt": 1, "room_2": 1, "kills": 3, "debt": MOST,
    }  # fmt: skip
    with pytest.raises(PhraseError, match="use `add`"):
        parse_change("gold += 2")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("A {if spared}b{else}c{end} d", "A b d"),
        ("A {IF burnt}b {End} d", "A d"),
        ("{if burnt}a{else if spared}b{else if gold}c{else}d{end}", "b"),
        ("{if burnt}{if spared}a{else}b{end}{else}{if spared}c{end}{end}", "c"),
        ("{count Gold} and {count debt}{if burnt}{count gold}{end}", "3 and 0"),
        ("One.\n\n{if burnt}Two.{end}\n\nThree.", "One.\n\nThree."),
        ("{gold} {0} {if you dare}", "{gold} {0} {if you dare}"),
    ],
)
def test_text(text, shown):
    assert told(text, NOW) == shown
