"""The battle that most screens are shown with."""

from functools import cache

from game import ASSETS
from game.model.components import Player
from game.model.record import Change
from game.model.scenario import Scenario
from game.play.session import Session
from game.storage.scenario import parse_scenario

LONG_NAME = "Ælfþrýð Ångström-Düsterwald de Saint-Étienne"
_MORE_SIDES = f"""
[sides.north]
name = "Дружина Северного Приграничья и её друзья"
[sides.south]
name = "Οι Φρουροί της Νότιας Γέφυρας του Ποταμού"
[[units]]
type = "ogre"
name = "{LONG_NAME}"
side = "north"
at = "j1"
[[units]]
type = "archer"
name = "{LONG_NAME}"
side = "south"
at = "a7"
"""


def scenario_text(awkward: bool) -> str:
    text = (ASSETS / "starter.toml").read_text(encoding="utf-8")
    if not awkward:
        return text
    for plain, long in {
        '"My Battle"': f'"The Very Last Stand of {LONG_NAME}"',
        "out of the village.": "out of the village, " + "whatever it may cost, " * 6 + "till dawn.",
        "Hold them for five rounds.": "Hold them for five rounds. " * 60,
        "The village is safe.": "The village is safe. " * 60,
        "Smoke rises over the village.": "Smoke rises over the village. " * 60,
        '"The Watch"': f'"The Watch of {LONG_NAME}"',
        'type = "town_guard"': f'type = "town_guard"\nname = "{LONG_NAME}"',
    }.items():
        text = text.replace(plain, long)
    return text + _MORE_SIDES


@cache
def scenario(awkward: bool) -> Scenario:
    return parse_scenario(scenario_text(awkward))


@cache
def played_history(awkward: bool) -> list[Change]:
    seats: dict[str, Player] = {side.id: "recruit" for side in scenario(awkward).sides}
    battle = Session(scenario(awkward), seats, seed=3)
    while battle.poll():
        pass
    return battle.history


def session(awkward: bool, share: float = 0) -> Session:
    """A battle that has been played for some share of its length: 1 is over."""
    history = played_history(awkward)
    return Session(scenario(awkward), seed=3, history=history[: round(len(history) * share)])
