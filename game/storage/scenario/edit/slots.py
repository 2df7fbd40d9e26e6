"""A file's values as its spec describes them, so that one form can show and set any key."""

import sys
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from msgspec import NODEFAULT, Struct, inspect

from game.storage.scenario.edit.draft import FileDraft
from game.storage.scenario.faults import Place
from game.storage.scenario.names import match
from game.storage.scenario.spec import GiftSpec, HarmSpec, HealSpec, SendSpec, WhomSpec
from game.storage.scenario.spec.campaign import LinkSpec

T = TypeVar("T", bound=inspect.Type)
_SHORT: dict[type, str] = {
    HarmSpec: "damage",
    HealSpec: "hp",
    SendSpec: "to",
    WhomSpec: "unit",
    LinkSpec: "to",
}
"""The key that a bare value stands for, as in `harm = "2d6"`."""
_EMPTY_COUNTS = ("highlight", "allow", "weapons", "feats")
_layout = cache(inspect.type_info)


def _alternatives(kind: inspect.Type) -> tuple[inspect.Type, ...]:
    if isinstance(kind, inspect.Metadata):
        return _alternatives(kind.type)
    if isinstance(kind, inspect.UnionType):
        return tuple(option for each in kind.types for option in _alternatives(each))
    return () if isinstance(kind, inspect.NoneType) else (kind,)


@dataclass(frozen=True)
class Slot:
    draft: FileDraft
    place: Place
    kinds: tuple[inspect.Type, ...]
    """The shapes that its value may have."""
    value: Any
    default: Any = None
    parent: "Slot | None" = None
    field: str = ""
    """Its name in its parent's struct."""
    short: bool = False
    """Whether the file has it in a short form. `value` is the long one."""

    @classmethod
    def of(cls, draft: FileDraft, place: Place = ()) -> "Slot":
        """The slot at `place`, or the last that there is on the way to it."""
        slot = cls(draft, (), (_layout(type(draft.spec)),), draft.spec)
        for step in place:
            if (child := slot.get(step)) is None:
                break
            slot = child
        return slot

    def kind(self, shape: type[T]) -> T | None:
        return next((kind for kind in self.kinds if isinstance(kind, shape)), None)

    @property
    def spec(self) -> type[Struct] | None:
        struct = self.kind(inspect.StructType)
        return struct.cls if struct else None

    @property
    def is_set(self) -> bool:
        return bool(self.value != self.default)

    @property
    def key(self) -> str:
        """The last key on the way to it."""
        return next((step for step in reversed(self.place) if isinstance(step, str)), "")

    @property
    def items(self) -> list["Slot"]:
        """Of a list, or of a table whose keys are the author's."""
        steps = self.value if isinstance(self.value, dict) else range(len(self.value or ()))
        return [self[step] for step in steps]

    @property
    def item(self) -> "Slot":
        """What one more of its items would be."""
        listed, table = self.kind(inspect.ListType), self.kind(inspect.DictType)
        kind = listed.item_type if listed else table.value_type if table else inspect.AnyType()
        return Slot(self.draft, (*self.place, len(self.value or ())), _alternatives(kind), None, None, self)

    @property
    def room(self) -> int:
        """How many items it may have."""
        several = self.kind(inspect.ListType) or self.kind(inspect.DictType)
        return (several and several.max_length) or sys.maxsize

    def __getitem__(self, step: str | int) -> "Slot":
        if (slot := self.get(step)) is None:
            raise KeyError(step)
        return slot

    def get(self, step: str | int) -> "Slot | None":
        place, value = (*self.place, step), self.value
        if isinstance(step, int):
            listed = self.kind(inspect.ListType)
            if not (listed and isinstance(value, list) and step < len(value)):
                return None
            return self._long(
                Slot(self.draft, place, _alternatives(listed.item_type), value[step], None, self)
            )
        if struct := self.kind(inspect.StructType):
            for field in struct.fields:
                if field.encode_name == step:
                    default = field.default_factory() if field.default is NODEFAULT else field.default
                    own = getattr(value, field.name, default)
                    if short := field.name == "remove" and own is True:
                        own = [WhomSpec()]
                    return Slot(
                        self.draft, place, _alternatives(field.type), own, default, self, field.name, short
                    )
        elif table := self.kind(inspect.DictType):
            key = match(step, value) if isinstance(value, dict) else None
            return Slot(
                self.draft, place, _alternatives(table.value_type), value[key] if key else None, None, self
            )
        return None

    def _long(self, item: "Slot") -> "Slot":
        spec, value = item.spec, item.value
        if isinstance(value, Struct) or not spec or not (spec in _SHORT or spec is GiftSpec):
            return item
        long = self._gift(value) if spec is GiftSpec else spec(**{_SHORT[spec]: value})
        return Slot(self.draft, item.place, item.kinds, long, None, self, short=True)

    def _gift(self, name: str) -> GiftSpec:
        armoury = self.draft.armoury
        if not match(name, armoury.weapons):
            if match(name, armoury.traits):
                return GiftSpec(traits=[name])
            if match(name, armoury.armour):
                return GiftSpec(armour=name)
            if shield := match(name, ("light_shield", "heavy_shield")):
                return GiftSpec(shield="light" if shield == "light_shield" else "heavy")
        return GiftSpec(weapons=[name])

    def put(self, value: Any) -> None:
        """None removes it. Call this and the rest inside `FileDraft.step`."""
        above = self.parent
        if above and above.short and above.spec and value is not None and _SHORT.get(above.spec) == self.key:
            above.put(value)
            return
        self._spell_out()
        self.draft.put(self.place, None if value == self.default else value)

    def add(self, item: Any) -> None:
        self._spell_out(True)
        if self.value is False:
            self.draft.put(self.place, None)
        self.draft.extend(self.place, item)

    def swap(self, other: int) -> None:
        self.draft.swap(self.place, other)

    def remove(self) -> None:
        """An emptied list goes too, unless being empty means something."""
        above = self.parent
        if above and not above.spec and len(above.value) == 1:
            above.put([] if above.key in _EMPTY_COUNTS and above.default is None else None)
        else:
            self.put(None)

    def _spell_out(self, own: bool = False) -> None:
        if self.parent:
            self.parent._spell_out(True)
        if own and self.short:
            self.draft.put(self.place, [{}] if isinstance(self.value, list) else self._table())

    def _table(self) -> dict[str, Any]:
        struct = self.kind(inspect.StructType)
        slots = (self[field.encode_name] for field in (struct.fields if struct else ()))
        return {slot.key: slot.value for slot in slots if slot.is_set}
