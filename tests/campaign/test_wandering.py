"""Random stories, played at random: none is stuck, and none goes where the checker says that it cannot."""

from random import Random

import msgspec
import pytest

from game.play.campaign import Journey
from game.play.campaign.trial import journey_at, promote_evenly
from game.rules.campaign.survey import Survey
from game.storage.campaign import check_campaign
from game.storage.progress import CampaignProgress
from game.ui.campaign.milestones import stones
from tests.campaign.tales import LOSE, WIN, fight, place, write

BATTLES, PAGES = ["b0", "b1", "b2"], ["p0", "p1", "p2"]
TESTS = ["a", "not a", "n >= 2", "n < 2", "seen", "bob is dead", "cat is here", "bob is alive, a"]
DEEDS = [
    'set = "a"',
    'set = "not a"',
    'add = "n"',
    'join = "cat"',
    'leave = "bob"',
    'die = "ann"',
    "heal = true",
]


def story(luck):
    def links(key="next"):
        stops = [*BATTLES, *PAGES, "end"]
        ways = (
            f'{{ if = "{luck.choice(TESTS)}", to = "{luck.choice(stops)}" }}'
            for _ in range(luck.randint(0, 2))
        )
        return f"{key} = [{', '.join((*ways, repr(luck.choice(stops))))}]"

    def choice(words):
        return f'{{ text = "{words}", {luck.choice(DEEDS)}, {links()}, if = "{luck.choice(TESTS)}" }}'

    on = luck.sample(["injuries", "loot", "wear", "purse", "recruits"], luck.randint(0, 3))
    battles = (f"{{ battle({id}), {luck.choice(DEEDS)}, {links()}, {links('defeat')} }}" for id in BATTLES)
    pages = (f'{{ id = "{id}", {links()}, choices = [{choice("x")}, {{ text = "y" }}] }}' for id in PAGES)
    return f"""flags.doom = 1
stakes = {{ death = true, death_odds = 60, {"".join(f"{each} = true, " for each in on)}most = 8 }}
battles = [{", ".join(battles)}]
pages = [{", ".join(pages)}, {{ id = "end", ending = true }}]"""


@pytest.mark.parametrize("seed", range(6))
def test_a_random_story(seed):
    luck = Random(seed)
    campaign = check_campaign(write(story(luck), '{ on = "enter", zone = "b1", set = "seen" },')).campaign
    reachable = Survey(campaign).reached
    last = list(reachable)[-1]
    assert journey_at(campaign, last).progress.trail[-1].stop == last
    journey = Journey("", campaign, CampaignProgress(version=2, run=str(seed)), kept=False)
    for _step in range(12):
        stored = msgspec.json.decode(msgspec.json.encode(journey.progress), type=CampaignProgress)
        assert Journey("", campaign, stored).progress == journey.progress
        assert any(stone.stop for stone in stones(journey))
        if journey.at_the_end:
            break
        assert place(journey) in reachable
        promote_evenly(journey)
        if journey.page:
            journey.choose(luck.choice(journey.choices)[0])
        else:
            fight(journey, luck.choice([WIN, WIN, LOSE]))
