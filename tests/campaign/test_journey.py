from pathlib import Path

import pytest
from msgspec.structs import replace

from game.model.orders import Act, Walk
from game.play import saves
from game.play.campaign import Journey, journey_of, progress_path, shelved_campaigns
from game.play.campaign.trial import read_past
from game.rules.setup.company import promoted
from game.rules.setup.deployment import deployable, deployed
from game.storage.campaign import load_campaign
from game.storage.files import FileError, write_whole
from game.storage.progress import read_progress
from game.storage.scenario import parse_scenario
from tests.campaign.journeys import KEY, errands, set_out
from tools.simulate.campaign import promote_evenly

SAMPLE = Path(__file__).parents[1] / "samples" / "progress.json"
WIN, LOSE = Walk("move", ((1, 0), (2, 0))), Act("defend")


@pytest.fixture(scope="module")
def watch():
    return load_campaign(shelved_campaigns()["game/campaign"])


def test_a_company_is_carried_through_the_whole_campaign(watch):
    journey = Journey("game/campaign", watch)
    journey.set_difficulty("easy")
    for seed in range(40):
        session = set_out(journey, seed)
        session.notes["battle"] = str(seed)
        for id in journey.usual_party():
            assert session.state.fighters[id].profile.max_hp == journey.company[id].profile.max_hp
        team = session.scenario.side(journey.chapter.side).team
        friends = [side.id for side in session.scenario.sides if side.team == team]
        for side in session.seats:
            session.seat(side, "random" if side not in friends else "recruit")
        while session.poll():
            pass
        assert journey.count(session)
        promote_evenly(journey)
        read_past(journey)
        journey.save()
        journey = journey_of(session)
        if journey.finished:
            break
    assert list(journey.progress.won) == list(watch.old_order)
    assert sum(each.defeats for each in journey.progress.won.values()) == seed + 1 - 10
    assert sum(map(len, journey.progress.promotions.values())) == 9
    assert all(each.profile.bab > watch.company[id].profile.bab for id, each in journey.company.items())


def test_the_campaign_is_mostly_about_ground_and_time(watch):
    scenarios = [chapter.scenarios["normal"] for chapter in watch.chapters]
    assert sum(not scenario.goals for scenario in scenarios) <= 3
    assert len({scenario.grid for scenario in scenarios}) == 12
    assert len({member.profile.look for member in watch.company.values()}) == len(watch.company)
    for chapter, scenario in zip(watch.chapters, scenarios, strict=True):
        assert set(deployable(scenario)) == set(chapter.places)


def test_every_promotion_changes_everyone_who_may_choose_it(watch):
    for promotion in watch.promotions.values():
        for id in promotion.only or watch.company:
            assert promoted(watch.company[id], promotion) != watch.company[id], (promotion.id, id)


def test_weapons_chosen_in_version_1_0_may_still_be_carried(watch):
    assert {"longspear", "dagger"} <= {weapon.id for weapon in watch.company["voss"].choices}


@pytest.mark.parametrize("order", [WIN, LOSE])
def test_a_saved_battle_counts_once_however_often_it_is_finished(order):
    journey = errands()
    path = saves.save_named(set_out(journey), "before")
    journey.save()
    counted = []
    for _ in range(2):
        session = saves.load(path)
        journey = journey_of(session)
        assert not journey.count(session)
        session.answer(order)
        counted.append(journey.count(session))
        journey.save()
    assert counted == [True, False]
    assert (journey.battle, journey.promotions_owed, len(journey.progress.defeats)) == (
        (1, 1, 0) if order is WIN else (0, 0, 1)
    )


@pytest.mark.parametrize(
    "notes", [{"run": "another"}, {"campaign": "own/../../errands"}, {"campaign": "game/campaign"}]
)
def test_a_strangers_battle_belongs_to_no_journey(notes):
    journey = errands()
    journey.save()
    session = set_out(journey)
    assert journey_of(session)
    session.notes |= notes
    assert journey_of(session) is None


def test_a_battle_cannot_skip_ahead():
    journey = errands()
    session = set_out(journey)
    session.notes["chapter"] = "two"
    session.answer(WIN)
    assert not journey.count(session)


def test_a_promotion_must_be_earned():
    journey = errands()
    with pytest.raises(ValueError, match="cannot be given"):
        journey.promote("ann", journey.campaign.promotions["hardy"])


def test_the_sample_progress_still_plays(watch):
    journey = Journey("game/campaign", watch, read_progress(SAMPLE))
    fighters = set_out(journey).state.fighters
    assert (journey.chapter.id, journey.promotions_owed) == ("wagon", 0)
    assert (fighters["hester"].weapon.id, fighters["hester"].at) == ("glaive", (7, 5))
    assert "spear_drill" in fighters["pim"].profile.feats
    assert "maud" in fighters


def test_progress_outlives_an_authors_edits():
    journey = errands()
    journey.progress = replace(
        journey.progress,
        promotions={"ann": ("gone",), "nobody": ("hardy",)},
        weapons={"ann": ("gone", "glaive")},
        party={"ann": (90, 90), "cat": (1, 1)},
    )
    fighters = set_out(journey).state.fighters
    assert (fighters["ann"].weapon.id, fighters["ann"].at, fighters["cat"].at) == (
        "longspear",
        (0, 0),
        (0, 2),
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b'{"version": 1, "ru', "damaged"), (b'{"version": 1}', "damaged"), (b'{"version": 3}', "newer")],
)
def test_bad_progress_is_named_and_kept(content, cause):
    journey, path = errands(), progress_path(KEY)
    write_whole(path, content)
    with pytest.raises(FileError, match=f"{path.name}.*{cause}"):
        read_progress(path)
    kept = journey.save().rpartition(" ")[2]
    assert path.with_name(kept).read_bytes() == content
    assert read_progress(path) == journey.progress


def test_deployment_keeps_to_free_ground_in_the_zone():
    scenario = parse_scenario("""
format = 1
map = '''
......
...#..
......
'''
units = [
  { id = "ogre", type = "ogre", side = "us", at = "a1" },
  { id = "ann", type = "militia", side = "us", at = "c1" },
  { id = "bob", type = "militia", side = "us", at = "c3" },
  { id = "scout", type = "militia", side = "us", at = "f1" },
  { id = "foe", type = "bandit", side = "them", at = "d3" },
]
sides.us.deploy = "a1:d3"
sides.them.deploy = "d3:f3"
""")
    assert deployable(scenario) == ["ogre", "ann", "bob"]
    assert deployable(scenario, {"us": "veteran", "them": "human"}) == ["foe"]
    squares = [(x, y) for x in range(-1, 7) for y in range(-1, 4)]

    def open_to(id):
        return {at for at in squares if deployed(scenario, id, at)}

    assert open_to("ann") == {(2, 0), (3, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
    assert open_to("ogre") == {(0, 0), (0, 1)}
    assert not open_to("scout")
    assert [unit.at for unit in deployed(scenario, "ann", (2, 2)).units[1:3]] == [(2, 2), (2, 0)]
