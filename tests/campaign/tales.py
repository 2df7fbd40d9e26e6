"""Small campaigns with branches and stakes, written from a few lines, and battles decided by decree."""

import re
from pathlib import Path

from game.model.orders import Act, Walk
from game.play.campaign import Journey, progress_path
from game.storage.campaign import check_campaign, load_campaign
from game.storage.files import write_whole
from game.storage.folders import scenario_folder
from game.storage.progress import read_progress
from tests.campaign.journeys import set_out

KEY = "own/tale"
COMPANY = """format = 2
company = [
  { id = "ann", type = "town_guard", choices = ["glaive"] },
  { id = "bob", type = "militia" },
  { id = "cat", type = "archer" },
]
promotions.hardy = { hp = 6, times = 5 }
"""
FIELD = """format = 2
name = "NAME"
map = '''
...~..
.#.~..
...~..
'''
units = [
  { id = "first", type = "militia", side = "us", at = "a1", company = true, initiative = 30 },
  { id = "second", type = "militia", side = "us", at = "a3", company = true, initiative = 20 },
  { id = "foe", type = "bandit", side = "them", at = "f2", initiative = 1 },
]
goals = [{ side = "us", kind = "reach", zone = "c1:c3" }]
triggers = [
  { on = "order", order = "defend", side = "us", win = "them" },
  { on = "enter", zone = "b1", unit = "first", if = "doom", harm = { unit = "second", damage = 999 } },
  TRIGGERS
]
"""
WIN, LOSE = Walk("move", ((1, 0), (2, 0))), Act("defend")
DEADLY = "stakes = { death = true, death_odds = 100 }\n"


def write(text, triggers="", company=COMPANY, field=FIELD):
    """Each `battle(x)` in `text` is a battle of its own called x. The flag `doom` fells its second place."""
    folder = scenario_folder() / "tale"
    for id in re.findall(r"battle\((\w+)\)", text):
        battle = field.replace("NAME", id.title()).replace("TRIGGERS", triggers)
        write_whole(folder / f"{id}.toml", battle.encode())
    text = re.sub(r"battle\((\w+)\)", r'file = "\1.toml"', text)
    write_whole(folder / "campaign.toml", (company + text).encode())
    return folder / "campaign.toml"


def opened(text=None, **more):
    """The journey as a copy of the game finds it, after its author has written `text`."""
    path = write(text, **more) if text else scenario_folder() / "tale" / "campaign.toml"
    return Journey(KEY, load_campaign(path), read_progress(progress_path(KEY)))


def said(text, **more):
    return [fault.message for fault in check_campaign(write(text, **more)).faults]


def fight(journey, order=WIN):
    session = set_out(journey)
    session.answer(order)
    assert journey.count(session)
    return session


def choose(journey, words=None):
    journey.choose(next((each for each, _afforded in journey.choices if each.text == words), None))


def place(journey):
    return (journey.page or journey.chapter).id


def adventure(folder):
    """The manual's own, as its reader would save it."""
    page = (Path(__file__).parents[2] / "docs" / "campaigns.md").read_text(encoding="utf-8")
    for text, name in re.findall(r"```toml\n(# (\S+)\n.*?)```", page, re.DOTALL):
        write_whole(folder / "toll" / name, text.encode())
    return folder / "toll" / "campaign.toml", re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1].splitlines()
