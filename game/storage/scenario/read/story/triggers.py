"""Reading triggers."""

import re
from typing import get_args

from msgspec.structs import replace

from game.model.campaign import Difficulty
from game.model.grid import TERRAIN
from game.model.scenario import Cue, Goal, Line, Paint, Trigger
from game.model.triggers import PutChoice, Remember
from game.rules.orders import ORDERS
from game.storage.scenario.faults import Findings, Place, shorten
from game.storage.scenario.names import as_id, match
from game.storage.scenario.read.board import EITHER_CASE, Board
from game.storage.scenario.read.fighters import Cast, present
from game.storage.scenario.read.memory import Ledger
from game.storage.scenario.read.prose import one_line
from game.storage.scenario.read.story.fates import FateReader
from game.storage.scenario.read.story.goals import read_goal
from game.storage.scenario.read.story.lessons import LimitReader, read_dice
from game.storage.scenario.spec import (
    MAX_CHAIN,
    MAX_HP,
    MAX_TRIGGERS,
    EffectsSpec,
    GoalSpec,
    LineSpec,
    PaintSpec,
    TriggerSpec,
)
from game.storage.scenario.spec.values import SYMBOLS


class Storyline:
    """A scenario's goals and triggers at one difficulty. `goals` keeps every one read, by its place."""

    def __init__(
        self,
        difficulty: Difficulty,
        board: Board,
        cast: Cast,
        limits: LimitReader,
        findings: Findings,
        by_name: bool = False,
    ) -> None:
        """`by_name` lets a line begin with its speaker's name, which in format 1 is the narrator's text."""
        self._by_name = by_name
        self._difficulty, self._board, self._cast = difficulty, board, cast
        self._limits, self._findings = limits, findings
        self._fates = FateReader(board, cast, limits.armoury, findings)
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
        kept: dict[Place, TriggerSpec] = {
            ("triggers", at): spec
            for at, spec in enumerate(specs)
            if present(spec.difficulty, self._difficulty)
        }
        answers = {
            (*place, "choices", at): (number, spec, choice)
            for number, (place, spec) in enumerate(kept.items())
            for at, choice in enumerate(spec.choices)
        }
        parts: dict[Place, EffectsSpec] = {**kept, **{place: it[2] for place, it in answers.items()}}
        if len(parts) > MAX_TRIGGERS:
            cause = f"there are more triggers and choices than the limit of {MAX_TRIGGERS}"
            self._findings.fault(list(parts)[MAX_TRIGGERS], cause)
            return ()
        ids: list[str] = []
        for place, part in parts.items():
            if part.id and match(part.id, ids):
                self._findings.fault(
                    (*place, "id"), f"two triggers have the id `{as_id(part.id)}`", "rename one"
                )
            elif part.id:
                ids.append(as_id(part.id))
        self.triggers = {place: self._trigger(spec, place, ids) for place, spec in kept.items()}
        for place, (number, spec, choice) in answers.items():
            if not (label := self.ledger.text(one_line(choice.text), (*place, "text"))):
                self._findings.fault((*place, "text"), "this choice has no `text`", 'add text = "Spare him"')
            does = self._effects(choice, place, spec.on != "round")
            self.triggers[place] = replace(does, offered_by=number, label=label)
        self._check_chains()
        return tuple(self.triggers.values())

    def _trigger(self, spec: TriggerSpec, place: Place, ids: list[str]) -> Trigger:
        board, cast, findings = self._board, self._cast, self._findings
        self._check_sense(spec, place)
        after, order, does = spec.after, spec.order, self._effects(spec, place, spec.on != "round")
        hp, hp_percent = self._threshold(None if spec.hp is None else str(spec.hp), (*place, "hp"))
        return replace(
            does,
            on=spec.on or "round",
            after=None if after is None else findings.choose((*place, "after"), "trigger", after, ids),
            repeat=spec.repeat,
            round=spec.round,
            unit=None if spec.unit is None else cast.fighter(spec.unit, (*place, "unit")),
            side=None if spec.side is None else cast.side(spec.side, (*place, "side")),
            zone=None if spec.zone is None else board.zone(spec.zone, (*place, "zone")),
            order=None if order is None else findings.choose((*place, "order"), "order", order, ORDERS),
            hp=hp,
            hp_percent=hp_percent,
            then=(*does.then, self._offer(spec, place)) if spec.choices else does.then,
        )

    def _effects(self, spec: EffectsSpec, place: Place, has_fighter: bool) -> Trigger:
        """With no cue of its own, as an answer to a choice is."""
        board, cast, findings = self._board, self._cast, self._findings
        paints = [self._paint(paint, (*place, "terrain", at)) for at, paint in enumerate(spec.terrain)]
        lines = [self._line(line, (*place, "say", at)) for at, line in enumerate(spec.say)]
        changes = self.ledger.changes(spec.set, spec.add, place)
        return Trigger(
            on="picked",
            id=as_id(spec.id or ""),
            say=tuple(line for line in lines if line),
            reinforce=tuple(unit for where, unit in cast.units.items() if where[:-2] == place),
            terrain=tuple(paint for paint in paints if paint),
            goals=self.read_goals(spec.goals, (*place, "goals")),
            replace_goals=spec.replace_goals,
            highlight=None
            if spec.highlight is None
            else board.squares(spec.highlight, (*place, "highlight")),
            limits=self._limits.read(spec.allow, (*place, "allow")),
            dice=read_dice(spec.dice, (*place, "dice"), cast, findings),
            win=None if spec.win is None else cast.side(spec.win, (*place, "win")),
            then=(*[Remember(changes)] * bool(changes), *self._fates.read(spec, place, has_fighter)),
            when=self.ledger.condition(spec.when, (*place, "if")),
        )

    def _offer(self, spec: TriggerSpec, place: Place) -> PutChoice:
        line = self._line(spec.ask, (*place, "ask")) if spec.ask else None
        side = spec.chooser and self._cast.side(spec.chooser, (*place, "chooser"))
        return PutChoice(line or Line(""), side or self._cast.player)

    def _threshold(self, text: str | None, place: Place) -> tuple[int | None, int | None]:
        """As hit points, or in hundredths of all."""
        found = re.fullmatch(
            r"(?:<=)?([0-9]{1,5})(%?)", "".join((text or "").lower().replace("half", "50%").split())
        )
        if found and 1 <= int(found[1]) <= (100 if found[2] else MAX_HP):
            return (None, int(found[1])) if found[2] else (int(found[1]), None)
        if text is not None:
            hint = 'write hp = 5 or hp = "50%"; for none left, write on = "fall"'
            self._findings.fault(place, f"`hp` cannot be `{shorten(text)}`", hint)
        return None, None

    def _check_sense(self, spec: TriggerSpec, place: Place) -> None:
        fault = self._findings.fault
        if spec.on is None:
            fault((*place, "on"), "this trigger has no `on`", f"choose from {', '.join(get_args(Cue))}")
            return
        if spec.on in ("enter", "use") and spec.zone is None:
            fault((*place, "zone"), f"a trigger on `{spec.on}` needs `zone`", 'add zone = "a1:b3"')
        if spec.on != "hurt" and spec.hp is not None:
            fault((*place, "hp"), f"a trigger on `{spec.on}` takes no `hp`", 'write on = "hurt"')
        if (spec.ask or spec.chooser) and not spec.choices:
            hint = 'add [[triggers.choices]] with text = "Spare him"'
            fault((*place, "ask" if spec.ask else "chooser"), "this question has no `choices`", hint)
        if spec.on != "order" and spec.order is not None:
            fault((*place, "order"), f"a trigger on `{spec.on}` takes no `order`", 'write on = "order"')
        for key in ("unit", "side", "zone"):
            if spec.on == "round" and getattr(spec, key) is not None:
                fault(
                    (*place, key), f"a trigger on `round` takes no `{key}`", 'remove it, or write on = "turn"'
                )
        for key in ("reinforce", "goals"):
            if spec.repeat and any(getattr(part, key) for part in (spec, *spec.choices)):
                fault(
                    (*place, "repeat"),
                    f"a trigger with `{key}` cannot repeat",
                    "write one trigger for each time",
                )

    def _check_chains(self) -> None:
        every = list(self.triggers.values())
        earlier = {
            it.id: (it if it.offered_by is None else every[it.offered_by]).after for it in every if it.id
        }
        for place, trigger in self.triggers.items():
            link, length = trigger.after, 1
            own = {
                trigger.id,
                *(it.id for it in every if it.offered_by is not None and every[it.offered_by] is trigger),
            }
            while link and link not in own and length <= MAX_CHAIN:
                link, length = earlier.get(link), length + 1
            if link and link in own:
                cause = f"the trigger `{link}` waits for itself, so it never fires"
                self._findings.fault((*place, "after"), cause, "remove one `after` from the loop")
                return
            if length > MAX_CHAIN:
                cause = f"this chain of triggers is longer than the limit of {MAX_CHAIN}"
                self._findings.fault((*place, "after"), cause, "shorten it, or look for a loop")
                return

    def _line(self, spec: str | LineSpec, place: Place) -> Line | None:
        """A phrase has a speaker only if it starts with a fighter, so that a narrator may use colons."""
        if isinstance(spec, str):
            speaker, colon, text = spec.partition(":")
            speaker, otherwise = speaker if colon else "", Line(one_line(spec))
        else:
            speaker, text = spec.speaker or "", spec.text
            otherwise = Line(one_line(text), one_line(speaker) or None)
        self.ledger.text(otherwise.text, place)
        if not otherwise.text:
            self._findings.fault(place, "this line has no text", 'write "marcus: Hold the gate!"')
        named = self._cast.called(speaker)
        if self._by_name and len(named) == 1 and not match(speaker, self._cast.ids.values()):
            speaker = named[0]
        if id := match(speaker, self._cast.ids.values()):
            return Line(one_line(text), id)
        if match(speaker, self._cast.absent):
            return None
        if isinstance(spec, str) and (named or 0 < len(speaker) < 20):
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
            symbol = SYMBOLS.get(
                self._findings.choose((*place, "to"), "terrain", spec.to, SYMBOLS) or "", "."
            )
        return Paint(squares, symbol)
