"""The map, its props, and the naming of squares and zones."""

from collections.abc import Iterable

from game.model.grid import PROPS, TERRAIN, Grid, Prop, Square, parse_square, square_name
from game.storage.scenario.faults import Findings, Place, shorten
from game.storage.scenario.names import as_id, did_you_mean, normalise
from game.storage.scenario.spec import LEGEND, MAX_SPAN, ScenarioSpec

EITHER_CASE = str.maketrans({symbol.swapcase(): symbol for symbol in TERRAIN})
"""Turns a map's letters to the case that `TERRAIN` has them in."""

MAX_NAMED = 200_000
"""Squares that all of a file's zones, props, highlights and changes of terrain may cover between them."""


def name_squares(squares: Iterable[Square]) -> list[str]:
    """The squares as a few ranges, the way a file writes them."""
    left, names = set(squares), []
    for x, y in sorted(left, key=lambda square: square[::-1]):
        if (x, y) not in left:
            continue
        right, bottom = x, y
        while (right + 1, y) in left:
            right += 1
        while all((column, bottom + 1) in left for column in range(x, right + 1)):
            bottom += 1
        left.difference_update(Prop("", (x, y), right - x + 1, bottom - y + 1).squares)
        names.append(":".join(map(square_name, dict.fromkeys([(x, y), (right, bottom)]))))
    return names


def corners(text: str) -> tuple[Square, Square] | None:
    """The top left and bottom right of a square or a range, written from any corner."""
    ends = [parse_square(end) for end in text.split(":")]
    first, last = ends[0], ends[-1]
    if len(ends) > 2 or first is None or last is None:
        return None
    (left, right), (top, bottom) = sorted((first[0], last[0])), sorted((first[1], last[1]))
    return (left, top), (right, bottom)


class Board:
    """A scenario's ground. With no readable map, `known` is false and no square is faulted for its place."""

    def __init__(self, spec: ScenarioSpec, findings: Findings) -> None:
        self._findings = findings
        self._named = 0
        rows = _rows(spec.map, findings)
        self.known = bool(rows)
        self.grid = Grid(rows or (".",))
        self.zones: dict[str, tuple[Square, ...]] = {}
        self._spellings: dict[str, str] = {}
        for key, names in spec.zones.items():
            if not names:
                findings.fault(("zones", key), f"the zone `{key}` has no squares", 'write a range: "a1:b3"')
            self.zones[as_id(key)] = self.squares(names, ("zones", key))
            self._spellings[normalise(key)] = as_id(key)
        props = []
        for index, prop in enumerate(spec.props):
            place = ("props", index)
            if prop.kind is None or prop.at is None:
                key = "kind" if prop.kind is None else "at"
                findings.fault(
                    (*place, key), f"this prop has no `{key}`", 'write kind = "wagon", at = "c3:d3"'
                )
                continue
            kind = findings.choose((*place, "kind"), "prop", prop.kind, PROPS)
            if (area := self._area(prop.at, (*place, "at"))) and kind:
                props.append(Prop(kind, area.at, area.width, area.height))
        self.grid = Grid(self.grid.rows, tuple(props))

    def square(self, name: str, place: Place) -> Square | None:
        square = parse_square(name)
        if square is None:
            self._findings.fault(place, f"`{shorten(name)}` is not a square", 'write column then row: "b3"')
        return square if square and self._on_map(square, place) else None

    def squares(self, names: list[str], place: Place) -> tuple[Square, ...]:
        """The squares of any mix of squares, ranges and zones."""
        found: list[Square] = []
        for index, entry in enumerate(names):
            for name in dict.fromkeys(entry.split(",")):
                if self._named > MAX_NAMED or self._findings.full:
                    return ()
                if zone := self._spellings.get(normalise(name)):
                    found += self.zones[zone] if self._spend(len(self.zones[zone]), place) else ()
                elif area := self._area(name, (*place, index)):
                    found += area.squares
        return tuple(dict.fromkeys(found))

    def zone(self, name: str, place: Place) -> str | None:
        """The zone so named. A square or a range becomes a zone of its own."""
        if id := self._spellings.get(normalise(name)):
            return id
        if ends := corners(name):
            id = ":".join(map(square_name, dict.fromkeys(ends)))
            self.zones[id] = self.zones.get(id) or self.squares([name], place)
            return id
        return self._findings.choose(place, "zone", name, self._spellings.values())

    def _area(self, name: str, place: Place) -> Prop | None:
        ends = corners(name)
        if ends is None:
            hint = did_you_mean(name, self.zones) if name.strip().isalpha() else ""
            cause = f"`{shorten(name.strip())}` is not a square, a range or a zone"
            self._findings.fault(place, cause, hint or 'write a square, "b3", or a range, "a1:c4"')
            return None
        (left, top), (right, bottom) = ends
        area = Prop("", (left, top), right - left + 1, bottom - top + 1)
        return area if self._on_map(ends[1], place) and self._spend(area.width * area.height, place) else None

    def _spend(self, count: int, place: Place) -> bool:
        if self._named <= MAX_NAMED < self._named + count:
            self._findings.fault(place, f"the file names more than the limit of {MAX_NAMED:,} squares in all")
        self._named += count
        return self._named <= MAX_NAMED

    def _on_map(self, square: Square, place: Place) -> bool:
        width, height = self.grid.width, self.grid.height
        inside = square[0] < width and square[1] < height
        if self.known and not inside:
            last = square_name((width - 1, height - 1))
            self._findings.fault(
                place, f"{square_name(square)} is off the map", f"the map runs from a1 to {last}"
            )
        return self.known and inside


def _rows(text: str | list[str] | None, findings: Findings) -> tuple[str, ...]:
    """The map's rows, mended where they are at fault so that the rest can still be checked."""
    lines = text.split("\n") if isinstance(text, str) else text or []
    rows = {index: row for index, line in enumerate(lines) if (row := line.strip().translate(EITHER_CASE))}
    if not rows:
        findings.fault(("map",), "there is no `map`", "add map = ''' then rows such as ..T..#.. then '''")
        return ()
    widths = [len(row) for row in rows.values()]
    if max(widths) > MAX_SPAN or len(rows) > MAX_SPAN:
        cause = f"the map is {max(widths)}x{len(rows)} squares, and the limit is {MAX_SPAN}x{MAX_SPAN}"
        findings.fault(("map",), cause, "make it smaller")
        return ()
    width = max(widths, key=widths.count)
    for y, (index, row) in enumerate(rows.items()):
        if len(row) != width:
            cause = f"the map is ragged: row {y + 1} has {len(row)} squares and the others have {width}"
            findings.fault(
                ("map", index), cause, f"{'add' if len(row) < width else 'remove'} {abs(len(row) - width)}"
            )
        if strange := next((symbol for symbol in row if symbol not in TERRAIN), None):
            cause = f"unknown terrain `{strange}` at {square_name((row.index(strange), y))}"
            findings.fault(
                ("map", index), cause, "type three full stops" if strange == "…" else f"use {LEGEND}"
            )
    mended = ("".join(symbol if symbol in TERRAIN else "." for symbol in row) for row in rows.values())
    return tuple(row.ljust(width, ".")[:width] for row in mended)
