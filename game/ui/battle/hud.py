"""The panels round the board, and the marks on it, for whatever is going on."""

import time
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.engine.plans import Plan
from game.model.orders import Act, Delay, Order, Strike
from game.model.state import Fighter, State
from game.ui.battle.command import Commander
from game.ui.battle.diagrams import aim_diagram, opening_diagram
from game.ui.battle.layout import GAP, Layout
from game.ui.battle.ledge import Ledge
from game.ui.battle.panels import sheet
from game.ui.battle.panels.bar import Bar
from game.ui.battle.panels.card import draw_card
from game.ui.battle.panels.goals import TALLEST, draw_goals
from game.ui.battle.panels.log import LogPanel
from game.ui.battle.panels.recap import moments
from game.ui.battle.panels.turn_order import TurnOrder
from game.ui.battle.planning import marks
from game.ui.battle.planning.intent import Intent
from game.ui.battle.safeguards.foresight import SLICE, Foresight, Looking, imagined
from game.ui.battle.stills import Stills
from game.ui.board import Overlays
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span
from game.words.field.ground import burn_warning
from game.words.fighters import engagements
from game.words.goals import ending_text
from game.words.orders import advice, plan_name
from game.words.refusals import REFUSALS
from game.words.translation import _
from game.words.vocabulary import word_for

FORECAST_SLICE = 0.005
"""The most seconds of a frame that forecasts may take."""
_LEAST_SLICE = 0.002
"""So that a slow machine gets its answers too."""


