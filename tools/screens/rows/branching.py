"""The screens of a campaign with branches and stakes, made from the game's own people and battles."""

from functools import cache
from io import BytesIO

import pygame
from msgspec.structs import replace

from game.model.campaign import Campaign, PageChoice, Sequel, StoryLink, StoryPage
from game.model.people.company import ALL_STAKES
from game.play.campaign import Journey, shelved_campaigns
from game.play.campaign.trial import journey_at
from game.rules.people.growth import injured, with_person
from game.storage.campaign import load_campaign
from game.ui.app import App
from game.ui.campaign.muster import MusterScreen
from game.ui.campaign.page import read_on
from game.ui.campaign.road import RoadScreen
from tools.screens.rows import row


def _picture() -> bytes:
    surface, file = pygame.Surface((320, 180)), BytesIO()
    surface.fill("#55707f")
    pygame.draw.polygon(surface, "#39482f", [(0, 180), (90, 70), (170, 140), (240, 90), (320, 180)])
    pygame.image.save(surface, file, "picture.png")
    return file.getvalue()


@cache
def _branching(awkward: bool) -> Campaign:
    """A defeat, a page with choices and a shop, another battle, and an ending."""
    whole = load_campaign(shelved_campaigns()["game/campaign"])
    first, second, third = (replace(each, must=(), outcome=Sequel()) for each in whole.chapters[:3])
    text, lost = " ".join([whole.description] * (40 if awkward else 2)), next(iter(whole.company))
    choices = tuple(
        PageChoice(each.description * (1 + awkward), outcome=Sequel(pay=-60 * at), next=(StoryLink(to.id),))
        for at, (each, to) in enumerate(zip(whole.company.values(), [second, third] * 3, strict=False))
    )
    fork = StoryPage(
        "fork", whole.name, text, "view", Sequel(pay=40), choices[: 6 if awkward else 3], shop=True
    )
    end = (StoryLink("end"),)
    return replace(
        whole,
        start="",
        chapters=(
            replace(first, next=end, defeat=(StoryLink("fork"),)),
            replace(second, next=end, defeat=()),
            replace(third, next=end, defeat=()),
        ),
        pages=(fork, StoryPage("end", whole.name, text, "view" * awkward, Sequel(die=(lost,)), ending=True)),
        stakes=ALL_STAKES,
        purse=50,
        wiped_out="",
        pictures={"view": _picture()},
    )


def _past_the_fork(awkward: bool) -> Journey:
    journey = journey_at(_branching(awkward), _branching(awkward).chapters[1].id)
    company = journey.progress.company
    assert company
    person = company.person(journey.usual_party()[0])
    for injury in list(journey.campaign.lore.injuries.values())[: 5 if awkward else 1]:
        person = injured(person, injury)
    journey.trade(with_person(company, person), None)
    return journey


@row
def campaign_page(app: App, awkward: bool) -> None:
    read_on(app, journey_at(_branching(awkward), "fork"))


@row
def campaign_ending(app: App, awkward: bool) -> None:
    read_on(app, journey_at(_branching(awkward), "end"))


@row
def campaign_way_taken(app: App, awkward: bool) -> None:
    app.push(road := RoadScreen(app, _past_the_fork(awkward)))
    road.choose(1)


@row
def campaign_muster_with_stakes(app: App, awkward: bool) -> None:
    app.push(MusterScreen(app, _past_the_fork(awkward)))
