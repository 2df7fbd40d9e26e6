"""A campaign in the editor."""

import re

from game import SCENARIOS
from game.storage.campaign import load_campaign
from game.storage.campaign.editing import CampaignDraft
from game.storage.campaign.reader import campaign_files
from game.storage.folders import scenario_folder
from game.ui.editor.campaign.links import links_of, ranks_of, stops_of
from game.ui.editor.files import open_campaign
from game.ui.editor.playtest import PlaytestScreen
from tests.editor.test_editor import Author

WOVEN = """format = 2
company = [{ id = "tom", type = "pikeman" }]

# First.
[[battles]]
file = "a.toml"
next = "fork"

# Between them.
[[pages]]
id = "fork"
text = "{if tom is dead}Alas.{end}"
choices = [{ text = "On", next = "b" }, { text = "Back", next = "a" }]

# Second.
[[battles]]
file = "b.toml"
must = "tom"
defeat = [{ if = "tom is here", to = "fork" }, "a"]
"""
BATTLE = """format = 2
map = "...."
units = [
  { id = "tom", type = "militia", side = "us", at = "a1", company = true },
  { type = "goblin", side = "them", at = "d1" },
]
triggers = [{ on = "round", say = "tom: Now!" }]
"""


def woven(folder):
    for name, text in {"campaign": WOVEN, "a": BATTLE, "b": BATTLE}.items():
        (folder / f"{name}.toml").write_text(text)
    return CampaignDraft.open(folder / "campaign.toml")


def test_a_branching_campaign_from_nothing():
    game = Author()

    def answer(name):
        game.step()
        game.type(name)
        game.press("return")

    game.clicks("New", "A campaign")
    answer("Salt Road")
    assert game.shows("ready to play")
    game.clicks("Add: Battles", "A new battle…")
    answer("Marsh")
    game.clicks("The First Battle", "Add: A victory leads to", "A new page…")
    answer("Fork")
    game.clicks("Fork", "Add: Choices")
    game.type("Go on.")
    game.clicks("Add: Leads to", "Marsh", "Go up", "Add: Choices")
    game.type("Go home.")
    game.clicks("Add: Leads to", "A new page…")
    answer("Home")
    game.clicks("Home", "Text")
    game.type("They are home.")
    game.clicks("The campaign ends here", "Save")
    campaign = load_campaign(scenario_folder() / "salt_road" / "campaign.toml")
    leads = {id: campaign.leads_to(stop) for id, stop in campaign.stops.items()}
    assert leads == {"the_first_battle": ["fork"], "marsh": [], "fork": ["marsh", "home"], "home": []}


def test_a_battle_is_opened_and_playtested_with_the_company(tmp_path):
    game = Author(woven(tmp_path))
    game.clicks("B", "Playtest")
    assert isinstance(game.top, PlaytestScreen)
    assert game.top.session.scenario.units[0].profile.type == "pikeman"
    game.press("f5")
    game.clicks("Open its map", "Story", "Title")
    game.type("The Bridge")
    game.clicks("Back", "Save")
    assert game.top is game.editor and game.shows("The Bridge")


def test_battles_and_pages_stay_in_their_authors_order(tmp_path):
    draft = woven(tmp_path)
    draft.put(("battles", 1, "must"), "ann")
    draft.put(("name",), "Woven")
    assert draft.text == WOVEN.replace('must = "tom"', 'must = "ann"').replace(
        "}]\n", '}]\nname = "Woven"\n', 1
    )
    draft.swap(("battles", 0), 1)
    assert [line for line in draft.text.splitlines() if line[:1] == "#"] == [
        "# Second.",
        "# Between them.",
        "# First.",
    ]
    draft.append("pages", {"id": "end"})
    draft.put(("battles", 0), None)
    assert [line for line in draft.text.splitlines() if line[:2] == "[["] == [
        "[[pages]]",
        "[[pages]]",
        "[[battles]]",
    ]


def test_a_members_new_id_reaches_into_the_battles(tmp_path):
    game = Author(woven(tmp_path))
    game.clicks("Company", "Tom", "Id")
    game.step()
    game.type("Ned")
    game.clicks("Rename", "Rename")
    assert (tmp_path / "campaign.toml").read_text() == re.sub(r"\btom\b", "ned", WOVEN)
    assert (tmp_path / "b.toml").read_text() == BATTLE.replace("tom", "ned")


def test_links_are_drawn_downward_unless_they_lead_back(tmp_path):
    draft = woven(tmp_path)
    stops, links = stops_of(draft), links_of(draft)
    assert [[stops[place] for place in rank] for rank in ranks_of(list(stops), links)] == [
        ["a"],
        ["fork"],
        ["b"],
    ]
    assert {(stops[it.start], stops[it.end], it.words) for it in links} == {
        ("a", "fork", ""),
        ("fork", "b", "On"),
        ("fork", "a", "Back"),
        ("b", "fork", "defeat · if tom is here"),
        ("b", "a", "defeat"),
    }


def test_a_campaign_that_ships_is_edited_as_a_copy():
    shipped = campaign_files(SCENARIOS)[0]
    draft = open_campaign(shipped)
    assert draft.path.is_relative_to(scenario_folder()) and draft.content == shipped.read_text("utf-8")
    assert all(
        draft.file_of(battle).is_relative_to(scenario_folder().resolve()) for battle in draft.spec.battles
    )
