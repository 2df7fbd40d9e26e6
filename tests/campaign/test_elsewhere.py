"""Progress outlasts what happens outside this copy of the game: another copy, or an author's update."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from game.model.orders import Act, Walk
from game.play import saves
from game.play.campaign import Journey, progress_path
from game.play.lessons import passed_lessons, record_passed
from game.storage.campaign import load_campaign
from game.storage.folders import scenario_folder
from game.storage.progress import read_progress
from game.storage.settings import load_settings, save_settings
from game.ui.campaign.muster import MusterScreen
from game.ui.campaign.road import RoadScreen
from game.ui.campaign.shelf import ShelfScreen
from tests.campaign.journeys import CAMPAIGN, KEY, errands, set_out
from tests.ui.driver import Driver

ONE = '  { id = "one", file = "errand.toml", must = ["ann"], before = "Dawn.", after = "Noon." },\n'
TWO = '  { id = "two", file = "errand.toml", after = "Dusk." },\n'
LONGER = CAMPAIGN.replace(TWO, TWO + TWO.replace("two", "three"))


def opened(text=None):
    """The journey as a copy of the game finds it, after its author has written `text`."""
    path = scenario_folder() / "errands" / "campaign.toml"
    if text:
        path.write_text(text)
    return Journey(KEY, load_campaign(path), read_progress(progress_path(KEY)))


def finish(journey, order=None, attempt="first"):
    session = set_out(journey)
    session.notes["battle"] = attempt
    session.answer(order or Walk("move", ((1, 0), (2, 0))))
    assert journey.count(session)
    return journey.save()


def promote(journey, member):
    journey.promote(member, journey.promotions_open[member][0])
    return journey.save()


@pytest.fixture
def begun():
    errands()
    journey = opened(LONGER)
    journey.save()
    return journey


def test_a_stale_copy_adds_its_changes_to_the_others_victories(begun):
    stale = opened()
    finish(begun)
    promote(begun, "bob")
    stale.arm("ann", 0, "glaive")
    stale.set_difficulty("hard")
    finish(stale, Act("defend"))
    now = opened()
    assert now.progress == stale.progress
    assert (now.battle, now.progress.promotions, now.progress.defeats) == (1, {"bob": ("hardy",)}, ())
    assert (now.carried("ann")[0], now.progress.difficulty, now.progress.party) == ("glaive", "hard", {})


def test_defeats_in_two_copies_both_count(begun):
    other = opened()
    finish(begun, Act("defend"), "mine")
    finish(other, Act("defend"), "theirs")
    assert len(opened().progress.defeats) == 2


@pytest.mark.parametrize(("victories", "promoted"), [(1, ["ann"]), (2, ["ann", "bob"])])
def test_two_copies_hand_out_only_the_promotions_earned(begun, victories, promoted):
    for _ in range(victories):
        finish(begun)
    other = opened()
    promote(begun, "ann")
    assert ("already handed out" in promote(other, "bob")) == (victories == 1)
    assert list(opened().progress.promotions) == promoted


def test_of_two_journeys_begun_apart_the_longer_goes_on_and_the_other_is_kept():
    errands()
    first, second, idle = opened(LONGER), opened(), opened()
    finish(first)
    finish(first)
    idle.save()
    aside = finish(second).rpartition(" ")[2]
    assert opened().battle == idle.battle == second.battle == 2
    assert list(read_progress(progress_path(KEY).with_name(aside)).won) == ["one"]


def test_beginning_again_forgets_only_what_the_player_was_shown(begun):
    game = Driver(ShelfScreen, blind=True)
    game.until(lambda: "Errands" in game.labels())
    game.click("Errands")
    finish(begun)
    for battle in (1, 0):
        game.click("Begin again")
        game.click("Forget them")
        assert opened().battle == battle


def test_a_muster_that_another_copy_has_overtaken_leads_back_to_the_road(begun):
    stale = opened()
    game = Driver(lambda app: MusterScreen(app, stale), blind=True)
    for _ in range(3):
        finish(begun)
    game.click("In hand: Glaive")
    assert isinstance(game.top, RoadScreen) and opened().at_the_end


def test_lessons_passed_at_once_are_all_kept():
    names = {f"lesson {number}" for number in range(8)}
    with ThreadPoolExecutor(4) as copies:
        list(copies.map(lambda name: record_passed({name}), names))
    assert passed_lessons() == names


def test_each_copy_writes_only_the_settings_that_it_changed():
    first, _ = load_settings()
    first.keys["undo"] = "z"
    save_settings(first)
    second, _ = load_settings()
    first.music_volume, first.keys = 0.1, {"rules": "h"}
    second.window, second.keys["ward"] = (800, 600), "x"
    for copy in (first, second, first, second):
        save_settings(copy)
    now, _ = load_settings()
    assert (now.music_volume, now.window, now.keys) == (0.1, (800, 600), {"rules": "h", "ward": "x"})


@pytest.mark.parametrize(
    ("old", "new", "chapter", "held", "owed"),
    [
        ("promotions.hardy", "promotions.tough", "two", 0, 1),
        ('"bob"', '"rob"', "two", 0, 1),
        ('  { id = "bob", type = "militia" },\n', "", "two", 0, 1),
        ('type = "militia"', 'type = "militia", joins = "three"', "two", 0, 1),
        ("times = 2", 'only = ["ann"]', "two", 1, 0),
        ('"one"', '"dawn"', "two", 1, 0),
        (ONE, "", "two", 1, 0),
        (ONE + TWO, TWO + ONE, "two", 1, 0),
        (ONE, TWO.replace("two", "prologue") + ONE, "prologue", 1, 0),
        ('id = "one"', 'id = "one", promotions = 0', "two", 1, 0),
    ],
)
def test_after_an_update_a_promotion_is_kept_or_given_back(begun, old, new, chapter, held, owed):
    finish(begun)
    promote(begun, "bob")
    assert old in LONGER
    opened(LONGER.replace(old, new)).save()
    journey = opened()

    def gained():
        usual = journey.campaign.company
        return sum(each.profile.max_hp - usual[id].profile.max_hp for id, each in journey.company.items())

    assert (journey.chapter.id, gained(), journey.promotions_owed) == (chapter, 6 * held, owed)
    finish(journey)
    while journey.promotions_owed:
        promote(journey, next(id for id, offers in journey.promotions_open.items() if offers))
    assert gained() == 12


def test_a_battle_in_hand_follows_its_new_id_and_title(begun):
    finish(begun)
    saves.save_named(set_out(begun), "midway")
    for id in ("dusk", "dark"):
        opened(LONGER.replace('"two"', f'"{id}"')).save()
    errand = scenario_folder() / "errands" / "errand.toml"
    errand.write_text(errand.read_text().replace("Errand", "Chore"))
    assert opened().battle_in_hand().label.name == "midway"


def test_a_new_battle_in_the_place_of_a_won_one_is_still_to_be_fought(begun):
    finish(begun)
    errand = scenario_folder() / "errands" / "errand.toml"
    errand.with_name("new.toml").write_text(errand.read_text().replace("Errand", "Ambush"))
    assert opened(LONGER.replace(ONE, '{ file = "new.toml" },')).chapter.id == "new"
