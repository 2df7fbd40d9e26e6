"""Opening a map with pytiled-parser, once it is bounded, and mended where the library would trip."""

import io
import json
import zlib
from base64 import b64decode
from contextlib import redirect_stdout
from os.path import isfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pytiled_parser import TiledMap, UnknownFormat, parse_map

from game import ASSETS
from game.storage.files import FileError, read_bounded
from game.storage.scenario.faults import shorten

TILESETS = ASSETS / "tiled"
MAX_BYTES = 4 * 2**20
MAX_TILES = 500_000
"""In all its layers."""
_UNUSED = {"version": "1", "tiledversion": "", "renderorder": "", "nextlayerid": "0", "nextobjectid": "0"}
"""What the library insists on, and older versions of Tiled leave out."""
_DAMAGE = (
    ValueError,
    TypeError,
    AttributeError,
    IndexError,
    ArithmeticError,
    RuntimeError,
    EOFError,
    OSError,
)


class Unsupported(Exception):
    """Why a map cannot be imported, and what to do about it."""


def open_map(path: Path) -> TiledMap:
    """Raises FileError or Unsupported."""
    content, mender = read_bounded(path, MAX_BYTES), _Mender(path.parent)
    try:
        text = content.decode("utf-8-sig").strip()
        mended = mender.json(text) if text.startswith("{") else mender.xml(text)
        with TemporaryDirectory(prefix="atbay-") as scratch, redirect_stdout(io.StringIO()):
            (copy := Path(scratch) / "map").write_text(mended, encoding="utf-8")
            return parse_map(copy, "utf-8-sig")
    except UnicodeDecodeError as error:
        raise Unsupported("it is not UTF-8 text; save it again from Tiled") from error
    except NotImplementedError as error:
        raise Unsupported("it mixes XML and JSON in its templates; detach them in Tiled") from error
    except KeyError as error:
        raise Unsupported(f"it lacks `{shorten(str(error.args[0]))}`; save it again from Tiled") from error
    except (ElementTree.ParseError, UnknownFormat, zlib.error, *_DAMAGE) as error:
        raise Unsupported(f"it is damaged, or not a Tiled map: {shorten(str(error), 100)}") from error


class _Mender:
    def __init__(self, folder: Path) -> None:
        self._folder, self._tiles = folder, 0

    def xml(self, text: str) -> str:
        if "<!ENTITY" in text:
            raise Unsupported("it defines XML entities, which Tiled never does")
        root = ElementTree.fromstring(text)
        if root.tag != "map":
            raise Unsupported(f"it is a <{shorten(root.tag)}>, not a map; name the .tmx or .tmj file")
        root.attrib = _UNUSED | {"infinite": "0"} | root.attrib
        for parent in list(root.iter()):
            for child in list(parent):
                if self._is_empty(child):
                    parent.remove(child)
        for tileset in root.iterfind("tileset[@source]"):
            tileset.set("source", self._beside(tileset.attrib["source"], "tileset"))
        for thing in root.iter("object"):
            thing.attrib = {"id": "0"} | thing.attrib
            if "template" in thing.attrib:
                thing.set("template", self._beside(thing.attrib["template"], "template"))
            elif "width" in thing.attrib:
                thing.attrib.setdefault("height", "0")
        for properties in reversed(list(root.iter("properties"))):
            _flatten(properties)
        for data in root.iterfind(".//layer/data"):
            for piece in data.findall("chunk") or [data]:
                if tiles := piece.findall("tile"):
                    piece.text = ",".join(tile.get("gid", "0") for tile in tiles)
                self._count(piece.text or "", data.get("encoding"), data.get("compression"))
        return ElementTree.tostring(root, encoding="unicode")

    def json(self, text: str) -> str:
        root = json.loads(text)
        if root.get("type", "map") != "map":
            raise Unsupported(f"it is a {shorten(root['type'])}, not a map; name the .tmx or .tmj file")
        for tileset in root["tilesets"]:
            if "source" in tileset:
                tileset["source"] = self._beside(tileset["source"], "tileset")
        layers = list(root["layers"])
        for layer in layers:
            layers += layer.get("layers", ())
            layer.setdefault("compression", "")
            if layer.get("encoding") == "csv":
                del layer["encoding"]
            for piece in layer.get("chunks", [layer]):
                self._count(piece.get("data", ()), layer.get("encoding"), layer["compression"])
            for thing in layer.get("objects", ()):
                if "template" in thing:
                    thing["template"] = self._beside(thing["template"], "template")
                    # The library lets a template's class win over the object's own.
                    if own := thing.get("type") or thing.get("class"):
                        thing["class"] = own
        return json.dumps(_UNUSED | root)

    @staticmethod
    def _is_empty(element: Element) -> bool:
        if element.tag == "imagelayer":
            return not any(image.get("source") for image in element.iterfind("image"))
        if element.tag == "data":
            return len(element) == 0 and not (element.text or "").strip()
        return element.tag == "property" and element.get("value") == ""

    def _beside(self, name: str, what: str) -> str:
        """The whole path of a file that the map names. The game's own tilesets are never missing."""
        given = Path(name.replace("\\", "/"))
        path = next(filter(isfile, (self._folder / given, TILESETS / given.name)), None)
        if path is None or path.suffix.lower() not in (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml"):
            raise Unsupported(f"its {what} `{shorten(name, 200)}` cannot be found; put it there, or embed it")
        try:
            read_bounded(path, MAX_BYTES)
        except FileError as error:
            raise Unsupported(f"its {what} {error}") from error
        return str(path.absolute())

    def _count(self, data: Any, encoding: str | None, compression: str | None) -> None:
        if compression not in (None, "", "zlib", "gzip"):
            raise Unsupported(
                f"its layers are packed with {shorten(str(compression))}, which is not supported; "
                "in Map Properties, set Tile Layer Format to CSV"
            )
        if encoding != "base64":
            self._tiles += data.count(",") + 1 if isinstance(data, str) else len(data)
        elif compression:
            stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
            self._tiles += len(stream.decompress(b64decode(data), 4 * MAX_TILES + 4)) // 4
            if stream.unused_data:
                raise ValueError("a layer has bytes after its end")
        else:
            self._tiles += len(b64decode(data)) // 4
        if self._tiles > MAX_TILES:
            raise Unsupported(f"its layers hold more than the limit of {MAX_TILES:,} tiles")


def _flatten(properties: Element) -> None:
    """The members of a custom class become `outer.inner`."""
    for outer in properties.findall("property[@type='class']"):
        properties.remove(outer)
        for inner in outer.iterfind("properties/property"):
            inner.set("name", f"{outer.get('name')}.{inner.get('name')}")
            properties.append(inner)