class Hud:
    def __init__(self, command: Commander, show_result: Callable[[], object]) -> None:
        self.command, self._show_result = command, show_result
        self.bar = Bar(command.give, command.pick)
        self.stills = Stills()
        self._worked = 0
        """How many times the odds have been worked on."""
        self._put_off = False
        """Whether the last frame went on finding a plan, and left its odds to this one."""
        self._goals_height = 0.0
        self.all_threats = False
        self.long_log = False
        self.log = LogPanel(command.session.scenario)
        self._turn_order = TurnOrder(command.pick_fighter)
        self._marks = marks.Marks(command.board.state)
        self._foresight = Foresight(command.board.state)
        self._listed: Fighter | None = None
        """The fighter pointed at in the turn order."""
        self._card_shown = False
        self._ledge = Ledge(command, self.bar, self.log, self.stills)
        self._drawn_for: tuple[object, ...] = ()

    @property
    def _attention(self) -> tuple[object, ...]:
        return self._listed and self._listed.id, self.bar.pointed

    @property
    def stale(self) -> bool:
        """The board is drawn before the panels find what is pointed at, and so may be a frame behind."""
        return self._drawn_for != self._attention or self.stills.behind

    def _inspected(self) -> Fighter | None:
        state, square = self.command.board.shown, self.command.pointing.square
        if self._listed:
            return state.fighters.get(self._listed.id)
        if (plan := self._plan()) and plan.orders and isinstance(last := plan.orders[-1], Strike):
            return state.fighters[last.target]
        # The pointer is still on the foe that was clicked, but it is the log that the player wants.
        return state.fighter_at(square) if square and square != self.command.pointing.clicked else None

    def _plan(self) -> Plan | None:
        command = self.command
        if command.intent and self.bar.pointed and self.bar.pointed.kind != "end":
            return Plan((self.bar.pointed,))
        if command.intent and command.hint:
            return Plan(command.intent.opening_of(command.hint.orders))
        if command.intent and self._listed and command.intent.mode == "delay":
            return command.intent.plan(self._listed.at)
        plan, pointing = command.plan, command.pointing
        # A pointer that lies where it gave the last order is not asking for another, and needs no refusal.
        idle = pointing.square == pointing.clicked and not (command.intent and command.intent.mode)
        return None if idle and plan and not plan.orders else plan

    def work_ahead(self, spare: float = SLICE) -> bool:
        """Spend what a frame can `spare` on the odds in view. False if there were none to work out."""
        began = time.perf_counter()
        intent, plan, prompt = self.command.intent, self._plan(), self.command.prompt
        planning = time.perf_counter() - began
        self._put_off = bool(plan) and planning > _LEAST_SLICE and not self._put_off
        if self._put_off:
            return True
        spare = max(_LEAST_SLICE, spare - planning)
        if prompt:
            working = prompt.work(min(spare, FORECAST_SLICE))
        else:
            working = bool(intent and plan and intent.work(plan.orders, min(spare, FORECAST_SLICE)))
        self._worked += working
        if working or self.command.board.busy or self.command.board.panned:
            return working
        return self._look_ahead().work_on(self._looking(), min(spare, SLICE))

    def _look_ahead(self) -> Foresight:
        if self._foresight.state is not self.command.board.state:
            self._foresight = Foresight(self.command.board.state)
        return self._foresight

    def _looking(self) -> Looking:
        command, state, plan = self.command, self.command.board.state, self._plan()
        intent, own, seen = command.intent, self._own(state), self._inspected()
        actor = imagined(intent, plan, command.pointing.square) if intent else None
        return Looking(
            actor,
            warding=plan is not None and Act("ward") in plan.orders,
            asking=bool(plan or self.bar.pointed) and not seen,
            foe=seen.id if seen and seen.profile.team != own.profile.team else None,
            feared=state.foes(own) if intent or self.all_threats else [],
            strong=self.all_threats,
        )

    def _exposure(self) -> Span:
        return self._look_ahead().told(self._looking())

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
        return replace(shown, coordinates=command.app.settings.coordinates)

    def _overlays(self) -> Overlays:
        command, pointing, state = self.command, self.command.pointing, self.command.board.state
        if self._marks.state is not state:
            self._marks = marks.Marks(state)
        self._drawn_for = self._attention
        shown = replace(self._marks.plain, cursor=pointing.cursor, viewer=self._own(state).profile.team)
        if command.board.busy:
            return replace(shown, selected=command.board.shown.turn.unit or None)
        intent, plan, seen = command.intent, self._plan(), self._inspected()
        foes = state.foes(self._own(state)) if intent or self.all_threats else []
        strong = {foe.id for foe in foes if self.all_threats}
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
        shown = self._look_ahead().marked(shown, self._looking())
        return replace(shown, notes=prompt.others_coming) if prompt else shown

    def _own(self, state: State) -> Fighter:
        """The fighter through whose eyes the field is seen: a player's, if there is one."""
        command = self.command
        if command.prompt:
            return state.fighters[command.prompt.question.unit]
        humans = (f for f in (state.actor, *state.standing) if self._is_human(f))
        return next(humans, state.actor)

    def _is_human(self, fighter: Fighter) -> bool:
        return self.command.session.seat_of(fighter.profile.side).at_screen

    def draw(self, gui: Gui, layout: Layout) -> None:
        command, state, draw = self.command, self.command.board.shown, self.stills.draw
        self.stills.begin(command.board.busy, command.board.strained)
        gui.ground(layout.foot)
        gui.uncovered = layout.sheet.union(layout.bar)
        self._draw_foot(gui, layout, state)
        self._ledge.draw(gui, layout, self._own(state).profile.side)
        queue = (state.turn.unit, state.round, [(f.health, f.ward) for f in state.standing])
        draw(gui, "turn order", layout.turn_order, queue, partial(self._draw_turn_order, gui, layout, state))
        own = self._own(state)
        side = own.profile.side if self._is_human(own) else None
        goals = partial(self._draw_goals, gui, layout.goals, state, side)
        draw(
            gui,
            "goals",
            layout.goals.copy().cut_top(TALLEST),
            (side, state.contention, state.round.number),
            goals,
        )
        column = layout.goals.copy()
        corners = column.cut_top(self._goals_height, GAP + 2), layout.tools.move(0, 30)
        command.board.camera.panels = [gui.real(corner) for corner in corners]
        command.speech.draw(gui, column, state)
        if self.long_log:
            self.log.draw(gui, gui.panel(layout.long_log, 10), command.events, spelt_out=True)
        elif self.log.opened:
            self.log.draw_opened(gui, layout.long_log)
        else:
            self._ledge.draw_asides(gui, layout, state, self._card_shown)

    def _draw_turn_order(self, gui: Gui, layout: Layout, state: State) -> None:
        self._listed = self._turn_order.draw(gui, layout.turn_order, state)

    def _draw_goals(self, gui: Gui, column: Box, state: State, side: str | None) -> None:
        self._goals_height = draw_goals(gui, column, state, side).h

    def _draw_foot(self, gui: Gui, layout: Layout, state: State) -> None:
        command, prompt, intent = self.command, self.command.prompt, self.command.intent
        draw = partial(self.stills.draw, gui, solid=True)
        middle = layout.foot.copy()
        left = middle.cut_left(layout.sheet.left - GAP / 2)
        right = middle.cut_right(layout.foot.right - layout.sheet.right - GAP / 2)
        if prompt:
            draw(
                "prompt",
                middle,
                (prompt, *prompt.choices.values()),
                partial(prompt.draw, gui, layout.sheet.union(layout.bar), command.answer),
            )
        else:
            draw(
                "bar",
                middle.cut_bottom(middle.bottom - layout.bar.top + 3),
                intent,
                partial(self.bar.draw, gui, layout.bar, intent),
            )
            pointing = command.pointing
            pointed = (intent, self._plan(), self._held(), pointing.hover or pointing.cursor, command.hint)
            doing = (state.turn.unit, state.ended, command.board.busy and state.ended, command.flow.skipping)
            draw(
                "sheet",
                middle,
                (pointed, doing, self._worked, intent and self._exposure()),
                partial(self._draw_sheet, gui, layout.sheet, state),
            )
        first = state.fighters[prompt.question.unit] if prompt else state.actor
        draw(
            "card", left, self._looks(state, first), partial(self._draw_card, gui, layout.card, state, first)
        )
        seen = self._inspected()
        self._card_shown = bool(seen and seen.id != first.id)
        if seen and self._card_shown:
            shows = (self._looks(state, seen), self._plan(), self._worked)
            draw("other", right, shows, partial(self._draw_card, gui, layout.log, state, seen))
        else:
            draw(
                "other",
                right,
                self.log.latest(command.events),
                lambda: self.log.draw(gui, gui.panel(layout.log, 8), command.events),
            )

    def _looks(self, state: State, fighter: Fighter) -> object:
        """All that a card shows can change only with these."""
        rival = self._rival(state, fighter)
        moment = state.round.number, state.turn.held_by, rival and rival.placed((0, 0))
        return fighter.placed((0, 0)), engagements(state, fighter), moment

    def _draw_card(self, gui: Gui, box: Box, state: State, fighter: Fighter) -> None:
        diagram = aim_diagram(self.command, self._plan(), fighter) or opening_diagram(
            self.command, state, fighter
        )
        draw_card(gui, box, state, fighter, diagram, self._rival(state, fighter))

    def _rival(self, state: State, fighter: Fighter) -> Fighter | None:
        """The foe whose card is beside this one."""
        pair = (each for each in (self._inspected(), state.actor) if each and not each.down)
        return next((each for each in pair if each.profile.team != fighter.profile.team), None)

    def _held(self) -> bool:
        """Whether the plan shown is one that the mouse has left, so that it needs a button."""
        pointing = self.command.pointing
        return pointing.square == pointing.kept and not pointing.hover and not self.bar.pointed

    def _draw_sheet(self, gui: Gui, box: Box, state: State) -> None:
        command, session = self.command, self.command.session
        if command.intent:
            self._draw_intent(gui, box, command.intent)
        elif state.ended and not command.board.busy:
            place = sheet.draw_note(
                gui, box, _("The battle is over"), ending_text(state.scenario, state.ended)
            )
            gui.button(place, _("Continue"), self._show_result, primary=True, default=True, size=15)
        else:
            actor, flow = state.actor, command.flow
            side = state.scenario.side(actor.profile.side)
            level = session.seat_of(side.id).level
            whose = side.name
            if level:
                whose = _("{side}, played by the computer ({level})").format(
                    side=side.name, level=word_for("level", level)
                )
            place = sheet.draw_note(gui, box, _("{name} is acting").format(name=actor.profile.name), whose)
            skip = partial(setattr, flow, "skipping", not flow.skipping)
            gui.button(place, _("Skip"), skip, action="skip", selected=flow.skipping, size=15)

    def _draw_intent(self, gui: Gui, box: Box, intent: Intent) -> None:
        command, state, plan = self.command, intent.state, self._plan()
        if command.hint and plan and not self.bar.pointed:
            title = _("Hint: {plan}").format(plan=plan_name(state, command.hint.orders))
            place = sheet.draw_note(gui, box, title, command.hint.why, "accent")
            gui.button(
                place, _("Do it"), partial(command.give, *plan.orders), primary=True, default=True, size=15
            )
        elif command.wants_hint:
            sheet.draw_note(gui, box, _("Hint"), _("Thinking…"), "accent")
        elif plan and plan.orders:
            orders: tuple[Order, ...] = plan.orders
            remark = (
                _("{refusal} This only closes in.").format(refusal=REFUSALS[plan.refusal])
                if plan.refusal
                else ""
            )
            go = partial(command.give, *orders) if self._held() else None
            sheet.draw_plan(gui, box, intent, orders, remark, go, self._exposure())
        else:
            side = state.scenario.side(state.actor.profile.side)
            hotseat = len(command.session.people) > 1
            name = state.actor.profile.name
            title = f"{side.name}: " * (hotseat and side.name != name) + _("{unit}'s turn").format(unit=name)
            words, reason = [Span(advice(state, intent.mode, intent.kinds_left))], plan and plan.refusal
            if command.ends_by_itself:
                words = [Span(_("Nothing is left to do, so the turn is ending."))]
            exposure = self._exposure()
            if (
                reason
                and reason != "not_permitted"
                and not intent.spent
                and (intent.mode or not self._held())
            ):
                afar = (there := self._looking().actor) and there.at != state.actor.at
                refused = [Span(REFUSALS[reason], "bad", "semi")]
                words = [*refused, Span("\n"), exposure] if afar else [*words, Span("\n"), *refused]
            elif burning := burn_warning(state, state.actor):
                words.append(Span(f"\n{burning}", "bad", "semi"))
            else:
                words += [Span("\n"), exposure]
            sheet.draw_turn(gui, box, state, title, words)
