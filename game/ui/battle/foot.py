"""The foot of the screen: the cards, the forecast or question, the orders and the log."""

from collections.abc import Callable
from functools import partial

from game.model.orders import Order
from game.model.state import Fighter, State
from game.ui.battle.attention import Attention
from game.ui.battle.diagrams import aim_diagram, opening_diagram
from game.ui.battle.layout import GAP, Layout
from game.ui.battle.panels import sheet
from game.ui.battle.panels.card import draw_card
from game.ui.battle.panels.log import LogPanel
from game.ui.battle.planning.intent import Intent, can_forecast
from game.ui.battle.stills import Stills
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span
from game.words.field.ground import burn_warning
from game.words.fighters import engagements
from game.words.goals import ending_text
from game.words.orders import advice, plan_name
from game.words.refusals import REFUSALS
from game.words.terms import percent
from game.words.translation import _
from game.words.vocabulary import word_for

_WORTH_TELLING = 0.05


class Foot:
    def __init__(
        self, attention: Attention, log: LogPanel, stills: Stills, show_result: Callable[[], object]
    ) -> None:
        self.attention, self.command, self.bar = attention, attention.command, attention.bar
        self.log, self.stills, self._show_result = log, stills, show_result
        self.card_shown = False
        """Whether a second card has the log's place."""

    def draw(self, gui: Gui, layout: Layout, state: State) -> None:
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
            pointed = (
                intent,
                self.attention.plan(),
                self.attention.held(),
                pointing.hover or pointing.cursor,
                command.hint,
            )
            doing = (state.turn.unit, state.ended, command.board.busy and state.ended, command.flow.skipping)
            draw(
                "sheet",
                middle,
                (pointed, doing, self.attention.worked, intent and self.attention.exposure()),
                partial(self._draw_sheet, gui, layout.sheet, state),
            )
        first = state.fighters[prompt.question.unit] if prompt else state.actor
        draw(
            "card", left, self._looks(state, first), partial(self._draw_card, gui, layout.card, state, first)
        )
        seen = self.attention.inspected()
        self.card_shown = bool(seen and seen.id != first.id)
        if seen and self.card_shown:
            shows = (self._looks(state, seen), self.attention.plan(), self.attention.worked)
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
        diagram = aim_diagram(self.command, self.attention.plan(), fighter) or opening_diagram(
            self.command, state, fighter
        )
        draw_card(gui, box, state, fighter, diagram, self._rival(state, fighter))

    def _rival(self, state: State, fighter: Fighter) -> Fighter | None:
        """The foe whose card is beside this one."""
        pair = (each for each in (self.attention.inspected(), state.actor) if each and not each.down)
        return next((each for each in pair if each.profile.team != fighter.profile.team), None)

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
        command, state, plan = self.command, intent.state, self.attention.plan()
        if command.hint and plan and not self.attention.order:
            title = _("Hint: {plan}").format(plan=plan_name(state, command.hint.orders))
            why = [Span(command.hint.why)]
            # The master plays to win the battle, and knows nothing of what a fall costs afterwards.
            if (odds := intent.forecast(plan.orders)) and odds.falls >= _WORTH_TELLING:
                risk = _("{name} may fall: {chance}").format(
                    name=state.actor.profile.name, chance=percent(odds.falls)
                )
                why.append(Span(f"\n{risk}", "bad", "semi"))
            else:
                why += [Span("\n"), self.attention.exposure()]
            place = sheet.draw_note(gui, box, title, why, "accent")
            # A plan that rolls no die has nothing to stop and look at.
            whole = command.hint.orders
            given = plan.orders if any(can_forecast([order]) for order in whole) else whole
            gui.button(place, _("Do it"), partial(command.give, *given), primary=True, default=True, size=15)
        elif command.wants_hint:
            sheet.draw_note(gui, box, _("Hint"), _("Thinking…"), "accent")
        elif plan and plan.orders:
            orders: tuple[Order, ...] = plan.orders
            remark = (
                _("{refusal} This only closes in.").format(refusal=REFUSALS[plan.refusal])
                if plan.refusal
                else ""
            )
            go = partial(command.give, *orders) if self.attention.held() else None
            sheet.draw_plan(gui, box, intent, orders, remark, go, self.attention.exposure())
        else:
            side = state.scenario.side(state.actor.profile.side)
            hotseat = len(command.session.people) > 1
            name = state.actor.profile.name
            title = f"{side.name}: " * (hotseat and side.name != name) + _("{unit}'s turn").format(unit=name)
            words, reason = [Span(advice(state, intent.mode, intent.kinds_left))], plan and plan.refusal
            if command.ends_by_itself:
                words = [Span(_("Nothing is left to do, so the turn is ending."))]
            exposure = self.attention.exposure()
            if (
                reason
                and reason != "not_permitted"
                and not intent.spent
                and (intent.mode or not self.attention.held())
            ):
                afar = (there := self.attention.looking().actor) and there.at != state.actor.at
                refused = [Span(REFUSALS[reason], "bad", "semi")]
                words = [*refused, Span("\n"), exposure] if afar else [*words, Span("\n"), *refused]
            elif burning := burn_warning(state, state.actor):
                words.append(Span(f"\n{burning}", "bad", "semi"))
            else:
                words += [Span("\n"), exposure]
            sheet.draw_turn(gui, box, state, title, words)
