"""The panels round the board, and the marks on it, for whatever is going on."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.model.orders import Delay
from game.model.state import State
from game.ui.battle.attention import Attention
from game.ui.battle.command import Commander
from game.ui.battle.foot import Foot
from game.ui.battle.layout import GAP, Layout
from game.ui.battle.ledge import Ledge
from game.ui.battle.panels.bar import Bar
from game.ui.battle.panels.goals import TALLEST, clocks, draw_goals
from game.ui.battle.panels.log import LogPanel
from game.ui.battle.panels.recap import moments
from game.ui.battle.panels.turn_order import TurnOrder
from game.ui.battle.planning import marks
from game.ui.battle.stills import Stills
from game.ui.board import Overlays, Zone
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box


class Hud:
    def __init__(self, command: Commander, show_result: Callable[[], object]) -> None:
        self.command, self.bar, self.stills = command, Bar(command.give, command.pick), Stills()
        self.attention = Attention(command, self.bar)
        self.long_log = False
        self.zones: tuple[Zone, ...] = ()
        """Ground to mark besides that of the goals."""
        self.log = LogPanel(command.session.scenario)
        self._goals_height = 0.0
        self._turn_order = TurnOrder(command.pick_fighter)
        self._marks = marks.Marks(command.board.state)
        self._foot = Foot(self.attention, self.log, self.stills, show_result)
        self._ledge = Ledge(command, self.bar, self.log, self.stills)
        self._drawn_for: tuple[object, ...] = ()

    @property
    def stale(self) -> bool:
        """The board is drawn before the panels find what is pointed at, and so may be a frame behind."""
        return self._drawn_for != self.attention.in_panels or self.stills.behind

    def overlays(self) -> Overlays:
        command, shown = self.command, self._overlays()
        # What has just happened stays on the board until the player points at something, or gives an order.
        if command.intent and not (
            command.intent.state.turn.ordered or shown.notes or shown.target or shown.ward
        ):
            shown = replace(
                shown,
                moments=moments(
                    command.board.state, self._ledge.news(command.intent.state.actor.profile.side)
                ),
            )
        return replace(shown, zones=shown.zones + self.zones, coordinates=command.app.settings.coordinates)

    def _overlays(self) -> Overlays:
        command, pointing, state = self.command, self.command.pointing, self.command.board.state
        own = self.attention.own(state)
        team = own.profile.team if self.attention.is_human(own) else ""
        if self._marks.state is not state or self._marks.team != team:
            self._marks = marks.Marks(state, team)
        self._drawn_for = self.attention.in_panels
        shown = replace(self._marks.plain, cursor=pointing.cursor, viewer=own.profile.team)
        if command.board.busy:
            return replace(shown, selected=command.board.shown.turn.unit or None)
        intent, plan, seen = command.intent, self.attention.plan(), self.attention.inspected()
        foes = state.foes(self.attention.own(state)) if intent or self.attention.all_threats else []
        strong = {foe.id for foe in foes if self.attention.all_threats}
        strong.update([seen.id] if seen and seen.id != state.turn.unit else [])
        target = seen.id if seen and seen.id != state.turn.unit else None
        if prompt := command.prompt:
            question = prompt.question
            shown = replace(shown, selected=question.unit, route=marks.asked_route(question))
            target = question.other
        elif intent:
            reach, orders = self._marks.ranges(intent), plan.orders if plan else ()
            strong |= marks.plan_foes(intent, orders)
            shown = replace(
                shown,
                moves=reach.moves,
                far_moves=reach.far_moves,
                targets=reach.targets,
                hover=None if seen else pointing.hover,
                route=marks.plan_route(intent, orders),
                tags=marks.plan_tags(intent, orders),
                forced=marks.plan_forced(intent.state, orders),
                cone=marks.plan_cone(intent.state, orders),
            )
            if orders and isinstance(orders[-1], Delay):
                target = orders[-1].after
        shown = replace(shown, target=target, threats=self._marks.threats(foes, strong))
        shown = self.attention.look_ahead().marked(shown, self.attention.looking())
        return replace(shown, notes=prompt.others_coming) if prompt else shown

    def draw(self, gui: Gui, layout: Layout) -> None:
        command, state, draw = self.command, self.command.board.shown, self.stills.draw
        self.stills.begin(command.board.busy, command.board.strained)
        gui.ground(layout.foot)
        gui.uncovered = layout.sheet.union(layout.bar)
        self._foot.draw(gui, layout, state)
        self._ledge.draw(gui, layout, self.attention.own(state).profile.side)
        queue = (state.turn.unit, state.round, [(f.health, f.ward, f.profile) for f in state.standing])
        draw(gui, "turn order", layout.turn_order, queue, partial(self._draw_turn_order, gui, layout, state))
        own = self.attention.own(state)
        side = own.profile.side if self.attention.is_human(own) else None
        goals = partial(self._draw_goals, gui, layout.goals, state, side)
        draw(
            gui,
            "goals",
            layout.goals.copy().cut_top(TALLEST),
            (side, clocks(state), state.contention, state.round.number, [f.profile for f in state.standing]),
            goals,
        )
        column = layout.goals.copy()
        corners = column.cut_top(self._goals_height, GAP + 2), layout.tools.move(0, 30)
        laid = len(gui.grounds)
        command.speech.draw(gui, column, state)
        command.board.camera.panels = [
            gui.real(panel) for panel in (*corners, *(box for box, _tone in gui.grounds[laid:]))
        ]
        if self.long_log:
            self.log.draw(gui, gui.panel(layout.long_log, 10), command.events, spelt_out=True)
        elif self.log.opened:
            self.log.draw_opened(gui, layout.long_log)
        else:
            self._ledge.draw_asides(gui, layout, state, self._foot.card_shown)

    def _draw_turn_order(self, gui: Gui, layout: Layout, state: State) -> None:
        self.attention.listed = self._turn_order.draw(gui, layout.turn_order, state)

    def _draw_goals(self, gui: Gui, column: Box, state: State, side: str | None) -> None:
        self._goals_height = draw_goals(gui, column, state, side).h
