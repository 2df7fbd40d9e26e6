"""A pack's own translations."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from game.cli.app import app
from game.play.campaign import Journey
from game.storage.campaign import load_campaign
from game.storage.languages.catalogues import speak
from game.storage.languages.stories import retold
from game.storage.march.atlas import load_atlas
from game.storage.scenario import find_scenario, load_scenario
from game.words.goals import goal_text
from game.words.translation import stock
from tests.campaign import tales

FORD = """
format = 2
name = "The Ford"
briefing = "{if spared}He lives.{else}He is gone.{end}"
flags = { spared = 1 }
map = '''
......
......
'''
zones = { far_bank = "f1:f2" }
goals = [{ side = "red", kind = "reach", zone = "far_bank" }]
units = [
  { id = "a", name = "Eel 2", side = "red", at = "a1", type = "town_guard" },
  { id = "b", side = "blue", at = "e1", type = "goblin" },
]
"""
SPANISH = {
    "The Ford": "El vado 100%s",
    "Eel": "Anguila",
    "far bank": "otra orilla",
    "{if spared}He lives.{else}He is gone.{end}": "{if spared}Vive.{else}Se fue.{end}",
}


def run(*words, code=0):
    result = CliRunner().invoke(app, list(words))
    assert result.exit_code == code, result.output
    return result.output


@pytest.fixture(autouse=True)
def po(shelf, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()
    Path("mine/crossing.toml").write_text(FORD)
    run("translate", "mine", "ES")
    text = (path := Path("mine/es.po")).read_text("utf-8")
    assert "Longspear" not in text
    for english, spanish in SPANISH.items():
        text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{spanish}"')
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    return path


@pytest.mark.parametrize("source", ["mine", "mine/crossing.toml"])
def test_it_travels_with_its_pack(source, po):
    if source != "mine":
        po.rename("mine/crossing.es.po")
    run("pack", source, "a.zip")
    run("install", "a.zip")
    assert load_scenario(find_scenario("crossing")).name == "The Ford"
    speak("es")
    ford = load_scenario(find_scenario("crossing"))
    assert (ford.name, ford.briefing) == ("El vado 100%s", "{if spared}Vive.{else}Se fue.{end}")
    assert (ford.units[0].profile.id, ford.units[0].profile.name) == ("a", "Anguila 2")
    assert "otra orilla" in goal_text(ford, ford.goals[0])


def test_a_new_template_loses_no_translation(po):
    Path("mine/crossing.toml").write_text(FORD.replace("The Ford", "The Weir"))
    for _again in range(2):
        assert "1 no longer used" in run("translate", "mine", "es")
    assert all(text in po.read_text("utf-8") for text in ("The Weir", *SPANISH.values()))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"Anguila"', b'"Anguila', "straight quotes"),
        (b'"Anguila"', b'"Anguil\xe1"', "not UTF-8"),
        (b'"Anguila"', b'"{0.__class__}"', "{0.__class__}"),
        (b'msgstr "Anguila"', b"", "one msgstr"),
        (b"Se fue.{end}", b"Se fue.", "no {end}"),
        pytest.param(b'"Anguila"', b'""' + b"\n" * 40_000, "limit", id="long"),
    ],
)
def test_a_bad_one_is_named_by_its_line_and_stops_no_battle(old, new, cause, po):
    po.write_bytes(po.read_bytes().replace(old, new))
    assert re.search(rf"es\.po:\d\d+: .*{re.escape(cause)}", run("check", "mine", code=2))
    run("pack", "mine", "a.zip", code=2)
    speak("es")
    ford = load_scenario(Path("mine/crossing.toml"))
    assert ford.units[0].profile.name == "Eel 2" or "He lives" in ford.briefing


def test_an_addition_to_the_march_is_translated_too(home):
    (folder := home / "scenarios/friars").mkdir(parents=True)
    band = 'name = "Friars"\nregions = ["levels"]\nbattles = ["ford"]\ntypes = ["levy"]'
    (folder / "march.toml").write_text(f"format = 2\n[bands.monks]\n{band}")
    assert "1 to translate" in run("translate", str(folder), "es")
    text = (folder / "es.po").read_text().replace('"Friars"\nmsgstr ""', '"Friars"\nmsgstr "Frailes"')
    (folder / "es.po").write_text(text)
    speak("es")
    assert stock(load_atlas()[0].bands["monks"].name) == "Frailes"


def test_a_campaign_still_ends_when_all_its_words_are_translated():
    text = """wiped_out = "dust"
pages = [{ id = "dust", ending = true }]
battles = [{ battle(one), die = ["ann", "bob", "cat"] }, { battle(two) }]"""
    campaign = retold(load_campaign(tales.write(text)), lambda passage: f"{passage.text} (es)")
    tales.fight(journey := Journey(tales.KEY, campaign))
    assert journey.page.name == "Dust (es)"
