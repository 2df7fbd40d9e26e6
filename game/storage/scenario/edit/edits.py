"""The editor's larger changes to a document. Call each inside `Document.step`."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, get_args

from game.model.gear import SIZES
from game.model.grid import Grid, Prop, Square, space, square_name
from game.model.scenario import Colour
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.draft import FileDraft
from game.storage.scenario.edit.in_place import EditError
from game.storage.scenario.edit.mentions import Kind, Mention, keyed_mentions, mentioned, mentions
from game.storage.scenario.faults import Findings, Place
from game.storage.scenario.names import as_id, as_name, match, normalise
from game.storage.scenario.read.arms.armoury import FighterType
from game.storage.scenario.read.board import corners, name_squares
from game.storage.scenario.read.fighters import squares_of
from game.storage.scenario.read.source import texts
from game.storage.scenario.spec import MAX_FIGHTERS, MAX_KEY
from game.words.translation import _, ngettext
from game.words.vocabulary import word_for


def rectangle(a: Square, b: Square) -> tuple[Square, ...]:
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return Prop("", (left, top), right - left + 1, bottom - top + 1).squares


def flood(grid: Grid, start: Square) -> set[Square]:
    """The squares of one terrain that join `start` edge to edge."""
    symbol, seen, edge = grid.rows[start[1]][start[0]], {start}, [start]
    while edge:
        x, y = edge.pop()
        for to in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if to not in seen and to in grid and grid.rows[to[1]][to[0]] == symbol:
                seen.add(to)
                edge.append(to)
    return seen


def repainted(grid: Grid, squares: Iterable[Square], symbol: str) -> Grid:
    """Unlike a trigger's change of terrain, this leaves the props standing."""
    return Grid(grid.painted(tuple(squares), symbol).rows, grid.props)


def paint(document: Document, squares: Iterable[Square], symbol: str) -> None:
    if not document.reading.board.known:
        raise EditError(_("There is no map to paint. Resize makes one."))
    grid = document.reading.scenario.grid
    if (rows := repainted(grid, squares, symbol).rows) != grid.rows:
        document.put(("map",), "\n".join(rows) + "\n")


def resize(document: Document, width: int, height: int, left: int = 0, top: int = 0) -> None:
    """Grow or cut the map, with `left` columns and `top` rows added before it, or taken if below 0.

    Zones are trimmed, props that no longer fit go, and every square that the file names stays on its ground.
    """
    reading, old = document.reading, document.reading.scenario.grid
    kept = set(rectangle((-left, -top), (width - left - 1, height - top - 1)))
    for unit in reading.cast.units.values():
        if not kept.issuperset(squares_of(unit)):
            raise EditError(
                _("{name}, at {square}, would be off the map.").format(
                    name=unit.profile.name, square=square_name(unit.at)
                )
            )
    for key in reading.spec.zones:
        zone = reading.scenario.zones[as_id(key)]
        if not kept.issuperset(zone):
            set_zone(document, key, kept.intersection(zone))
    for index, prop in reversed(list(enumerate(reading.spec.props))):
        if (ends := corners(prop.at or "")) and not kept.issuperset(ends):
            document.put(("props", index), None)

    def moved(name: str) -> str:
        if match(name, reading.spec.zones) or not (ends := corners(name)):
            return name
        if not (squares := kept.intersection(rectangle(*ends))):
            raise EditError(_("The file names {square}, which would be off the map.").format(square=name))
        return name_squares((x + left, y + top) for x, y in squares)[0]

    tables = document.tables
    stands = (
        Mention(place, text, 0, len(text))
        for place, text in texts(tables)
        if match(str(place[-1]), ["at"]) and not any(match(str(step), ["terrain", "zones"]) for step in place)
    )
    _rewrite(document, [*mentions(tables, "zone"), *stands], moved)
    rows = (
        "".join(old.rows[y][x] if (x, y) in old else "." for x in range(-left, width - left))
        for y in range(-top, height - top)
    )
    document.put(("map",), "\n".join(rows) + "\n")


def add_prop(document: Document, kind: str, squares: Iterable[Square]) -> None:
    """Stand a prop on a rectangle, in place of any that it would overlap."""
    area = set(squares)
    remove_props(document, area)
    document.append("props", {"kind": kind, "at": name_squares(area)[0]})


def remove_props(document: Document, squares: set[Square]) -> None:
    for index, prop in reversed(list(enumerate(document.spec.props))):
        if (ends := corners(prop.at or "")) and not squares.isdisjoint(rectangle(*ends)):
            document.put(("props", index), None)


def set_zone(document: Document, key: str, squares: Iterable[Square]) -> None:
    names = name_squares(squares)
    document.put(("zones", key), names[0] if len(names) == 1 else names)


def rename_zone(document: Document, old: str, new: str) -> None:
    """Rename a zone, and every mention of it."""
    if not normalise(new) or corners(new) or "," in new:
        raise EditError(_("A zone's name must be a word, without commas, and not the name of a square."))
    if match(new, [key for key in document.spec.zones if key != old]):
        raise EditError(_("There is already a zone called {name}.").format(name=new))
    reword(document, "zone", old, name := as_id(new)[:MAX_KEY])
    document.rename(("zones", old), name)


