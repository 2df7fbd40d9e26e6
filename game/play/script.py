"""Reading the lines of a referee's script."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from game.model.gear import UNARMED
from game.model.grid import Square, parse_square
from game.model.numbers import FIRE_SIDES
from game.model.orders import (
    Act,
    Delay,
    Order,
    Strike,
    Swap,
    Walk,
)
from game.model.questions import ANSWERS
from game.model.scenario import FixedDice, Scenario
from game.model.triggers import Equip
from game.rules.orders import ORDERS, ROLL_KINDS
from game.storage.scenario import did_you_mean, match
from game.storage.scenario.read.arms.gear import MAX_FACES

LONGEST_LINE = 10_000


class Unreadable(Exception):
    """A line cannot be read. `line` is set when the fault comes to light only later."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


class Say(NamedTuple):
    unit: str
    question: str
    answer: str


class Command(NamedTuple):
    unit: str
    order: Order
    """A walk's path holds only the squares written, with any gaps still to fill."""


class Show:
    pass


class ShowDanger(NamedTuple):
    unit: str


ScriptLine = FixedDice | Say | Command | Show | ShowDanger


def _one_of(what: str, word: str, known: Iterable[str]) -> Any:
    known = list(known)
    if found := word if word in known else match(word, known):
        return found
    raise Unreadable(f"unknown {what} `{word[:40]}`: {did_you_mean(word, known)}")


def _square(word: str) -> Square:
    if square := parse_square(word):
        return square
    raise Unreadable(f"`{word[:40]}` is not a square, such as `b3`")


class ScriptReader:
    def __init__(self, scenario: Scenario) -> None:
        self._units = {unit.profile.id: unit for unit in scenario.everyone}
        self._carried = [UNARMED, *(weapon for unit in scenario.everyone for weapon in unit.weapons)]
        fates = (fate for trigger in scenario.triggers for fate in trigger.fates)
        self._carried += [weapon for fate in fates if type(fate) is Equip for weapon in fate.weapons]
        self.weapons = dict.fromkeys([*(weapon.id for weapon in self._carried), *scenario.weapons])

    def read(self, text: str) -> ScriptLine | None:
        """None for a blank line or a comment."""
        if len(text) > LONGEST_LINE:
            raise Unreadable(f"the line is longer than the limit of {LONGEST_LINE:,} characters")
        text = text.partition("#")[0]
        if "\ufffd" in text or "\0" in text:
            raise Unreadable("the script is not UTF-8 text: save it as UTF-8")
        if not (words := text.split()):
            return None
        keyword = words[0].lower()
        # A fighter may be called `dice`, `say`, `show` or `danger`.
        if len(words) > 1 and match(keyword, self._units) and words[1].lower() in ORDERS:
            return self._command(words)
        if keyword == "dice":
            return self._dice(words[1:])
        if keyword == "say":
            return self._say(words[1:])
        if keyword == "show":
            if len(words) > 1:
                raise Unreadable("`show` takes nothing after it")
            return Show()
        if keyword == "danger":
            if len(words) < 2:
                raise Unreadable("write `danger FIGHTER`")
            return ShowDanger(self._unit(*words[1:]))
        return self._command(words)

    def _unit(self, *words: str) -> str:
        return str(_one_of("fighter", " ".join(words), self._units))

    def _dice(self, words: list[str]) -> FixedDice:
        if len(words) < 3:
            raise Unreadable("write `dice FIGHTER KIND FACE...`")
        unit, kind = self._unit(words[0]), _one_of("kind of roll", words[1], ROLL_KINDS)
        size = self._units[unit].profile.size
        sides = max(weapon.dice(size)[1] for weapon in self._carried) if kind == "damage" else 20
        if kind in ("harm", "heal"):
            sides = MAX_FACES
        if kind == "fire":
            sides = max([FIRE_SIDES, *(die for it in self._carried if it.cone for _, die in it.damage)])
        for word in words[2:]:
            if not (word.isdecimal() and len(word) < 9 and 1 <= int(word) <= sides):
                raise Unreadable(f"`{word[:40]}` is not a face of the die, which has at most {sides} sides")
        return FixedDice(unit, kind, tuple(map(int, words[2:])))

    def _say(self, words: list[str]) -> Say:
        if len(words) < 3:
            raise Unreadable("write `say FIGHTER QUESTION ANSWER`")
        unit, question = self._unit(words[0]), _one_of("question", words[1], ANSWERS)
        return Say(unit, question, _one_of("answer", " ".join(words[2:]), ANSWERS[question]))

    def _command(self, words: list[str]) -> Command:
        unit, rest = self._unit(words[0]), words[2:]
        if len(words) < 2:
            raise Unreadable(f"give `{unit}` an order, such as `{unit} end`")
        kind = _one_of("order", words[1], ORDERS)
        shape = ORDERS[kind].shape
        if shape is Act:
            if rest:
                raise Unreadable(f"`{kind}` takes nothing after it")
            return Command(unit, Act(kind))
        if not rest:
            raise Unreadable(
                f"`{kind}` needs a {'square' if shape is Walk else 'weapon' if shape is Swap else 'fighter'}"
            )
        if shape is Walk:
            return Command(unit, Walk(kind, tuple(map(_square, rest))))
        if shape is Swap:
            return Command(unit, Swap(kind, _one_of("weapon", " ".join(rest), self.weapons)))
        return Command(unit, Delay(self._unit(*rest)) if shape is Delay else Strike(kind, self._unit(*rest)))
