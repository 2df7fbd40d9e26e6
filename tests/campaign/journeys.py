"""A campaign small enough to decide in a round, and ways to play it."""

from game.play.campaign import Journey
from game.storage.campaign import load_campaign
from game.storage.files import write_whole
from game.storage.folders import scenario_folder

CAMPAIGN = """
format = 1
name = "Errands"
company = [
  { id = "ann", type = "town_guard", choices = ["glaive"] },
  { id = "bob", type = "militia" },
  { id = "cat", type = "archer" },
]
promotions.hardy = { hp = 6, times = 2 }
difficulties.hard = { hp_percent = 200 }
battles = [
  { id = "one", file = "errand.toml", must = ["ann"], before = "Dawn.", after = "Noon." },
  { id = "two", file = "errand.toml", after = "Dusk." },
]
"""
ERRAND = """
format = 1
name = "Errand"
map = '''
...~..
.#.~..
...~..
'''
units = [
  { id = "ann", type = "militia", side = "us", at = "a1", company = true, initiative = 30 },
  { id = "other", type = "militia", side = "us", at = "a3", company = true, initiative = 20 },
  { id = "foe", type = "bandit", side = "them", at = "f2", initiative = 1 },
]
goals = [{ side = "us", kind = "reach", zone = "c1:c3" }]
sides.us.deploy = "a1:b3"
triggers = [{ on = "order", order = "defend", side = "us", win = "them" }]
"""
KEY = "own/errands"


def errands():
    """Install the campaign as the player's own. Reaching column c wins a battle, and defending loses it."""
    folder = scenario_folder() / "errands"
    write_whole(folder / "campaign.toml", CAMPAIGN.encode())
    write_whole(folder / "errand.toml", ERRAND.encode())
    return Journey(KEY, load_campaign(folder / "campaign.toml"))


def set_out(journey, seed=1):
    return journey.set_out(journey.scenario(journey.usual_party()), seed)
