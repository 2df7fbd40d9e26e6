"""Taking in what a host sends, which is vetted as a stranger's save is."""

import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from game.model.record import Change, DiceState, fold
from game.model.scenario import Scenario
from game.model.state import State
from game.net.protocol import Setting
from game.play.dice import Dice
from game.play.saves import rehearse
from game.play.skirmish.plan import MAX_BAND, POINTS
from game.play.skirmish.warbands import roster
from game.rules.setup.muster import opening_state
from game.storage.vetting import Unsound, vet
from game.words.translation import _


def _seats(scenario: Scenario) -> dict[str, str]:
    return {side.id: side.seat for side in scenario.sides}


def field_of(setting: Setting) -> State:
    """The fighters as they stand before the battle. Raises, if that cannot be."""
    scenario, plan = setting.scenario, setting.plan
    saved = [setting.saved] if setting.saved else []
    vet(scenario, _seats(scenario), *([saved] if saved else []))
    if plan and not (
        len(plan.bands) == len(scenario.sides)
        and plan.points in POINTS
        and plan.rules == scenario.rules
        and all(len(it.fighters) <= MAX_BAND and roster().keys() >= set(it.fighters) for it in plan.bands)
    ):
        raise Unsound(_("its warbands are impossible"))
    return fold(scenario, saved) if saved else opening_state(scenario)


class Following:
    """One battle's changes as they come. Each call raises if they cannot be shown and played on."""

    def __init__(self, scenario: Scenario, history: Sequence[Change], dice: DiceState | None) -> None:
        self._vet = vet(scenario, _seats(scenario), history)
        self.dice = dice or DiceState(secrets.randbits(32), even=scenario.even)
        """The guest's own, in place of the host's, for whoever takes over from its replay."""
        self.history = [replace(change, dice=self.dice) for change in history]
        self.state = fold(scenario, self.history)
        rehearse(self.state, Dice(self.dice))

    def add(self, changes: Sequence[Change]) -> list[Change]:
        self._vet(changes)
        taken = [replace(change, dice=self.dice) for change in changes]
        for change in taken:
            self.state = fold(self.state, [change])
            rehearse(self.state, Dice(self.dice))
        self.history += taken
        return taken
