"""Second goals, which earn extra pay from a battle that is won."""

from collections.abc import Iterable
from typing import Literal, assert_never

from game.model.events import Event, Forced, Stepped, WardHeld
from game.model.march.run import Extra
from game.model.scenario import Scenario
from game.model.state import State
from game.play.march.battles import CHEST, OURS, THEIRS
from game.words.goals import unit_name
from game.words.translation import _

WARDS = 2
SWIFT_ROUND = 3
Standing = Literal["met", "open", "failed"]
"""`met` is as things stand: it would be paid if the battle were won now."""


def _leader(scenario: Scenario) -> str:
    """The price is on the dearest head."""
    foes = [unit.profile for unit in scenario.everyone if unit.profile.side == THEIRS]
    return max(foes, key=lambda foe: foe.cost).id


def extra_text(extra: Extra, scenario: Scenario) -> str:
    texts: dict[Extra, str] = {
        "chest": _("Step on the strongbox, or defeat every enemy"),
        "bounty": _("Bring down {unit}").format(unit=unit_name(scenario, _leader(scenario))),
        "unhurt": _("Let nobody fall"),
        "swift": _("Win by the end of round {round}").format(round=SWIFT_ROUND),
        "wards": _("Hold {count} enemies with a ward").format(count=WARDS),
    }
    return texts[extra]


def standing(extra: Extra, state: State, events: Iterable[Event]) -> Standing:
    ours = {id for id, fighter in state.fighters.items() if fighter.profile.side == OURS}
    match extra:
        case "chest":
            chest = state.scenario.zones[CHEST]
            met = any(isinstance(e, Stepped | Forced) and e.unit in ours and e.to in chest for e in events)
            # With nobody left to stop it, the company can walk over to it.
            met = met or all(fighter.id in ours for fighter in state.standing)
        case "bounty":
            met = bool((leader := state.fighters.get(_leader(state.scenario))) and leader.down)
        case "wards":
            met = sum(type(event) is WardHeld and event.unit in ours for event in events) >= WARDS
        case "unhurt":
            return "failed" if any(state.fighters[id].down for id in ours) else "met"
        case "swift":
            return "failed" if state.round.number > SWIFT_ROUND else "met"
        case _:
            assert_never(extra)
    return "met" if met else "open"
