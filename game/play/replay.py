"""Watching a stored battle. It shows what was recorded and runs no rule, so no later rule can upset it."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from game.model.components import Player
from game.model.events import Answered, DiceFixed, Event, Ordered, Rolled, RoundBegan
from game.model.record import fold
from game.model.state import Beat
from game.play.saves import file_stem
from game.play.session import Session, first_dice
from game.storage.files import write_whole
from game.storage.folders import data_folder
from game.storage.saves import Save
from game.words.log import Log
from game.words.referee.script import order_line
from game.words.terms import printable


class Replay:
    """`position` counts the beats shown: 0 is the first question, and `length` the end."""

    def __init__(self, save: Save) -> None:
        self.save, self._history = save, save.history
        self.length = len(save.history) - 1
        self.rounds = {
            event.number: position
            for position, change in enumerate(save.history)
            for event in change.events
            if isinstance(event, RoundBegan)
        }
        """The position at which each round begins."""
        self.seek(0)

    def seek(self, position: int) -> None:
        self.position = max(0, min(position, self.length))
        self.state = fold(self.save.scenario, self._history[: self.position + 1])

    def forward(self) -> Beat | None:
        if self.position == self.length:
            return None
        self.position += 1
        change = self._history[self.position]
        self.state = fold(self.state, [change])
        return Beat(change.events, self.state)

    def back(self) -> None:
        """To just before the last order shown, past the questions that it raised."""
        position = self.position
        while position > 1 and not any(isinstance(e, Ordered) for e in self._history[position].events):
            position -= 1
        self.seek(position - 1)

    @property
    def events(self) -> list[Event]:
        """All that has been shown."""
        return [event for change in self._history[: self.position + 1] for event in change.events]

    def take_over(self, seats: Mapping[str, Player] | None = None) -> Session:
        """A battle of its own that goes on from here, with the dice as they were."""
        seats = self.save.seats | dict(seats or {})
        return Session(self.save.scenario, seats, history=self._history[: self.position + 1])

    def log_text(self) -> str:
        scenario, events = self.save.scenario, (event for change in self._history for event in change.events)
        return "\n".join([printable(scenario.name), "", *Log(scenario).lines(events), ""])

    def script(self) -> str:
        """The whole battle for `atbay referee`, with every die and answer written in."""
        header = [
            f"# {printable(self.save.scenario.name)}",
            "# Play with: atbay referee SCENARIO SCRIPT, or: atbay referee REPLAY SCRIPT --from-start",
        ]
        return "\n".join([*header, *map(printable, self._lines()), ""])

    def _lines(self) -> Iterator[str]:
        # The scenario supplies its own fixed dice when the script is played, so those are left out.
        fixed = [(queued.unit, queued.kind) for queued in first_dice(self.save.scenario, 0).queued]
        order = None
        for event in (event for change in self._history for event in change.events):
            match event:
                case Ordered():
                    # An order's dice and answers are queued on the lines before it.
                    if order:
                        yield order
                    order = order_line(event.unit, event.order)
                case Answered(unit, question, answer):
                    yield f"say {unit} {question} {answer}"
                case DiceFixed(dice):
                    fixed += [(dice.unit, dice.kind)] * len(dice.faces)
                case Rolled(check, faces):
                    for roll, shown in zip(check.rolls, faces, strict=True):
                        free = list(shown)
                        while free and (roll.unit, roll.kind) in fixed:
                            fixed.remove((roll.unit, roll.kind))
                            free.pop(0)
                        if free:
                            yield " ".join(["dice", roll.unit, roll.kind, *map(str, free)])
                case _:
                    pass  # every other event follows from the orders, answers and dice
        if order:
            yield order

    def export_script(self) -> Path:
        return self._export("script", self.script())

    def export_log(self) -> Path:
        return self._export("log", self.log_text())

    def _export(self, kind: str, text: str) -> Path:
        label = self.save.label
        path = (
            data_folder() / "exports" / f"{file_stem(label.scenario)}-{label.saved:%Y%m%d-%H%M%S}-{kind}.txt"
        )
        write_whole(path, text.encode())
        return path
