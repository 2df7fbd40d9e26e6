"""The dice stay with the host: what it rolls with, and what is cut from all that it sends."""

import secrets

from msgspec.structs import replace

from game.engine.even import is_foretold
from game.model.events import DiceFixed
from game.model.record import Change, DiceState
from game.model.scenario import Scenario
from game.model.triggers import FixDice

_NO_DICE = DiceState(0)


def hosted_dice(dice: DiceState, seed: int | None) -> DiceState:
    """A seed can be found from a few rolls, so unless one is asked for, the dice get a key that cannot.

    A save gets a new key too, since its guests may have seen rolls that came after it.
    """
    if seed is None:
        return replace(dice, key=secrets.token_bytes(32))
    return replace(dice, seed=seed % 2**63, key=b"")


def public_scenario(scenario: Scenario) -> Scenario:
    triggers = tuple(
        replace(trigger, dice=(), then=tuple(each for each in trigger.then if type(each) is not FixDice))
        for trigger in scenario.triggers
    )
    return replace(scenario, seed=None, dice=(), even=is_foretold(scenario), triggers=triggers)


def public_change(change: Change) -> Change:
    events = tuple(event for event in change.events if type(event) is not DiceFixed)
    return replace(change, dice=_NO_DICE, events=events)
