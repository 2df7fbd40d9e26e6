import shutil

import pytest

from game.model.campaign import Pick
from game.rules.setup.company import battle_scenario, company_at, promotions_open, usual_picks
from game.storage.campaign import check_campaign, list_campaigns, load_campaign
from game.storage.scenario import ScenarioError, list_scenarios, load_scenario
from tests.format.texts import SAMPLES, changed


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLES / "campaign", tmp_path / "road")


def edit(path, old, new):
    path.write_text(changed(old, new, path.read_text()))


def fighters(scenario):
    return {unit.profile.id: unit for unit in scenario.units}


def test_the_company_takes_the_stand_ins_places_and_their_lines(folder):
    campaign = load_campaign(folder / "campaign.toml")
    picks = [Pick("wren"), Pick("brenna", ("glaive",))]
    scenario = battle_scenario(campaign, 1, {"brenna": ["hardy", "drill"]}, picks, "normal")
    brenna, wren = fighters(scenario)["brenna"], fighters(scenario)["wren"]
    assert (brenna.at, wren.at, wren.profile.side) == ((1, 1), (0, 0), "watch")
    assert brenna.profile.max_hp == campaign.company["brenna"].profile.max_hp + 6
    assert "spear_drill" in brenna.profile.feats
    assert [weapon.id for weapon in brenna.weapons] == ["glaive"]
    assert scenario.triggers[0].say[0].speaker == "wren"


def test_difficulty_changes_only_the_foes_and_a_battle_may_override_it(folder):
    campaign, alone = load_campaign(folder / "campaign.toml"), fighters(load_scenario(folder / "road.toml"))
    easy, hard = (
        battle_scenario(campaign, 1, {}, usual_picks(campaign, 1), level) for level in ("easy", "hard")
    )
    hp = alone["bandit"].profile.max_hp
    assert list(fighters(easy)) == ["brenna", "tom", "bandit"]
    assert list(fighters(hard)) == ["brenna", "tom", "bandit", "wolf", "archer"]
    assert [side.seat for side in easy.sides + hard.sides] == ["human", "recruit", "human", "veteran"]
    assert [fighters(s)["bandit"].profile.max_hp for s in (easy, hard)] == [round(hp * 0.8), round(hp * 1.2)]
    assert [fighters(hard)[id].profile.attack_bonus for id in ("bandit", "brenna")] == [1, 0]


@pytest.mark.parametrize(
    ("battle", "picks"),
    [
        (0, [Pick("brenna"), Pick("wren")]),
        (1, [Pick("tom"), Pick("wren")]),
        (1, [Pick("brenna")]),
        (1, [Pick("brenna"), Pick("brenna")]),
        (1, [Pick("brenna"), Pick("tom", ("glaive",))]),
    ],
)
def test_a_party_that_the_campaign_does_not_allow_is_refused(folder, battle, picks):
    with pytest.raises(ValueError, match=r"takes|carry"):
        battle_scenario(load_campaign(folder / "campaign.toml"), battle, {}, picks, "normal")


def test_which_promotions_are_open(folder):
    campaign = load_campaign(folder / "campaign.toml")

    def offered(member, *taken):
        return [promotion.id for promotion in promotions_open(campaign, 1, {member: taken}, member)]

    assert offered("brenna") == offered("tom", "hardy") == ["hardy"]
    assert offered("brenna", "hardy") == ["hardy", "drill"]
    assert offered("brenna", "hardy", "hardy", "drill") == []


def test_a_promotion_for_everyone_reaches_later_recruits(folder):
    edit(folder / "campaign.toml", "before =", 'everyone = "hardy"\nbefore =')
    campaign = load_campaign(folder / "campaign.toml")
    assert company_at(campaign, 0, {}) == {id: campaign.company[id] for id in ("brenna", "tom")}
    assert company_at(campaign, 1, {})["wren"].profile.max_hp == campaign.company["wren"].profile.max_hp + 6


def test_a_place_that_a_goal_depends_on_is_the_one_filled(folder):
    edit(folder / "campaign.toml", "before =", "size = 1\nbefore =")
    edit(
        folder / "road.toml",
        "[[triggers]]",
        '[[goals]]\nside = "bandits"\nkind = "slay"\nunit = "second"\n[[triggers]]',
    )
    scenario = battle_scenario(load_campaign(folder / "campaign.toml"), 0, {}, [Pick("tom")], "easy")
    assert {id: unit.at for id, unit in fighters(scenario).items()} == {"tom": (0, 0), "bandit": (8, 1)}
    assert scenario.goals[0].unit == "tom"


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("campaign", '"road.toml"', '"raod.toml"', "did you mean `road.toml`?"),
        ("campaign", '"road.toml"', '"../road.toml"', "outside"),
        ("campaign", '"road.toml"', '"campaign.toml"', "this is a campaign"),
        ("campaign", 'joins = "second"', 'joins = "secnd"', "did you mean `second`?"),
        ("campaign", "before =", 'must = "wren"\nbefore =', "has not joined"),
        ("campaign", 'must = ["brenna"]', "size = 3", "has 2 places"),
        ("campaign", 'id = "tom"', 'id = "wolf"', "both one of the company and another"),
        ("road", '"bandit"', '"bandti"', "did you mean `bandit`?"),
    ],
)
def test_faults_of_a_campaign_and_of_its_battles(folder, file, old, new, said):
    edit(folder / f"{file}.toml", old, new)
    entry = check_campaign(folder / "campaign.toml")
    assert entry.campaign is None
    assert said in entry.faults[0].message
    assert entry.faults[0].file == str(folder / f"{file}.toml")
    with pytest.raises(ScenarioError):
        load_campaign(folder / "campaign.toml")


def test_campaigns_and_scenarios_are_listed_apart(folder):
    assert [entry.campaign.name for entry in list_campaigns(folder.parent)] == ["The River Road"]
    assert [entry.name for entry in list_scenarios(folder.parent)] == ["The Road"]
