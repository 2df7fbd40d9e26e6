"""What the rule systems share: each takes frames of its own kinds off the top of the agenda."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

import esper

from game.model.checks import FAIL
from game.model.frames import Frames
from game.systems.world import World

Handler = TypeVar("Handler", bound=Callable[..., Frames])


def handles(kind: type) -> Callable[[Handler], Handler]:
    """Mark the method that takes frames of this kind and returns the frames that follow from one."""

    def mark(method: Handler) -> Handler:
        method.frame = kind  # type: ignore[attr-defined]
        return method

    return mark


class System(esper.Processor):
    """A system keeps no state and calls no other: it reads and writes components, and leaves frames."""

    handlers: ClassVar[dict[type, Callable[[Any, World, Any], Frames]]]

    def __init_subclass__(cls) -> None:
        cls.handlers = {method.frame: method for method in vars(cls).values() if hasattr(method, "frame")}

    def process(self, world: World) -> None:
        handlers, top = self.handlers, world.top
        while top in handlers:
            following = handlers[top](self, world, world.frames[0])
            world.frames = frames = following + world.frames[1:]
            world.top = top = type(frames[0]) if frames else None


def answer(world: World) -> str:
    """The answer to the question that this frame follows."""
    return world.agenda.answer


def outcome(world: World) -> int:
    """The outcome of the check that this frame follows."""
    return world.agenda.outcome


def passed(world: World) -> bool:
    return world.agenda.outcome != FAIL
