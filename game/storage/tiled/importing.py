"""From a Tiled map to a scenario's text."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pytiled_parser import Color

from game.model.grid import PROPS, Square, square_name
from game.storage.files import FileError
from game.storage.scenario import Fault, did_you_mean, match, to_toml
from game.storage.scenario.check.report import check_scenario
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.in_place import EditError, append, put
from game.storage.scenario.faults import printable, shorten
from game.storage.scenario.names import as_id, as_name
from game.storage.scenario.read.source import Table
from game.storage.scenario.spec import FORMAT, MAX_SPAN
from game.storage.scenario.spec.values import SYMBOLS
from game.storage.tiled.layers import Layers, MapTile, Thing
from game.storage.tiled.opening import Unsupported, open_map

_LISTS = ("weapons", "traits", "feats", "covered", "difficulty", "highlight", "orders")
_FILES = ("portrait", "figure", "map_picture")


class Imported(NamedTuple):
    text: str
    notes: tuple[str, ...]
    """What was left out or made up, and what the battle still needs."""


def import_map(path: Path, target: Path, update: bool = False) -> Imported:
    """The scenario to write at `target`; with `update`, the one that is there with the map's things put in.

    Raises FileError, naming the tile or object at fault.
    """
    try:
        drawing = _Drawing(path, target.parent)
        text = _updated(Document.open(target), drawing.tables) if update else to_toml(drawing.tables)
    except EditError as error:
        raise FileError(f"{target}: {error}") from error
    except Unsupported as error:
        raise FileError(f"{path}: {error}") from error
    except (TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as error:
        # The library hands on whatever values a JSON map holds.
        raise FileError(f"{path}: it is damaged: {shorten(str(error), 100)}") from error
    errors, notes = [], drawing.notes
    for fault in check_scenario(text, str(target), target.parent).faults:
        if fault.warning or fault.place == ("units",):
            notes.append(fault.message if fault.warning else f"It cannot be played yet: {fault.message}")
        else:
            origin = drawing.origin(fault) or (f"in {target}, " if update else "")
            errors.append(f"{path}: {origin}{fault.message}")
    if errors:
        raise FileError("\n".join(errors))
    return Imported(text, tuple(notes))


def _updated(document: Document, tables: Table) -> str:
    """What the map does not draw stays as it is, with its comments."""
    text = put(document.text, ("map",), tables["map"] + "\n")
    for name, squares in tables.get("zones", {}).items():
        text = put(text, ("zones", name), squares)
    if "props" in tables:
        text = put(text, ("props",), tables["props"])
    if "units" in tables:
        for index in reversed(range(len(document.spec.units))):
            text = put(text, ("units", index), None)
        for unit in tables["units"]:
            text = append(text, "units", {key: value for key, value in unit.items() if value is not None})
    return text


class _Drawing:
    def __init__(self, path: Path, folder: Path) -> None:
        source = open_map(path)
        layers = Layers(source)
        self._from, self._to = path.parent, folder
        self.notes = [f"Left out, as it is hidden: {name}" for name in layers.hidden[:20]]
        self._origins: dict[tuple[str | int, ...], str] = {}
        if source.infinite and not layers.tiles:
            raise Unsupported("it has no tiles")
        corners = (
            list(layers.tiles)
            if source.infinite
            else [(0, 0), (int(source.map_size.width) - 1, int(source.map_size.height) - 1)]
        )
        (self._left, self._width), (self._top, self._height) = (
            (min(along), max(along) - min(along) + 1) for along in zip(*corners, strict=True)
        )
        if max(self._width, self._height) > MAX_SPAN:
            raise Unsupported(
                f"it is {self._width}x{self._height} squares, and the limit is {MAX_SPAN}x{MAX_SPAN}"
            )
        self._rows = [["."] * self._width for _ in range(self._height)]
        self._tables: Table = {"props": [], "zones": {}, "units": []}
        self._paint(layers.tiles)
        for thing in layers.things:
            self._place(thing)
        head: Table = {"format": FORMAT, "name": as_name(as_id(path.stem))[:80]}
        head |= self._picture(layers.pictures) | self._keys(source.properties or {})
        head["map"] = "\n".join(map("".join, self._rows))
        self.tables = head | {key: value for key, value in self._tables.items() if value}

    def origin(self, fault: Fault) -> str:
        """Where in Tiled to look for it."""
        label = self._origins.get(fault.place[:2])
        return f"{label}: " if label else ""

    def _name(self, square: Square) -> str | None:
        x, y = square[0] - self._left, square[1] - self._top
        return square_name((x, y)) if 0 <= x < self._width and 0 <= y < self._height else None

    def _paint(self, tiles: Mapping[Square, list[MapTile]]) -> None:
        """The highest tile with a terrain decides a square. One with no class is only decoration."""
        painted, decorations = 0, set()
        for (x, y), pile in tiles.items():
            if not (name := self._name((x, y))):
                continue
            painted += 1
            if not any(tile.kind for tile in pile):
                cause = f"{pile[-1].name}, at {name}, has no class, so its terrain is unknown"
                raise Unsupported(f"{cause}; in the tileset, give it one of {', '.join(SYMBOLS)}")
            for tile in pile:
                if terrain := match(tile.kind, SYMBOLS):
                    self._rows[y - self._top][x - self._left] = SYMBOLS[terrain]
                elif prop := match(tile.kind, PROPS):
                    self._add("props", f"{tile.name}, at {name}", {"kind": prop, "at": name})
                elif tile.kind:
                    cause = f"{tile.name}, at {name}: unknown terrain `{shorten(tile.kind)}`"
                    raise Unsupported(f"{cause}; {did_you_mean(tile.kind, [*SYMBOLS, *PROPS])}")
                else:
                    decorations.add(tile.name)
        if bare := self._width * self._height - painted:
            self.notes.append(f"Squares with no tile are grass: {bare}")
        if decorations:
            self.notes.append(f"Left out, with no class: {shorten(', '.join(sorted(decorations)), 200)}")

    def _add(self, key: str, label: str, table: Table) -> None:
        self._origins[key, len(self._tables[key])] = label
        self._tables[key].append(table)

    def _place(self, thing: Thing) -> None:
        first, last = thing.box()
        area = match(thing.kind, ["zone", *PROPS, *SYMBOLS])
        if not thing.kind and not any(match(key, ("hp", "type")) for key in thing.properties):
            if not (thing.name and thing.boxy and all(thing.size)) or match("side", thing.properties):
                self.notes.append(f"Left out, with no class: {thing.label}")
                return
            area = "zone"
        if area:
            self._cover(thing, area, first, last)
        elif at := self._name(first):
            side = (thing.layer.properties or {}).get("side") or as_id(thing.layer.name).lower()
            unit = {"id": as_id(thing.name) or None, "type": thing.kind or None, "side": side, "at": at}
            own = self._keys(thing.properties)
            self._add("units", thing.label, unit | {match(key, unit) or key: own[key] for key in own})
        else:
            raise Unsupported(f"{thing.label} is off the map")

    def _cover(self, thing: Thing, kind: str, first: Square, last: Square) -> None:
        if not thing.boxy:
            raise Unsupported(f"{thing.label} is not an upright rectangle; draw it as one or more of those")
        left, top = max(first[0], self._left), max(first[1], self._top)
        right, bottom = min(last[0], self._left + self._width - 1), min(last[1], self._top + self._height - 1)
        if left > right or top > bottom:
            raise Unsupported(f"{thing.label} is off the map")
        at = ":".join(dict.fromkeys(filter(None, map(self._name, ((left, top), (right, bottom))))))
        if kind in PROPS:
            self._add("props", thing.label, {"kind": kind, "at": at})
        elif kind in SYMBOLS:
            for row in self._rows[top - self._top : bottom - self._top + 1]:
                row[left - self._left : right - self._left + 1] = SYMBOLS[kind] * (right - left + 1)
        elif thing.name:
            zone = match(thing.name, self._tables["zones"]) or as_id(thing.name)
            self._origins["zones", zone] = thing.label
            self._tables["zones"].setdefault(zone, []).append(at)
        else:
            raise Unsupported(f"{thing.label} is a zone with no name; give it one")

    def _picture(self, pictures: list[Path]) -> Table:
        """The first image layer, if a scenario could name its file."""
        names = [self._file(picture) for picture in pictures]
        usable = next((name for name in names if not re.match(r"\.\./|/|.:", name)), None)
        why = "a battle has one picture, which must be in its own folder"
        self.notes += [f"Left out, as {why}: {shorten(name, 200)}" for name in names if name != usable]
        return {"map_picture": usable} if usable else {}

    def _file(self, name: Path | str) -> str:
        return Path(os.path.relpath(self._from / name, self._to)).as_posix()

    def _keys(self, properties: Mapping[str, Any]) -> Table:
        """Properties as a table. `behaviour.hold` is a key within a key."""
        table: Table = {}
        for name, value in properties.items():
            *outer, key = (printable(part).strip() for part in name.split("."))
            inner = table
            for part in outer:
                inner = inner.setdefault(part, {})
            if value not in ("", Path()):
                inner[key] = self._value(key, value)
        return table

    def _value(self, key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return self._keys(value)
        if isinstance(value, Path) or (isinstance(value, str) and match(key, _FILES)):
            return self._file(value)
        if isinstance(value, str) and match(key, _LISTS):
            return [word for item in re.split("[,;\n]", value) if (word := item.strip("[]\"' \r"))]
        if isinstance(value, float):
            return int(value) if value.is_integer() else str(value)
        return "#{:02x}{:02x}{:02x}".format(*value) if isinstance(value, Color) else value
