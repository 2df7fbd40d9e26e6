"""A player in command: what each click and key does to the battle, whichever panel or square it lands on."""

from functools import partial
from typing import TYPE_CHECKING

from game.engine.plans import Plan
from game.model.events import Event, Rolled
from game.model.grid import Square
from game.model.orders import END, Order
from game.model.questions import AskOrder
from game.model.state import Fighter, State
from game.moved import renamed
from game.play.answers import Aim, Answers, reaction
from game.play.session import Session
from game.rules.attacks import options
from game.rules.distance import distance
from game.ui.battle.flow import Flow
from game.ui.battle.panels.card import head_to_foot
from game.ui.battle.panels.prompt import Prompt
from game.ui.battle.panels.speech import Speech
from game.ui.battle.planning.intent import STRIKES, WALKS, Intent
from game.ui.battle.planning.pointing import Pointing
from game.ui.battle.safeguards.deadly import deadly_warning
from game.ui.battle.safeguards.turn_end import TurnEnd
from game.ui.board import BoardView
from game.ui.kit.screen import Shell
from game.words.fighters import named
from game.words.refusals import REFUSALS
from game.words.translation import _

if TYPE_CHECKING:
    from game.ai.hint import Hint


class Commander:
    """While a player is asked for an order there is an `intent`; for any other question, a `prompt`."""

    def __init__(self, app: Shell, session: Session, flow: Flow, board: BoardView, answers: Answers) -> None:
        self.app, self.session, self.flow, self.board, self.answers = app, session, flow, board, answers
        self.pointing, self.turn_end = Pointing(), TurnEnd(session)
        self.intent: Intent | None = None
        self.prompt: Prompt | None = None
        self.hint: Hint | None = None
        self.wants_hint = False
        self._asked: State | None = None
        self._called: str | None = None
        self.events: list[Event] = []
        """All that the board has shown."""
        self.speech = Speech({})

    def recall(self, events: list[Event]) -> None:
        """Take up a battle in which these events have been shown."""
        people, everyone = self.session.people, self.session.scenario.everyone
        self.speech = Speech({unit.profile.id: unit.profile.side in people for unit in everyone})
        self.events = events
        self.speech.hear(events, self.session.state)

    def hear(self, event: Event) -> None:
        if isinstance(event, Rolled) and not self.flow.skipping and not isinstance(self.events[-1], Rolled):
            self.app.sounds.play("dice")
        self.events.append(event)
        self.speech.hear((event,), self.session.state)

    def refresh(self) -> bool:
        """Catch up with what is being asked. Says whether anything is new."""
        state = self.session.state if self.flow.waiting else None
        if state is self._asked:
            return self._fetch_hint()
        self._asked, self.intent, self.prompt, self.hint, self.wants_hint = state, None, None, None, False
        self.pointing.pin(None)
        if state is None:
            return True
        if question := reaction(state):
            self.prompt = Prompt(state, question, self.answers)
            self.app.sounds.play("question")
            self.board.camera.reveal([state.fighters[unit].at for unit in (question.unit, question.other)])
            return True
        self.intent = Intent(state, self.answers)
        if self._called != (turn := f"{state.round.number} {state.turn.unit}"):
            self._called = turn
            self.app.sounds.play("turn")
            self.turn_end.note_turn()
            self.pointing.cursor = self.pointing.cursor and state.actor.at
            near = sorted(state.standing, key=lambda each: distance(each.position, state.actor.position))
            self.board.camera.gather(square for each in near for square in each.squares)
            self.board.camera.reveal(state.actor.squares)
        return True

    def rethink(self) -> None:
        """The settings may have changed."""
        self._asked = self.intent = self.prompt = None

    # Orders

    @property
    def plan(self) -> Plan | None:
        """For the square attended to."""
        return self.intent.plan(self.pointing.square) if self.intent else None

    def give(self, *orders: Order) -> None:
        if intent := self.intent:
            warning = deadly_warning(intent, orders)
            go = partial(self._give, intent, orders, intent.picked_aim(orders))
            if warning:
                self.app.confirm(*warning, _("Go anyway"), go)
            else:
                go()

    def _give(self, intent: Intent, orders: tuple[Order, ...], aim: Aim | None, by_hand: bool = True) -> None:
        self.pointing.leave()
        self.turn_end.note_order(intent, orders[0], by_hand)
        self.flow.give(orders, aim)
        self.refresh()

    @property
    def ends_by_itself(self) -> bool:
        return self.app.settings.auto_end_turn and self.turn_end.will_end(self.intent)

    def wait(self, seconds: float) -> bool:
        """Let time pass. Says whether a spent turn is running out."""
        ending = self.intent if self.ends_by_itself else None
        if self.turn_end.is_due(ending, seconds) and ending:
            self._give(ending, (END,), None, by_hand=False)
        return ending is not None

    def catch_stray_end(self) -> bool:
        """For End turn, by key or click. Says whether it came so soon that it was meant for the last."""
        if not self.intent or self.intent.state.turn.ordered or not self.turn_end.is_stray():
            return False
        name = named(self.intent.state.actor)
        self.app.toast(_("The turn has passed to {name}. Press again to end it.").format(name=name))
        return True

    def answer(self, answer: str) -> None:
        if self.prompt:
            self.flow.answer(answer)
            self.refresh()

    def _refuse(self, message: str) -> None:
        self.app.sounds.play("refuse")
        self.app.toast(message)

    def confirm(self, square: Square | None) -> None:
        """A click on the board."""
        plan = self.intent.plan(square) if self.intent else None
        if plan and plan.orders:
            self.give(*plan.orders)
        elif plan and plan.refusal:
            self._refuse(REFUSALS[plan.refusal])
        else:
            self.pointing.pin(square if square and self.board.shown.fighter_at(square) else None)

    def mark(self, square: Square | None) -> None:
        """A right click: hold a fighter in view, or lay a waypoint. The same again takes it back."""
        intent, pointing = self.intent, self.pointing
        if square is None or intent is None or intent.state.fighter_at(square):
            pointing.pin(None if square == pointing.pinned else square)
            return
        at, plan = intent.footing(square), intent.walk(square)
        if at in intent.waypoints:
            intent.waypoints = intent.waypoints[: intent.waypoints.index(at)]
            pointing.pin(None)
        elif plan.refusal and plan.refusal != "not_permitted":
            self._refuse(REFUSALS[plan.refusal])
        else:
            intent.waypoints += (at,)
            pointing.pin(square)

    def pick(self, kind: str) -> None:
        """Pick an order that needs a square or a fighter. The same again puts it down."""
        if not (intent := self.intent):
            return
        intent.mode, self.hint = None if intent.mode == kind else kind, None
        pointed = self.pointing.square and intent.state.fighter_at(self.pointing.square)
        if intent.mode in STRIKES and pointed not in intent.foes and intent.foes:
            self.attend((intent.within_reach() or intent.foes)[0].at)
        elif intent.mode in WALKS:
            self.pointing.pin(None)

    def attend(self, square: Square, by_key: bool = False) -> None:
        if by_key or self.app.router.keyboard:
            self.pointing.cursor, self.hint, self.app.router.keyboard = square, None, True
        else:
            self.pointing.pin(square)
        self.board.camera.reveal([square])

    def pick_fighter(self, fighter: Fighter) -> None:
        """A click on the turn order."""
        if self.intent and self.intent.mode == "delay":
            self.confirm(fighter.at)
        else:
            self.attend(fighter.at)

    def next_foe(self, step: int) -> None:
        state = self.board.state
        if ring := self.intent.foes if self.intent else state.standing:
            now = self.pointing.square and state.fighter_at(self.pointing.square)
            self.attend(ring[(ring.index(now) + step) % len(ring) if now in ring else min(step, 0)].at, True)

    def move_cursor(self, across: int, down: int) -> None:
        state = self.board.state
        x, y = self.pointing.cursor or self.pointing.hover or state.actor.at
        self.attend((x + across, y + down) if (x + across, y + down) in state.grid else (x, y), True)

    def cancel(self) -> bool:
        """Put down whatever is half chosen. Says whether there was anything."""
        intent = self.intent
        busy = self.hint or self.pointing.pinned or (intent and (intent.mode or intent.waypoints))
        self.hint, self.wants_hint = None, False
        self.pointing.pin(None)
        if intent:
            intent.mode, intent.waypoints = None, ()
        return bool(busy)

    # Called shots

    def set_aim(self, part: str) -> None:
        if self.intent:
            self.intent.aim = None if self.intent.aim == part else part

    def next_aim(self) -> None:
        intent, plan = self.intent, self.plan
        if intent and plan and (target := intent.attacked(plan.orders)):
            parts = ["open", *head_to_foot(options("aim", target))]
            part = parts[(parts.index(intent.aim) + 1) % len(parts) if intent.aim in parts else 1]
            intent.aim = None if part == "open" else part

    def set_opening(self, unit: str, part: str) -> None:
        self.answers.set_opening(unit, part)
        if self.intent:
            self.intent.forget_odds()

    def next_opening(self) -> None:
        if self.intent:
            state = self.intent.state
            parts = head_to_foot(options("open", state.actor))
            now = self.answers.opening(state, state.turn.unit)
            self.set_opening(state.turn.unit, parts[(parts.index(now) + 1) % len(parts)])

    # Second thoughts

    def go_back(self, whole_turn: bool) -> None:
        session = self.session
        if self.turn_end.go_back(whole_turn):
            self.board.show(session.state)
            self.recall(list(session.events))
            self.flow.restart()
            self.refresh()

    def ask_hint(self) -> None:
        """Or put away the one that is showing."""
        wanted = self.hint is None
        self.cancel()
        self.pointing.leave()
        self.wants_hint = wanted

    def _fetch_hint(self) -> bool:
        if self.wants_hint and self._asked and isinstance(self._asked.question, AskOrder):
            from game.ai.hint import hint

            self.hint = self.session.mind.ponder(hint, self._asked)
            self.wants_hint = self.hint is None
            return not self.wants_hint
        return False


__getattr__ = partial(renamed, __name__)
