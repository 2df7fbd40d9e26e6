"""Each version of progress goes on where it was, whatever its campaign has gained since."""

from pathlib import Path

import pytest

from game.play.campaign import Journey, progress_path
from game.storage.campaign import load_campaign
from game.storage.files import write_whole
from game.storage.progress import VERSION, read_progress
from tests.campaign.tales import COMPANY, KEY, choose, fight, opened, place, write
from tests.campaign.test_branches import FORK
from tests.campaign.test_stakes import TRADE

SAMPLES = Path(__file__).parents[1] / "samples"
OLD = ["one", "two", "three"]
REBUILT = """
stakes = { injuries = true, death = true, purse = true, loot = true }
start = "dawn"
old_order = ["one", "two", "three"]
battles = [
  { battle(one), next = "fork", pay = 10 },
  { battle(side), next = "new" },
  { battle(two), everyone = "hardy", next = "new" },
  { battle(new), join = "cat", die = "bob" },
  { battle(three), next = "end" },
]
[[pages]]
id = "dawn"
next = "one"
[[pages]]
id = "fork"
choices = [{ text = "Left", next = "side" }, { text = "Right", set = "right", next = "two" }]
[[pages]]
id = "end"
ending = true
"""


def from_1_0(won):
    victories = ", ".join(
        f'"{id}": {{"difficulty": "easy", "rounds": 3, "went": ["ann", "bob"]}}' for id in won
    )
    chosen = (
        '"promotions": {"bob": ["hardy"]}, ' * bool(won) + '"weapons": {"ann": ["glaive", "short_sword"]}'
    )
    write_whole(
        progress_path(KEY), f'{{"version": 1, "run": "r", "won": {{{victories}}}, {chosen}}}'.encode()
    )


@pytest.mark.parametrize(("won", "stop"), [(0, "one"), (1, "two"), (2, "three"), (3, "end")])
def test_progress_of_1_0_goes_on_where_it_was_after_the_campaign_gains_branches(won, stop):
    from_1_0(OLD[:won])
    journey = opened(REBUILT)
    assert journey.save() == ""
    assert opened().progress == journey.progress == read_progress(progress_path(KEY))
    assert (place(journey), journey.progress.version, list(journey.progress.won)) == (
        stop,
        VERSION,
        OLD[:won],
    )
    assert list(journey.company) == ["ann", "bob", "cat"][: 2 + (won > 1)]
    gained = journey.company["bob"].profile.max_hp - journey.campaign.company["bob"].profile.max_hp
    assert (gained, journey.carried("ann")[0]) == (6 * min(won, 2), "glaive")
    assert journey.memory().flags.get("right", 0) == bool(won)
    assert journey.awaits({"run": "r", "chapter": stop}) == (won < 3)


def test_with_no_old_order_it_goes_on_from_its_last_victory():
    from_1_0(["one"])
    assert place(opened(REBUILT.replace("old_order", "# "))) == "fork"


def test_a_journey_under_way_stays_put_and_whole_when_branches_are_added():
    journey = opened("battles = [{ battle(one) }, { battle(two) }, { battle(three) }]")
    fight(journey)
    journey.save()
    journey = opened(REBUILT)
    assert (place(journey), list(journey.company)) == ("two", ["ann", "bob", "cat"])


@pytest.mark.parametrize(
    ("changes", "stop"),
    [
        ({"battle(high)": 'battle(high), id = "peak"', 'next = "high"': 'next = "peak"'}, "peak"),
        ({"battle(high)": "battle(cliff)", 'next = "high"': 'next = "cliff"'}, "cliff"),
        ({"battle(high)": "battle(cliff)", 'next = "high"': 'next = "cliff"', '"Up"': '"Climb"'}, "fork"),
        ({'next = "high"': 'next = "low"'}, "high"),
    ],
)
def test_after_an_update_it_keeps_its_place_or_goes_on_from_the_last_that_is_left(changes, stop):
    journey, text = opened(FORK), FORK
    fight(journey)
    choose(journey, "Up")
    journey.save()
    for old, new in changes.items():
        text = text.replace(old, new)
    journey = opened(text)
    assert (place(journey), journey.memory().flags["bold"], journey.promotions_owed) == (stop, 1, 1)


def test_of_two_copies_that_choose_differently_the_first_stands_and_the_other_is_kept():
    journey = opened(FORK)
    fight(journey)
    journey.save()
    other, same = opened(), opened()
    for copy, words in ((journey, "Up"), (same, "Up"), (other, "Down")):
        choose(copy, words)
    assert (journey.save(), same.save()) == ("", "")
    aside = other.save().rpartition(" ")[2]
    assert (place(other), place(opened())) == ("high", "high")
    assert read_progress(progress_path(KEY).with_name(aside)).trail[-1].stop == "low"


def test_the_sample_of_version_2_still_plays():
    campaign = load_campaign(write("flags.doom = 1\n" + TRADE, company=COMPANY))
    journey = Journey(KEY, campaign, read_progress(SAMPLES / "progress-2.json"))
    company = journey.progress.company
    assert (place(journey), company.purse, len(company.people)) == (
        "town",
        journey.memory().flags["purse"],
        4,
    )
    assert company.person("bob").injuries and journey.progress.market.wares[0].weapon.id == "pike"
    choose(journey, "On")
    fight(journey)
    assert journey.at_the_end
