"""The panels round the board, and the marks on it, for whatever is going on."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.engine.plans import Plan
from game.model.orders import Delay, Order, Strike
from game.model.state import Fighter, State
from game.rules.attacks import options
from game.ui.art.paint import BROWN, NIGHT
from game.ui.battle import marks, sheet
from game.ui.battle.bar import Bar
from game.ui.battle.card import Diagram, draw_card
from game.ui.battle.command import Command
from game.ui.battle.goals import draw_goals
from game.ui.battle.intent import Intent
from game.ui.battle.layout import GAP, Layout
from game.ui.battle.log import LogPanel
from game.ui.battle.turn_order import TurnOrder
from game.ui.board import Overlays
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.forecasts import assumed, part_struck
from game.words.glossary import term
from game.words.goals import ending_text
from game.words.orders import advice, plan_name
from game.words.refusals import REFUSALS
from game.words.terms import percent


class Hud:
    def __init__(self, command: Command, show_result: Callable[[], object]) -> None:
        self.command, self._show_result = command, show_result
        self.bar = Bar(command.give, command.pick)
        self.all_threats = False
        self.long_log = False
        self._log = LogPanel(command.session.scenario)
        self._turn_order = TurnOrder(command.pick_fighter)
        self._marks = marks.Marks(command.board.state)
        self._listed: Fighter | None = None
        """The fighter pointed at in the turn order."""
        self._drawn_for: tuple[object, ...] = ()

    @property
    def _attention(self) -> tuple[object, ...]:
        return self._listed and self._listed.id, self.bar.pointed

    @property
    def stale(self) -> bool:
        """The board is drawn before the panels find what is pointed at, and so may be a frame behind."""
        return self._drawn_for != self._attention

    def _inspected(self) -> Fighter | None:
        state, square = self.command.board.shown, self.command.pointing.square
        if self._listed:
            return state.fighters.get(self._listed.id)
        if (plan := self._plan()) and plan.orders and isinstance(last := plan.orders[-1], Strike):
            return state.fighters[last.target]
        return state.fighter_at(square) if square else None

    def _plan(self) -> Plan | None:
        command = self.command
        if command.intent and self.bar.pointed and self.bar.pointed.kind != "end":
            return Plan((self.bar.pointed,))
        if command.intent and command.hint:
            return Plan(command.intent.opening_of(command.hint.orders))
        if command.intent and self._listed and command.intent.mode == "delay":
            return command.intent.plan(self._listed.at)
        return command.plan

    def work_ahead(self) -> bool:
        """Work out the odds for one more part of the body, so that no frame waits for all five."""
        intent, plan = self.command.intent, self._plan()
        if intent and plan and (target := intent.attacked(plan.orders)):
            for part in options("aim", target)[1:]:
                if not intent.knows(plan.orders, part):
                    intent.forecast(plan.orders, part)
                    return True
        return False

    def overlays(self) -> Overlays:
        command, pointing, state = self.command, self.command.pointing, self.command.board.state
        if self._marks.state is not state:
            self._marks = marks.Marks(state)
        self._drawn_for = self._attention
        shown = replace(self._marks.plain, cursor=pointing.cursor)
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
            )
            if orders and isinstance(orders[-1], Delay):
                target = orders[-1].after
        return replace(shown, target=target, threats=self._marks.threats(foes, strong))

    def _own(self, state: State) -> Fighter:
        """The fighter through whose eyes the field is seen: a player's, if there is one."""
        command = self.command
        if command.prompt:
            return state.fighters[command.prompt.question.unit]
        humans = (f for f in (state.actor, *state.standing) if self._is_human(f))
        return next(humans, state.actor)

    def _is_human(self, fighter: Fighter) -> bool:
        return self.command.session.seats[fighter.profile.side] == "human"

    def draw(self, gui: Gui, layout: Layout) -> None:
        command, state = self.command, self.command.board.shown
        foot = layout.foot.copy()
        foot.cut_top(28)
        gui.fill(foot, NIGHT)
        gui.fill(foot.copy().cut_top(1), BROWN)
        gui.ground(layout.foot)
        if state.turn.unit:
            self._draw_foot(gui, layout, state)
        self._listed = self._turn_order.draw(gui, layout.turn_order, state)
        column, own = layout.goals.copy(), self._own(state) if state.turn.unit else None
        side = own.profile.side if own and self._is_human(own) else None
        column.cut_top(draw_goals(gui, column, state, side).h, GAP + 2)
        command.speech.draw(gui, column, state)
        if self.long_log:
            self._log.draw(gui, gui.panel(layout.long_log, 10), command.events, spelt_out=True)

    def _draw_foot(self, gui: Gui, layout: Layout, state: State) -> None:
        command, prompt = self.command, self.command.prompt
        if prompt:
            prompt.draw(gui, layout.sheet.union(layout.bar), command.answer)
        else:
            above = Box(layout.sheet.x, 0, layout.sheet.w, layout.foot.top - GAP)
            self.bar.draw(gui, layout.bar, above, command.intent)
            self._draw_sheet(gui, layout.sheet, state)
        first = state.fighters[prompt.question.unit] if prompt else state.actor
        draw_card(gui, layout.card, state, first, self._opening(state, first))
        if (seen := self._inspected()) and seen.id != first.id:
            draw_card(gui, layout.log, state, seen, self._aim(seen) or self._opening(state, seen))
            if command.pointing.kept and not command.pointing.hover and not command.pointing.cursor:
                place = Box(layout.log.right - 26, layout.log.y - 28, 26, 24)
                gui.button(place, "Back to the log", partial(command.pointing.pin, None), icon="cross")
        else:
            self._log.draw(gui, gui.panel(layout.log, 8), command.events)

    def _opening(self, state: State, fighter: Fighter) -> Diagram | None:
        if not state.rules.called_shots or not self._is_human(fighter):
            return None
        command = self.command
        part, parts = command.answers.opening(state, fighter.id), dict.fromkeys(options("open", fighter), "")
        tip = f"Standing opening\n{term('Opening').meaning}\nKey: {command.app.keys.name('next_opening')}"
        return Diagram(
            "Leaves open", tip, parts, part, part, partial(command.set_opening, fighter.id), "Open the"
        )

    def _aim(self, foe: Fighter) -> Diagram | None:
        command, intent, plan = self.command, self.command.intent, self._plan()
        if not intent or not plan or intent.attacked(plan.orders) != foe:
            return None
        forecast, parts = intent.forecast(plan.orders), {}
        for part in options("aim", foe)[1:]:
            links = intent.forecast(plan.orders, part).links if intent.knows(plan.orders, part) else ()
            parts[part] = next((percent(link.chance) for link in links if link.kind == "hit"), "…")
        tip = f"Aim\n{term('Aim').meaning}\nKey: {command.app.keys.name('next_aim')}"
        struck, opening = (
            part_struck(forecast, intent.state.turn.unit, foe.id),
            assumed(forecast, foe.id, "open"),
        )
        return Diagram("Aim: chance to hit", tip, parts, opening, struck, command.set_aim, "Aim at the")

    def _draw_sheet(self, gui: Gui, box: Box, state: State) -> None:
        command, session = self.command, self.command.session
        if command.intent:
            self._draw_intent(gui, box, command.intent)
        elif state.ended and not command.board.busy:
            place = sheet.draw_note(gui, box, "The battle is over", ending_text(state.scenario, state.ended))
            gui.button(place, "Continue", self._show_result, primary=True, default=True, size=15)
        else:
            actor, flow = state.actor, command.flow
            side = state.scenario.side(actor.profile.side)
            seat = session.seats[side.id]
            whose = side.name if seat == "human" else f"{side.name}, played by the computer ({seat})"
            place = sheet.draw_note(gui, box, f"{actor.profile.name} is acting", whose)
            skip = partial(setattr, flow, "skipping", not flow.skipping)
            gui.button(place, "Skip", skip, action="skip", selected=flow.skipping, size=15)

    def _draw_intent(self, gui: Gui, box: Box, intent: Intent) -> None:
        command, state, plan = self.command, intent.state, self._plan()
        if command.hint and plan and not self.bar.pointed:
            title = f"Hint: {plan_name(state, plan.orders)}"
            place = sheet.draw_note(gui, box, title, command.hint.why, "accent")
            gui.button(
                place, "Do it", partial(command.give, *plan.orders), primary=True, default=True, size=15
            )
        elif command.wants_hint:
            sheet.draw_note(gui, box, "Hint", "Thinking…", "accent")
        elif plan and plan.orders:
            orders: tuple[Order, ...] = plan.orders
            remark = f"{REFUSALS[plan.refusal]} This only closes in." if plan.refusal else ""
            held = command.pointing.square == command.pointing.kept and not self.bar.pointed
            go = partial(command.give, *orders) if held and not command.pointing.hover else None
            sheet.draw_plan(gui, box, intent, orders, remark, go)
        else:
            side = state.scenario.side(state.actor.profile.side)
            hotseat = sum(seat == "human" for seat in command.session.seats.values()) > 1
            title = f"{side.name}: " * hotseat + f"{state.actor.profile.name}'s turn"
            spent = not intent.kinds_left - {"step"}
            words = advice(state, intent.mode, intent.kinds_left)
            refused = (
                plan
                and plan.refusal
                and not spent
                and (command.pointing.hover or command.pointing.cursor or intent.mode)
            )
            if refused and plan and plan.refusal:
                sheet.draw_turn(gui, box, state, title, REFUSALS[plan.refusal], "bad")
            else:
                sheet.draw_turn(gui, box, state, title, words)