def reword(draft: FileDraft, kind: Kind, old: str, new: str) -> None:
    """Change every mention of a name."""
    _rewrite(draft, mentions(draft.tables, kind), lambda name: new if match(name, [old]) else name)
    for place in list(keyed_mentions(draft.tables, kind)):
        if match(str(place[-1]), [old]):
            draft.rename(place, new)


def _rewrite(draft: FileDraft, found: Iterable[Mention], change: Callable[[str], str]) -> None:
    reworded: dict[Place, str] = {}
    for each in sorted(found, key=lambda each: -each.start):
        if (name := change(each.name)) != each.name:
            text = reworded.get(each.place, each.text)
            reworded[each.place] = text[: each.start] + name + text[each.end :]
    for place, text in reworded.items():
        FileDraft.put(draft, place, text)  # it means what it did, so there is nothing to pin


def new_name(document: FileDraft, kind: Kind, stem: str, taken: Iterable[str]) -> str:
    """Not one that a goal or trigger still uses, which would quietly come to mean the newcomer."""
    return unused(stem, [*taken, *mentioned(document.tables, kind)])


def unused(stem: str, taken: Iterable[str]) -> str:
    known = {normalise(name) for name in taken}
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(name for name in names if normalise(name) not in known)


def side_ids(document: Document) -> list[str]:
    """Every side, those still without a fighter too."""
    declared = [as_id(key) for key in document.spec.sides]
    return declared + [id for id in document.reading.cast.sides if not match(id, declared)]


def side_names(document: Document) -> dict[str, str]:
    specs = document.spec.sides
    named = {id: specs[key].name for id in side_ids(document) if (key := match(id, specs))}
    return {id: named.get(id) or as_name(id) for id in side_ids(document)}


def side_colour(document: Document, id: str) -> Colour:
    if side := document.reading.cast.sides.get(id):
        return side.colour
    return document.spec.sides[match(id, document.spec.sides) or id].colour or "purple"


def add_side(document: Document) -> str:
    ids = side_ids(document)
    used = [side_colour(document, id) for id in ids]
    colour = next(colour for colour in get_args(Colour) if colour not in used)
    id = new_name(document, "side", colour, ids)
    document.put(("sides", id), {"colour": colour, "seat": "veteran" if ids else "human"})
    return id


def fighter_at(document: Document, square: Square) -> int | None:
    """Which of the file's `units` stands on a square."""
    units = reversed(document.reading.cast.units.items())
    return next(
        (int(place[1]) for place, unit in units if place[0] == "units" and square in squares_of(unit)), None
    )


def fighter_as_written(document: Document, index: int) -> FighterType:
    return document.reading.armoury.fighter(document.spec.units[index], (), Findings())


def fighter_ids(document: Document) -> list[str]:
    """At every difficulty."""
    return [id for reading in document.report.readings.values() for id in reading.cast.ids.values()]


def add_fighter(document: Document, table: dict[str, Any], at: Square) -> None:
    """Place a fighter with these keys, under an id of its own."""
    cast = document.reading.cast
    if len(cast.specs) >= MAX_FIGHTERS:
        raise EditError(
            ngettext(
                "A scenario holds at most {count} fighter.",
                "A scenario holds at most {count} fighters.",
                MAX_FIGHTERS,
            ).format(count=MAX_FIGHTERS)
        )
    keys = {key: value for key, value in table.items() if normalise(key) not in ("id", "at", "name")}
    index = len(document.spec.units)
    id = new_name(document, "fighter", as_id(str(keys.get("type", "fighter")))[:30], fighter_ids(document))
    document.append("units", {"id": id, **keys, "at": square_name(at)})
    need_room(document, index, at)


def move_fighter(document: Document, index: int, at: Square) -> None:
    need_room(document, index, at)
    document.put(("units", index, "at"), square_name(at))


def pin_id(document: Document, place: Place) -> None:
    """Write down a fighter's made-up id, before anything comes to depend on it."""
    cast = document.reading.cast
    if place in cast.specs and cast.specs[place].id is None:
        document.put((*place, "id"), cast.ids[place])


def need_room(document: Document, index: int, at: Square) -> None:
    reading, size = document.reading, fighter_as_written(document, index).profile.size
    squares = set(space(at, SIZES[size].span))
    if not squares <= reading.scenario.grid.walkable:
        big = len(squares) > 1
        raise EditError(
            _("A {size} fighter has no room at {square}.").format(
                size=word_for("size", size), square=square_name(at)
            )
            if big
            else _("No one can stand at {square}.").format(square=square_name(at))
        )
    for place, unit in reading.cast.units.items():
        if place[0] == "units" and place[1] != index and not squares.isdisjoint(squares_of(unit)):
            raise EditError(_("{name} is in the way.").format(name=unit.profile.name))
