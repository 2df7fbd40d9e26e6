"""A question in the middle of an order: whose it is, and each answer with its odds."""

from collections.abc import Callable
from functools import partial

from game.engine.even import chance_in
from game.model.questions import AskAim, AskBlow, AskChoice, AskOpen, AskWard, Reaction
from game.model.state import State
from game.play.answers import Answers
from game.rules.attacks import open_part
from game.rules.contests import ward_check
from game.rules.legality import is_led
from game.ui.art.paint import CREAM, INK
from game.ui.battle.panels.bar import PLACES
from game.ui.battle.panels.choice import draw_choice
from game.ui.battle.panels.sides import draw_portrait, livery_of
from game.ui.battle.planning.reckoner import Reckoner, Supposing
from game.ui.battle.safeguards.foresight import Foresight
from game.ui.board import Note
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.ahead.exposure import hold_chip
from game.words.fighters import named
from game.words.questions import choice, needs_forecast, question_text
from game.words.translation import _, pgettext


def _lit(state: State, question: Reaction, usual: str) -> str | None:
    """The answer that Enter gives. It reads as advice, so it may not contradict a lesson, or be hopeless."""
    me = state.fighters[question.unit]
    if isinstance(question, AskAim) and usual == "open":
        return open_part(question.attack.opening or "torso")
    if isinstance(question, AskWard | AskBlow) and is_led(state, me):
        return None
    if isinstance(question, AskBlow):
        check = ward_check(me, state.fighters[question.other], question.move)
        return usual if chance_in(state, check) else None
    return usual


class Prompt:
    def __init__(self, state: State, question: Reaction, answers: Answers) -> None:
        self.state, self.question = state, question
        given = [each for each in question.options if each != "open"]
        self.choices = {each: choice(state, question, each, None) for each in given}
        """Odds that need a forecast are blank until `work` has found them."""
        self._odds = Reckoner(state, answers)
        self._awaited = {
            each: Supposing((), (((question.unit, question.kind), each),))
            for each in given
            if needs_forecast(question, each)
        }
        self._foresight = Foresight(state)
        self._warder = state.fighters[question.unit] if isinstance(question, AskWard) else None
        self.others_coming: tuple[Note, ...] = ()
        """Beside each foe for whom a ward might be kept."""
        self.usual = _lit(state, question, answers.expected(state))

    def work(self, seconds: float) -> bool:
        """Go on with the odds of each answer. False if all are done."""
        worked = self._odds.work(self._awaited.values(), seconds)
        for each, supposing in list(self._awaited.items()):
            if found := self._odds.found.get(supposing):
                self.choices[each] = choice(self.state, self.question, each, found)
                del self._awaited[each]
        if self._warder and self._foresight.work([("crossers", self._warder)], seconds):
            worked, others = True, self._foresight.crossers(self._warder)
            if others is not None:
                self.choices["no"] = choice(self.state, self.question, "no", None, others)
                self.others_coming = tuple(
                    Note(each.unit, hold_chip(each, later=True), "ward") for each in others
                )
        return worked

    def draw(self, gui: Gui, box: Box, answer: Callable[[str], object]) -> None:
        state, question = self.state, self.question
        if isinstance(question, AskChoice):
            draw_choice(gui, box, state, question, answer)
            return
        fighter = state.fighters[question.unit]
        livery, side = livery_of(state, fighter), state.scenario.side(fighter.profile.side)
        room = gui.paper(box, 8)
        banner = room.cut_top(room.h * 0.38, 6)
        gui.plate(banner, livery.dark, INK, 1.4)
        banner = gui.ground(banner).inset(5)
        draw_portrait(gui, banner.cut_left(banner.h, 10), state, fighter, CREAM)
        alone = side.name == fighter.profile.name
        whose = _("{side} must choose") if alone else _("{side}: answer for {name}")
        whose = whose.format(side=side.name, name=named(fighter))
        gui.text(banner.cut_top(banner.h * 0.54), whose, 20, CREAM, "title")
        asked = question_text(state, question)
        if gui.measure(asked, 16) + 16 < banner.w:
            gui.paragraph(banner.centred(banner.w, 21), asked, 16, CREAM)
        else:
            gui.text(banner, asked, 16, CREAM)
        many = isinstance(question, AskAim | AskOpen)
        places = room.columns(len(self.choices), 6)
        wordy = any(gui.measure(each.note, 12) > places[0].w - 12 for each in self.choices.values())
        for (given, words), place, kind in zip(self.choices.items(), places, PLACES, strict=False):
            usual, action = given == self.usual, f"order_{kind}"
            press = partial(answer, given)
            widget = gui.area(place, words.label, press, tip=words.tip, action=action, default=usual)
            ink = gui.face(widget, selected=usual)
            keys = gui.keys.name(action)
            if usual:
                keys = _("{key} or Enter").format(key=keys) if keys else pgettext("key", "Enter")
            top, label, odds, note = place.inset(6, 3).rows(
                [12, 20, 19, 27] if wordy else [13, 22, 24, 19], 0
            )
            if words.icon:
                gui.icon(top.cut_right(16, 2).inflate(0, 4).move(0, 2), words.icon, "#4a3a24")
            if words.aside and gui.measure(f"{keys} {words.aside}", 12, "bold") <= top.w:
                gui.text(
                    top.cut_right(gui.measure(words.aside, 12, "bold")), words.aside, 12, "#4a3a24", "bold"
                )
            gui.text(top, keys, 12, "#4a3a24", "bold")
            gui.text(label, words.label, 17 if many else 19, ink, "title", "centre")
            gui.text(odds, words.odds, 17 if many else 21, "accent", "bold", "centre")
            gui.text(note, words.note, 13 if many else 14, "#4a3a24", align="centre")
