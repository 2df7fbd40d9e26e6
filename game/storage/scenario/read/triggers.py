"""Reading triggers."""

from typing import get_args

from game.model.campaign import Difficulty
from game.model.grid import TERRAIN
from game.model.scenario import Cue, Goal, Line, Paint, Remember, Trigger
from game.rules.orders import ORDERS
from game.storage.scenario.faults import Findings, Place
from game.storage.scenario.names import as_id, match
from game.storage.scenario.read.board import EITHER_CASE, Board
from game.storage.scenario.read.fighters import Cast, present
from game.storage.scenario.read.goals import read_goal
from game.storage.scenario.read.lessons import LimitReader, read_dice
from game.storage.scenario.read.memory import Ledger
from game.storage.scenario.read.prose import one_line
from game.storage.scenario.spec import MAX_CHAIN, GoalSpec, LineSpec, PaintSpec, TriggerSpec

_SYMBOLS = {name: symbol for symbol, (name, _) in TERRAIN.items()}


class Storyline:
    """A scenario's goals and triggers at one difficulty. `goals` keeps every one read, by its place."""

    def __init__(
        self, difficulty: Difficulty, board: Board, cast: Cast, limits: LimitReader, findings: Findings
    ) -> None:
        self._difficulty, self._board, self._cast = difficulty, board, cast
        self._limits, self._findings = limits, findings
        self.ledger = Ledger(findings)
        self.goals: dict[Place, Goal] = {}
        self.triggers: dict[Place, Trigger] = {}
        self.strangers: dict[str, Place] = {}
        """What stands before a colon in the narrator's lines, in case it is a slip for a fighter."""

    def read_goals(self, specs: list[GoalSpec], place: Place) -> tuple[Goal, ...]:
        read = {
            (*place, index): goal
            for index, spec in enumerate(specs)
            if present(spec.difficulty, self._difficulty)
            and (goal := read_goal(spec, (*place, index), self._board, self._cast, self._findings))
        }
        self.goals |= read
        return tuple(read.values())

    def read_triggers(self, specs: list[TriggerSpec]) -> tuple[Trigger, ...]:
        kept = {
            ("triggers", at): spec
            for at, spec in enumerate(specs)
            if present(spec.difficulty, self._difficulty)
        }
        ids: list[str] = []
        for place, spec in kept.items():
            if spec.id and match(spec.id, ids):
                self._findings.fault(
                    (*place, "id"), f"two triggers have the id `{as_id(spec.id)}`", "rename one"
                )
            elif spec.id:
                ids.append(as_id(spec.id))
        self.triggers = {place: self._trigger(spec, place, ids) for place, spec in kept.items()}
        self._check_chains()
        return tuple(self.triggers.values())

    def _trigger(self, spec: TriggerSpec, place: Place, ids: list[str]) -> Trigger:
        board, cast, findings = self._board, self._cast, self._findings
        self._check_sense(spec, place)
        after, order = spec.after, spec.order
        paints = [self._paint(paint, (*place, "terrain", at)) for at, paint in enumerate(spec.terrain)]
        lines = [self._line(line, (*place, "say", at)) for at, line in enumerate(spec.say)]
        changes = self.ledger.changes(spec.set, spec.add, place)
        return Trigger(
            on=spec.on or "round",
            id=as_id(spec.id or ""),
            after=None if after is None else findings.choose((*place, "after"), "trigger", after, ids),
            repeat=spec.repeat,
            round=spec.round,
            unit=None if spec.unit is None else cast.fighter(spec.unit, (*place, "unit")),
            side=None if spec.side is None else cast.side(spec.side, (*place, "side")),
            zone=None if spec.zone is None else board.zone(spec.zone, (*place, "zone")),
            order=None if order is None else findings.choose((*place, "order"), "order", order, ORDERS),
            say=tuple(line for line in lines if line),
            reinforce=tuple(unit for where, unit in cast.units.items() if where[:2] == place),
            terrain=tuple(paint for paint in paints if paint),
            goals=self.read_goals(spec.goals, (*place, "goals")),
            replace_goals=spec.replace_goals,
            highlight=None
            if spec.highlight is None
            else board.squares(spec.highlight, (*place, "highlight")),
            limits=self._limits.read(spec.allow, (*place, "allow")),
            dice=read_dice(spec.dice, (*place, "dice"), cast, findings),
            win=None if spec.win is None else cast.side(spec.win, (*place, "win")),
            then=(Remember(changes),) if changes else (),
            when=self.ledger.condition(spec.when, (*place, "if")),
        )

    def _check_sense(self, spec: TriggerSpec, place: Place) -> None:
        fault = self._findings.fault
        if spec.on is None:
            fault((*place, "on"), "this trigger has no `on`", f"choose from {', '.join(get_args(Cue))}")
            return
        if spec.on == "enter" and spec.zone is None:
            fault((*place, "zone"), "a trigger on `enter` needs `zone`", 'add zone = "a1:b3"')
        if spec.on != "order" and spec.order is not None:
            fault((*place, "order"), f"a trigger on `{spec.on}` takes no `order`", 'write on = "order"')
        for key in ("unit", "side", "zone"):
            if spec.on == "round" and getattr(spec, key) is not None:
                fault(
                    (*place, key), f"a trigger on `round` takes no `{key}`", 'remove it, or write on = "turn"'
                )
        for key in ("reinforce", "goals"):
            if spec.repeat and getattr(spec, key):
                fault(
                    (*place, "repeat"),
                    f"a trigger with `{key}` cannot repeat",
                    "write one trigger for each time",
                )

    def _check_chains(self) -> None:
        earlier = {trigger.id: trigger.after for trigger in self.triggers.values() if trigger.id}
        for place, trigger in self.triggers.items():
            link, length = trigger.after, 1
            while link and link != trigger.id and length <= MAX_CHAIN:
                link, length = earlier.get(link), length + 1
            if link == trigger.id:
                cause = f"the trigger `{link}` waits for itself, so it never fires"
                self._findings.fault((*place, "after"), cause, "remove one `after` from the loop")
                return
            if length > MAX_CHAIN:
                cause = f"this chain of triggers is longer than the limit of {MAX_CHAIN}"
                self._findings.fault((*place, "after"), cause, "shorten it, or look for a loop")
                return

    def _line(self, spec: str | LineSpec, place: Place) -> Line | None:
        """A phrase has a speaker only if it starts with a fighter's id, so that a narrator may use colons."""
        if isinstance(spec, str):
            speaker, colon, text = spec.partition(":")
            speaker, otherwise = speaker if colon else "", Line(one_line(spec))
        else:
            speaker, text = spec.speaker or "", spec.text
            otherwise = Line(one_line(text), one_line(speaker) or None)
        self.ledger.text(otherwise.text, place)
        if not otherwise.text:
            self._findings.fault(place, "this line has no text", 'write "marcus: Hold the gate!"')
        if id := match(speaker, self._cast.ids.values()):
            return Line(one_line(text), id)
        if match(speaker, self._cast.absent):
            return None
        if isinstance(spec, str) and 0 < len(speaker) < 20:
            self.strangers.setdefault(one_line(speaker), place)
        return otherwise

    def _paint(self, spec: PaintSpec, place: Place) -> Paint | None:
        if not spec.at or spec.to is None:
            key = "to" if spec.at else "at"
            self._findings.fault(
                (*place, key),
                f"this change of terrain has no `{key}`",
                'write { at = "c3:d4", to = "rubble" }',
            )
            return None
        squares, symbol = self._board.squares(spec.at, (*place, "at")), spec.to.strip().translate(EITHER_CASE)
        if symbol not in TERRAIN:
            symbol = _SYMBOLS.get(
                self._findings.choose((*place, "to"), "terrain", spec.to, _SYMBOLS) or "", "."
            )
        return Paint(squares, symbol)
