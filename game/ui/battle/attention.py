"""What the player is looking at, and the odds and dangers that are worked out for it."""

import time

from game.engine.plans import Plan
from game.model.orders import Act, Order, Strike, Walk
from game.model.state import Fighter, State
from game.ui.battle.command import Commander
from game.ui.battle.panels.bar import Bar
from game.ui.battle.safeguards.foresight import SLICE, Foresight, Looking, imagined
from game.ui.kit.rich import Span

FORECAST_SLICE = 0.005
"""The most seconds of a frame that forecasts may take."""
_LEAST_SLICE = 0.002
"""So that a slow machine gets its answers too."""


class Attention:
    def __init__(self, command: Commander, bar: Bar) -> None:
        self.command, self.bar = command, bar
        self.all_threats = False
        self.listed: Fighter | None = None
        """The fighter pointed at in the turn order."""
        self.worked = 0
        """How many times the odds have been worked on."""
        self._put_off = False
        """Whether the last frame went on finding a plan, and left its odds to this one."""
        self._foresight = Foresight(command.board.state)

    @property
    def order(self) -> Order | None:
        """The one pointed at on the bar. A mouse left lying there must not hide a hint, or the next turn."""
        idle = self.command.pointing.resting and not self.command.app.router.keyboard
        return None if idle else self.bar.pointed

    @property
    def in_panels(self) -> tuple[object, ...]:
        return self.listed and self.listed.id, self.order

    def inspected(self) -> Fighter | None:
        state, square = self.command.board.shown, self.command.pointing.square
        if self.listed:
            return state.fighters.get(self.listed.id)
        if (plan := self.plan()) and plan.orders and isinstance(last := plan.orders[-1], Strike):
            return state.fighters[last.target]
        # The pointer is still on the foe that was clicked, but it is the log that the player wants.
        return state.fighter_at(square) if square and square != self.command.pointing.clicked else None

    def plan(self) -> Plan | None:
        command = self.command
        if command.intent and self.order and self.order.kind != "end":
            return Plan((self.order,))
        if command.intent and command.hint:
            return Plan(command.intent.opening_of(command.hint.orders))
        if command.intent and self.listed and command.intent.mode == "delay":
            return command.intent.plan(self.listed.at)
        plan, pointing = command.plan, command.pointing
        # A pointer that lies where it gave the last order is not asking for another, and needs no refusal.
        idle = pointing.square == pointing.clicked and not (command.intent and command.intent.mode)
        if idle and plan and (not plan.orders or (pointing.resting and isinstance(plan.orders[-1], Walk))):
            return None
        return plan

    def work_ahead(self, spare: float = SLICE) -> bool:
        """Spend what a frame can `spare` on the odds in view. False if there were none to work out."""
        began = time.perf_counter()
        intent, plan, prompt = self.command.intent, self.plan(), self.command.prompt
        planning = time.perf_counter() - began
        self._put_off = bool(plan) and planning > _LEAST_SLICE and not self._put_off
        if self._put_off:
            return True
        spare = max(_LEAST_SLICE, spare - planning)
        if prompt:
            working = prompt.work(min(spare, FORECAST_SLICE))
        else:
            working = bool(intent and plan and intent.work(plan.orders, min(spare, FORECAST_SLICE)))
        self.worked += working
        if working or self.command.board.busy or self.command.board.panned:
            return working
        return self.look_ahead().work_on(self.looking(), min(spare, SLICE))

    def look_ahead(self) -> Foresight:
        if self._foresight.state is not self.command.board.state:
            self._foresight = Foresight(self.command.board.state)
        return self._foresight

    def looking(self) -> Looking:
        command, state, plan = self.command, self.command.board.state, self.plan()
        intent, own, seen = command.intent, self.own(state), self.inspected()
        actor = imagined(intent, plan, command.pointing.square) if intent else None
        return Looking(
            actor,
            warding=plan is not None and Act("ward") in plan.orders,
            asking=bool(plan or self.order) and not seen,
            foe=seen.id if seen and seen.profile.team != own.profile.team else None,
            feared=state.foes(own) if intent or self.all_threats else [],
            strong=self.all_threats,
        )

    def exposure(self) -> Span:
        return self.look_ahead().told(self.looking())

    def own(self, state: State) -> Fighter:
        """The fighter through whose eyes the field is seen: a player's, if there is one."""
        command = self.command
        if command.prompt:
            return state.fighters[command.prompt.question.unit]
        humans = (f for f in (state.actor, *state.standing) if self.is_human(f))
        return next(humans, state.actor)

    def is_human(self, fighter: Fighter) -> bool:
        return self.command.session.seat_of(fighter.profile.side).at_screen

    def held(self) -> bool:
        """Whether the plan shown is one that the mouse has left, so that it needs a button."""
        pointing = self.command.pointing
        return pointing.square == pointing.kept and not pointing.hover and not self.order
