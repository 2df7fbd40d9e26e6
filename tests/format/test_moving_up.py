"""A sound file of format 1 is sound with its first line changed to format 2."""

import re
import shutil

import pytest

from game import SCENARIOS
from game.rules.orders import ADDED_KINDS
from game.storage.campaign import check_campaign
from game.storage.scenario import parse_scenario, scenario_files, stock
from game.storage.scenario.check.report import check_scenario
from tests.format.texts import SAMPLES, changed

NEW_IDS = sorted({*stock(2).unreserved, *stock(2).bodies, *stock(2).traits, *ADDED_KINDS, "fire"})


def moved_up(text):
    return re.sub(r"(?m)^format = 1$", "format = 2", text)


def test_every_sample_and_shipped_scenario():
    paths = [*scenario_files(SCENARIOS), *scenario_files(SAMPLES / "1.0"), SAMPLES / "scenario.toml"]
    for path in paths:
        scenario = parse_scenario(moved_up(path.read_text(encoding="utf-8")), str(path), path.parent)
        assert scenario.format == 2


@pytest.mark.parametrize("moved", ["campaign.toml", "*.toml"])
def test_a_campaign_in_whole_or_in_part(moved, tmp_path):
    folder = shutil.copytree(SAMPLES / "campaign", tmp_path / "campaign")
    for path in folder.glob(moved):
        path.write_text(moved_up(path.read_text(encoding="utf-8")), encoding="utf-8")
    assert check_campaign(folder / "campaign.toml").campaign


@pytest.mark.parametrize(
    "weapon", ['damage = "1d6"\nlength = 5\ngrip = "two"\nrange = 50', 'base = "shortbow"']
)
@pytest.mark.parametrize("kind", ["hp = 7", 'type = "bandit"\nhp = 7'])
def test_a_files_own_things_may_have_the_ids_that_format_2_adds(weapon, kind):
    for id in set(NEW_IDS) - stock(1).types.keys():
        text = f'allow = ["attack {id}", "draw {id}", "move {id}"]\n' + changed("gate =", f"{id} =")
        text += f'[[units]]\ntype = "{id}"\nside = "blue"\nat = "f1"\n'
        text += f"[weapons.{id}]\n{weapon}\n[armour.{id}]\nbonus = 1\n"
        text += f'[types.{id}]\n{kind}\nweapons = ["{id}"]\narmour = "{id}"\n'
        old, new = (parse_scenario(each).units[2] for each in (text, moved_up(text)))
        assert new.weapons == old.weapons
        assert (new.profile.max_hp, new.profile.size, new.profile.feats) == (7, "medium", ())
        assert new.profile.armour == old.profile.armour


def test_a_budget_that_only_the_new_prices_break_is_a_warning():
    dearer = (id for id, it in stock(1).types.items() if stock(2).types[id].profile.cost > it.profile.cost)
    for id in dearer:
        text = changed("..#...\n..#.~.\n......", "......\n" * 6).replace("town_guard", id)
        text += f"[sides.blue]\nbudget = {stock(1).types[id].profile.cost}\n"
        assert [fault.warning for fault in check_scenario(moved_up(text)).faults] == [True]
        assert not check_scenario(text).faults
