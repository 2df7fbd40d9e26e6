"""One battle's esper world. esper's current world is process-wide, so only this module switches it."""

import threading
import weakref
from collections.abc import Callable
from itertools import count
from typing import Any, TypeVar

import esper
from msgspec.structs import astuple, replace

from game.model.events import Event
from game.model.frames import Frames
from game.model.scenario import Scenario
from game.model.state import (
    OF_BATTLE,
    OF_FIGHTER,
    Agenda,
    Fighter,
    State,
    component_class,
)

C = TypeVar("C")

_OF_FIGHTER = tuple(map(component_class, OF_FIGHTER.values()))
_OF_BATTLE = (Scenario, *OF_BATTLE.values())

_names = (f"battle-{number}" for number in count())
_abandoned: list[str] = []
_esper = threading.RLock()
"""Held by the thread whose world is esper's current one."""


class World:
    """An entity for each fighter, and one for the battle as a whole.

    `state` reads the components out, and keeps what it read until one of them is written. Most frames change
    only the agenda, which no rule reads, so systems work on `frames`, and `snapshot` writes those back.
    Use it inside `with world:`, which keeps other threads out of esper meanwhile.
    """

    def __init__(self, state: State) -> None:
        self._name = next(_names)
        # The collector can run at any moment, so it only names the worlds that are finished with.
        weakref.finalize(self, _abandoned.append, self._name)
        self._entities: dict[str, int] = {}
        self._fighters: dict[str, Fighter] = {}
        self._written: set[str] = set()
        self._state: State | None = None
        self.scenario, self.agenda = state.scenario, state.agenda
        """As last given. The agenda holds the reply that the frame after a question or a check reads."""
        self.frames: Frames = ()
        """The agenda's, as they now stand."""
        self.top: type | None = None
        """The kind of frame on top of the agenda, which says whose go it is."""
        self.events: list[Event] = []
        """What has happened since they were last collected."""
        with self:
            while _abandoned:
                esper.delete_world(_abandoned.pop())
            self._battle = esper.create_entity()
            self.restore(state)

    def __enter__(self) -> "World":
        _esper.acquire()
        if esper.current_world != self._name:
            self.enter()
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        _esper.release()

    def aside(self, think: Callable[..., C], *args: object) -> C:
        """Make a call, leaving esper meanwhile to other battles, in this thread or another."""
        _esper.release()
        try:
            return think(*args)
        finally:
            self.__enter__()

    def snapshot(self) -> State:
        """`state`, with its agenda up to date."""
        agenda = self.agenda
        if agenda.frames is not self.frames:
            agenda = self.agenda = Agenda(self.frames)
        esper.add_component(self._battle, agenda)
        state = self._state or self.state
        if state.agenda is not agenda:
            self._state = state = replace(state, agenda=agenda)
        return state

    def enter(self) -> None:
        """Make this esper's current world."""
        esper.switch_world(self._name)

    @property
    def state(self) -> State:
        """For the rules to judge by. Its agenda may be an earlier one."""
        if self._state is None:
            if self._written:
                self._fighters = fighters = self._fighters.copy()
                while self._written:
                    unit = self._written.pop()
                    components: tuple[Any, ...] = esper.components_for_entity(self._entities[unit])
                    found = {type(each): each for each in components}
                    fighters[unit] = Fighter(*map(found.get, _OF_FIGHTER))  # type: ignore[arg-type]
            # They keep the order in which `restore` first wrote them.
            whole: tuple[Any, ...] = esper.components_for_entity(self._battle)
            self._state = State(*whole, self._fighters)  # type: ignore[call-arg]
        return self._state

    def restore(self, state: State) -> None:
        """Set every component as it is in `state`, writing only those that differ."""
        present: tuple[Any, ...] = esper.components_for_entity(self._battle) or (None,) * len(_OF_BATTLE)
        for component, was in zip(astuple(state)[:-1], present, strict=False):
            if component is not was:
                esper.add_component(self._battle, component)
        if state.fighters is not self._fighters or self._written:
            for unit in self._entities.keys() - state.fighters.keys():
                esper.delete_entity(self._entities.pop(unit), immediate=True)
            for unit, fighter in state.fighters.items():
                known = None if unit in self._written else self._fighters.get(unit)
                if fighter is not known:
                    self._write_fighter(fighter, known)
        self._fighters, self._state, self.scenario = state.fighters, state, state.scenario
        self.go_on(state.agenda)
        self._written.clear()

    def _write_fighter(self, fighter: Fighter, known: Fighter | None = None) -> None:
        """`known` is what the world holds of it now, if that is known."""
        if fighter.id not in self._entities:
            self._entities[fighter.id] = esper.create_entity()
        entity = self._entities[fighter.id]
        for kind, component, was in zip(
            _OF_FIGHTER, astuple(fighter), astuple(known) if known else _OF_FIGHTER, strict=True
        ):
            if component is was:
                continue
            if component is not None:
                esper.add_component(entity, component)
            elif esper.has_component(entity, kind):
                esper.remove_component(entity, kind)

    def spawn(self, fighter: Fighter) -> None:
        self._write_fighter(fighter)
        self._fighters, self._state = self._fighters | {fighter.id: fighter}, None

    def fighter(self, unit: str) -> Fighter:
        return (self.state.fighters if unit in self._written else self._fighters)[unit]

    def find(self, unit: str, kind: type[C]) -> C | None:
        return esper.try_component(self._entities[unit], kind)

    def put(self, unit: str, component: object) -> None:
        esper.add_component(self._entities[unit], component)
        self._written.add(unit)
        self._state = None

    def remove(self, unit: str, kind: type) -> None:
        esper.remove_component(self._entities[unit], kind)
        self._written.add(unit)
        self._state = None

    def get(self, kind: type[C]) -> C:
        """A component of the battle as a whole."""
        return esper.component_for_entity(self._battle, kind)

    def write(self, component: object) -> None:
        esper.add_component(self._battle, component)
        self._state = None

    def go_on(self, agenda: Agenda) -> None:
        self.agenda, self.frames = agenda, (frames := agenda.frames)
        self.top = type(frames[0]) if frames else None

    def process(self, kind: type[esper.Processor]) -> None:
        """Give a processor its go, if the world has one of this kind."""
        if processor := esper.get_processor(kind):
            processor.process(self)

    def add_processor(self, processor: esper.Processor, priority: int) -> None:
        esper.add_processor(processor, priority)

    def remove_processor(self, kind: type[esper.Processor]) -> None:
        esper.remove_processor(kind)
