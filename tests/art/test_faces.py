"""Who is who: a face for each person, and a word to call them by."""

from itertools import combinations

import pygame as pg
import pytest
from msgspec.structs import replace

from game import ASSETS
from game.model.components import Profile
from game.storage.campaign import load_campaign
from game.storage.scenario import parse_scenario
from game.ui.art.outfit import outfit_of
from game.ui.art.portraits import portrait
from game.words.names import short_name, short_names

SHELF = ASSETS.parent / "scenarios"
MAUD = Profile("maud", "Maud", "a", "a", 20, look="kettle")
PX = 36
"""The size of a portrait in the turn order at 720p."""


def unlikeness(one, other):
    """The share of two portraits' pixels that plainly differ, with both in the same side's colours."""
    first, second = (portrait(profile, "blue", PX) for profile in (one, other))
    alike = pg.mask.from_threshold(first, (0, 0, 0), (40, 40, 40, 255), second).count()
    return 1 - alike / PX**2


def lookalikes(profiles):
    return [(a.name, b.name) for a, b in combinations(profiles, 2) if unlikeness(a, b) < 0.05]


def test_no_two_people_of_the_campaign_share_a_portrait():
    campaign = load_campaign(SHELF / "campaign" / "campaign.toml")
    people = {member.profile.name: member.profile for member in campaign.company.values()}
    for chapter in campaign.chapters:
        met = [unit.profile for unit in chapter.scenarios["hard"].everyone]
        met = [profile for profile in met if profile.id not in chapter.places]
        assert not lookalikes(met), chapter.id
        people |= {profile.name: profile for profile in met if not profile.name[-1].isdigit()}
    assert len(people) > len(campaign.company)
    assert not lookalikes(people.values())


@pytest.mark.parametrize("shelf", ["battles", "lessons", "puzzles"])
def test_no_two_fighters_of_one_battle_share_a_portrait(shelf):
    files = sorted((SHELF / shelf).glob("*.toml"))
    assert files
    for file in files:
        everyone = parse_scenario(file.read_text(encoding="utf-8")).everyone
        assert not lookalikes(unit.profile for unit in everyone), file.name


def test_a_face_goes_with_the_name_and_not_with_the_place_in_a_list():
    elsewhere = replace(MAUD, id="guard_7", side="b", max_hp=31)
    assert outfit_of(elsewhere, "blue") == outfit_of(MAUD, "blue")
    assert unlikeness(MAUD, elsewhere) == 0
    assert unlikeness(MAUD, replace(MAUD, name="Col")) > 0.05


@pytest.mark.parametrize("numbered", [lambda n: {"name": f"Guard {n}"}, lambda n: {"id": f"maud_{n}"}])
def test_eight_of_a_kind_wear_eight_colours(numbered):
    eight = [outfit_of(replace(MAUD, **numbered(number)), "blue") for number in range(1, 9)]
    assert len({outfit.favour.tincture for outfit in eight}) == 8


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("Mother Ibbot", "Ibbot"),
        ("Captain Roake", "Roake"),
        ("Quartermaster", "Quartermaster"),
        ("Shield-bearer 2", "Shield-bearer 2"),
        ("Town guard 12", "Guard 12"),
        ("The ogre", "Ogre"),
        ("The Baron's Horse", "Horse"),
        ("Pressed man", "Pressed"),
        ("Sir Odo of Upham", "Odo"),
        ("Tam the Bold", "Tam"),
        ("  Ælfþrýð  ", "Ælfþrýð"),
        ("7", "7"),
        ("", ""),
    ],
)
def test_a_name_is_cut_to_the_word_that_tells(name, word):
    assert short_name(name) == word


def test_names_that_would_be_cut_alike_keep_enough_to_differ():
    names = ("Old Marl", "Young Marl", "Marl", "Big Tam", "Bold Tam", "Sir Odo")
    assert list(short_names(names).values()) == ["O. Marl", "Y. Marl", "Marl", "Big Tam", "Bold Tam", "Odo"]
