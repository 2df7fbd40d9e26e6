"""A campaign's types and gear serve its battles, however a battle is opened."""

import pytest
from typer.testing import CliRunner

from game.cli.app import app
from game.storage.campaign import load_campaign
from game.storage.files import write_whole
from game.storage.folders import scenario_folder
from game.storage.scenario import ScenarioError, load_scenario, stock
from game.storage.scenario.edit.document import Document
from game.ui.screens.picker import PickerScreen
from tests.campaign.journeys import ERRAND, errands
from tests.ui.driver import Driver

CAMPAIGN = """
format = 2
company = [{ id = "ann", type = "militia" }, { id = "bob", type = "militia" }]
battles = [{ file = 'Maps\\Errand.toml' }]
weapons.tusk = { damage = "2d4", length = 1, grip = "natural" }
weapons.dagger = { damage = "3d6" }
armour.bristles = { bonus = 3 }
bodies.hog = { parts = ["torso", "legs"] }
traits.surly = { bonuses = [{ on = "attack", add = 1 }] }
types.hog = { hp = 77, weapons = ["tusk", "dagger"], armour = "bristles", body = "hog", traits = ["surly"] }
"""
HOG = ERRAND.replace('"bandit"', '"hog"').replace("format = 1", "format = 2")


def written(folder, campaign=CAMPAIGN, battle=HOG):
    write_whole(folder / "campaign.toml", campaign.encode())
    write_whole(folder / "maps" / "errand.toml", battle.encode())
    return folder / "maps" / "errand.toml"


def test_a_battle_has_them_in_its_campaign_alone_and_in_the_editor(tmp_path):
    path = written(tmp_path)
    in_campaign = load_campaign(tmp_path / "campaign.toml").chapters[0].scenarios["normal"]
    for scenario in (in_campaign, load_scenario(path), Document.open(path).report.scenario):
        hog = scenario.units[-1]
        assert (hog.profile.max_hp, hog.profile.armour.bonus, hog.profile.body.id) == (77, 3, "hog")
        assert (hog.profile.own_traits[0].id, hog.weapons[1].dice("medium")) == ("surly", (3, 6))
    assert CliRunner().invoke(app, ["check", str(path)]).exit_code == 0


def test_a_battle_may_change_one_for_itself(tmp_path):
    hog = load_scenario(written(tmp_path, battle=HOG + "types.hog.speed = 10")).units[-1].profile
    assert (hog.max_hp, hog.speed) == (77, 10)


@pytest.mark.parametrize("old", ["campaign", "battle"])
def test_in_format_1_a_campaign_does_not_change_its_battles_stock(tmp_path, old):
    texts = {"campaign": CAMPAIGN, "battle": HOG}
    texts[old] = texts[old].replace("format = 2", "format = 1")
    assert load_scenario(written(tmp_path, **texts)).units[-1].weapons[1] in (
        stock(format).weapons["dagger"] for format in (1, 2)
    )


def test_a_battle_beside_a_broken_campaign_is_told_why_a_type_is_unknown(tmp_path):
    written(tmp_path, CAMPAIGN + "[").rename(tmp_path / "errand.toml")
    with pytest.raises(ScenarioError, match=r"campaign\.toml` has faults of its own"):
        load_scenario(tmp_path / "errand.toml")


def test_a_campaigns_battles_are_not_listed_among_the_single_ones():
    errands()
    write_whole(scenario_folder() / "errands" / "spare.toml", ERRAND.replace("Errand", "Spare").encode())
    game = Driver(lambda app: PickerScreen(app, "own"), blind=True)
    game.until(lambda: "Spare" in game.labels())
    assert [entry.name for entry in game.top.entries] == ["Spare"]
