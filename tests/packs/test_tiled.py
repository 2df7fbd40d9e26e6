"""Importing maps. Those in samples/tiled were written out by Tiled 1.8.2."""

import gzip
import shutil
import struct
import zlib
from base64 import b64encode
from pathlib import Path

import pytest

from game.model.grid import TERRAIN, Prop
from game.storage.scenario import load_scenario, stock
from game.storage.tiled.opening import TILESETS
from tests.format.test_docs import blocks
from tests.format.texts import SAMPLES
from tests.packs.test_packs import here, run  # noqa: F401

NUMBERS = (1, 2 | 0x80000000, 0, 3 | 0x60000000, 1, 1)
BYTES = struct.pack("<6I", *NUMBERS)
CSV = f'<data encoding="csv">{",".join(map(str, NUMBERS))}</data>'
MAP = f"""<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="own" tilewidth="16" tileheight="16" tilecount="4" columns="4">
<tile id="0" type="Road"/><tile id="1" class="low wall"/><tile id="2" type="water"/></tileset>
<layer name="ground" width="3" height="2">{CSV}</layer>
<objectgroup name="people">
<object id="1" name="ann" class="knight" x="15.9" y="0"><point/></object>
<object id="2" type="wolf" x="31" y="17" width="16" height="16">
<properties><property name="Side" value="wild"/><property name="hp" type="float" value="7"/>
<property name="behaviour" type="class"><properties>
<property name="wait_until" type="int" value="2"/></properties>
</property></properties></object></objectgroup></map>"""


def packed(content, compression=""):
    return f'<data encoding="base64" compression="{compression}">{b64encode(content).decode()}</data>'


def imported(text, *options, status=0):
    Path("a.tmx").write_text(text, encoding="utf-8")
    return run("import", "a.tmx", "a.toml", *options, status=status)


@pytest.mark.parametrize("kind", ["tmx", "tmj"])
def test_a_map_as_tiled_saves_it(kind):
    shutil.copytree(SAMPLES / "tiled", "maps")
    assert "hidden: layer `sketch`" in run("import", f"maps/ford.{kind}", "ford.toml")
    scenario = load_scenario(Path("ford.toml"))
    assert (scenario.name, scenario.rules.round_limit) == ("Le Gué", 9)
    assert scenario.grid.rows == ("T...~...", "....~...", "....=...", "....~...", "....~...")
    assert scenario.grid.props == (Prop("wagon", (0, 4), 2, 1),)
    assert scenario.zones["ford"] == ((3, 2), (4, 2), (5, 2))
    assert [(unit.profile.id, unit.profile.type, unit.profile.side, unit.at) for unit in scenario.units] == [
        ("grik", "goblin", "raiders", (6, 1)),
        ("ogre", "ogre", "raiders", (6, 3)),
        ("wolf", "wolf", "raiders", (6, 0)),
        ("Zoë", "town_guard", "watch", (1, 2)),
    ]
    grik = scenario.units[0]
    assert (grik.profile.max_hp, grik.profile.behaviour.hold) == (17, "ford")
    assert [weapon.id for weapon in grik.weapons] == ["spear", "dagger"]


@pytest.mark.parametrize(
    "data",
    [
        CSV,
        packed(BYTES),
        packed(zlib.compress(BYTES), "zlib"),
        packed(gzip.compress(BYTES), "gzip"),
        "<data>" + "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in NUMBERS) + "</data>",
    ],
    ids=["csv", "base64", "zlib", "gzip", "xml"],
)
def test_every_encoding_gives_the_same_battle(data):
    imported("\ufeff" + MAP.replace(CSV, data))
    scenario = load_scenario(Path("a.toml"))
    assert scenario.grid.rows == (":|.", "~::")
    assert [(unit.profile.side, unit.at) for unit in scenario.units] == [("people", (0, 0)), ("wild", (2, 1))]
    assert (scenario.units[1].profile.max_hp, scenario.units[1].profile.behaviour.wait_until) == (7, 2)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("orthogonal", "hexagonal", "hexagonal"),
        (CSV, packed(BYTES, "zstd"), "CSV"),
        (CSV, packed(zlib.compress(bytes(2**22)), "zlib"), "limit"),
        (CSV, packed(BYTES[:8]), "size calls for"),
        (CSV, packed(BYTES, "gzip"), "damaged"),
        ('width="3" height="2" tile', 'width="129" height="2" tile', "limit is 128x128"),
        ('"water"', '"watter"', "tile 2 of `own`, at a2: unknown terrain `watter`; did you mean `water`?"),
        (' type="water"', "", "at a2, has no class"),
        ('"knight"', '"knigt"', "object 1 (`ann`): unknown type `knigt`"),
        ('x="31"', 'x="310"', "object 2 is off the map"),
        ('name="own"', 'source="gone.tsx"', "`gone.tsx` cannot be found"),
        ("</map>", "", "damaged"),
        ('tilewidth="16" tileheight="16">', 'tilewidth="0" tileheight="0">', "damaged"),
        ("<map ", '<!DOCTYPE map [<!ENTITY a "b">]><map ', "entities"),
    ],
    ids=lambda text: text[:12],
)
def test_what_cannot_be_imported_is_named(old, new, said):
    assert said in imported(MAP.replace(old, new), status=2)
    assert not Path("a.toml").exists()


def test_nothing_is_overwritten_unasked_and_an_update_keeps_the_rest():
    assert "cannot be played yet" in imported(MAP[: MAP.index("<objectgroup")] + "</map>")
    imported(MAP, "--force")
    own = '\n# mine\n[[goals]]\nside = "wild"\nkind = "slay"\nunit = "ann"\n'
    Path("a.toml").write_text(before := Path("a.toml").read_text() + own)
    assert "already exists" in imported(MAP, status=2)
    assert Path("a.toml").read_text() == before
    imported(MAP.replace("water", "mud").replace('x="31"', 'x="15"'), "--update")
    scenario = load_scenario(Path("a.toml"))
    assert (scenario.grid.rows[1], scenario.units[1].at) == (",::", (1, 1))
    assert own in Path("a.toml").read_text()


def test_the_pages_commands_run_and_the_tilesets_hold_every_terrain_and_type():
    for line in blocks("tiled", "sh")[0].splitlines():
        run(*line.split()[1:])
    assert "already exists" in run("tileset", "maps", status=2)
    tilesets = "".join(path.read_text() for path in TILESETS.glob("*.tsx"))
    names = [*(name for name, _ in TERRAIN.values()), *stock(2).types]
    assert [name for name in names if f'type="{name}"' not in tilesets] == []
