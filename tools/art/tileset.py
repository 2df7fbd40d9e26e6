"""Remake the Tiled tilesets and their example map in assets/tiled: python -m tools.art.tileset"""

import io
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import pygame as pg
from pygame import Surface

from game import ASSETS
from game.model.components import Profile
from game.model.grid import TERRAIN, Grid
from game.model.scenario import Scenario
from game.storage.files import write_whole
from game.storage.scenario import load_scenario, stock
from game.storage.scenario.spec import FORMAT
from game.storage.tiled.opening import TILESETS
from game.ui.art.paint import CREAM, NIGHT, blank
from game.ui.art.portraits import portrait
from game.ui.art.terrain import render_map
from game.ui.kit import text

PX, COLUMNS = 64, 6
VERSIONS = {"version": "1.8", "tiledversion": "1.8.2"}
_AMID = {"=": "~=~", "D": "#D#", "/": "#/#", "+": "+++", "|": "|||"}
"""The row that each of these is painted in, since its neighbours decide its look."""


def _ground(symbol: str) -> Surface:
    around = {"=": "~=~", "D": "___", "/": "___"}.get(symbol, symbol * 3 if symbol in ".:_,;%-~" else "...")
    rows = (around, _AMID.get(symbol, around[0] + symbol + around[2]), around)
    return render_map(Grid(rows), PX).subsurface(PX, PX, PX, PX)


def _face(id: str, profile: Profile) -> Surface:
    """With its name, since several types share a look."""
    face, label = portrait(profile, "blue", PX).copy(), text.render(id.replace("_", " "), 11, CREAM, "semi")
    label = pg.transform.smoothscale(label, (min(label.width, PX - 2), label.height))
    face.fill(NIGHT, (0, PX - label.height, PX, label.height))
    face.blit(label, label.get_rect(midbottom=(PX // 2, PX)))
    return face


def _element(parent: Element | None, tag: str, **attributes: object) -> Element:
    plain = {key: str(value) for key, value in attributes.items()}
    return Element(tag, plain) if parent is None else SubElement(parent, tag, plain)


def _write(name: str, root: Element) -> None:
    ElementTree.indent(root, " ")
    write_whole(TILESETS / name, ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n")


def _tileset(name: str, tiles: dict[str, Surface]) -> None:
    rows = -(-len(tiles) // COLUMNS)
    sheet, file = blank((COLUMNS * PX, rows * PX)), io.BytesIO()
    root = _element(
        None,
        "tileset",
        **VERSIONS,
        name=name,
        tilewidth=PX,
        tileheight=PX,
        tilecount=rows * COLUMNS,
        columns=COLUMNS,
    )
    _element(root, "image", source=f"{name}.png", width=sheet.width, height=sheet.height)
    for number, (kind, picture) in enumerate(tiles.items()):
        sheet.blit(picture, (number % COLUMNS * PX, number // COLUMNS * PX))
        _element(root, "tile", id=number, type=kind)
    pg.image.save(sheet, file, "png")
    write_whole(TILESETS / f"{name}.png", file.getvalue())
    _write(f"{name}.tsx", root)


def _example(scenario: Scenario, types: list[str]) -> Element:
    grid, first_type = scenario.grid, -(-len(TERRAIN) // COLUMNS) * COLUMNS + 1
    size = {"width": grid.width, "height": grid.height}
    root = _element(
        None,
        "map",
        **VERSIONS,
        orientation="orthogonal",
        renderorder="right-down",
        **size,
        tilewidth=PX,
        tileheight=PX,
        infinite=0,
        nextlayerid=len(scenario.sides) + 3,
        nextobjectid=len(scenario.units) + len(scenario.zones) + 1,
    )
    _element(root, "tileset", firstgid=1, source="atbay-terrain.tsx")
    _element(root, "tileset", firstgid=first_type, source="atbay-fighters.tsx")
    rows = (",".join(str(list(TERRAIN).index(symbol) + 1) for symbol in row) for row in grid.rows)
    data = _element(_element(root, "layer", id=1, name="ground", **size), "data", encoding="csv")
    data.text = "\n" + ",\n".join(rows) + "\n"
    names = ("zones", *(side.id for side in scenario.sides))
    layers = {name: _element(root, "objectgroup", id=id, name=name) for id, name in enumerate(names, 2)}
    for id, unit in enumerate(scenario.units, 1):
        (x, y), profile = unit.at, unit.profile
        number = first_type + types.index(profile.type)
        _element(
            layers[profile.side],
            "object",
            id=id,
            name=profile.id,
            gid=number,
            x=x * PX,
            y=(y + 1) * PX,
            width=PX,
            height=PX,
        )
    for id, (name, squares) in enumerate(scenario.zones.items(), len(scenario.units) + 1):
        (left, top), (right, bottom) = min(squares), max(squares)
        box = {"x": left, "y": top, "width": right - left + 1, "height": bottom - top + 1}
        _element(
            layers["zones"],
            "object",
            id=id,
            name=name,
            type="zone",
            **{key: n * PX for key, n in box.items()},
        )
    return root


def main() -> None:
    types = stock(FORMAT).types
    _tileset("atbay-terrain", {name: _ground(symbol) for symbol, (name, _) in TERRAIN.items()})
    _tileset("atbay-fighters", {id: _face(id, kind.profile) for id, kind in types.items()})
    _write("example.tmx", _example(load_scenario(ASSETS / "starter.toml"), list(types)))


if __name__ == "__main__":
    main()
