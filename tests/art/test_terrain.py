import sys
from random import Random

import pygame as pg
import pytest

from game.model.grid import PROPS, TERRAIN, Grid, Prop
from game.storage.folders import cache_folder
from game.ui.art import cache, paint
from game.ui.art.terrain import TABLE, TerrainPainter, render_map, thumbnail
from game.ui.art.terrain.chunk import Chunk
from game.ui.art.terrain.drawings import doors, fences
from game.ui.art.terrain.patch import Patch, survey
from game.ui.art.terrain.washes import RAMPS, fields_of

VIEW = pg.Rect(0, 0, 240, 180)
WASHES = {
    "water": ("~", "=#"),
    "ford": ("~-", "=#+|"),
    "mud": (",", "+|"),
    "brush": (";", "+|"),
    "rubble": ("%", "+|"),
    "hill": ("^", "#T"),
    "drop": ("x", "=#"),
    "fire": ("*", ""),
}


def grid_of(text, *props):
    return Grid(tuple(text.split()), props)


def jumble(seed, width, height, props=()):
    rng, symbols = Random(seed), "....." + "".join(TERRAIN)
    return Grid(tuple("".join(rng.choices(symbols, k=width)) for _ in range(height)), props)


def meadow(width, height):
    return Grid(("." * width,) * height)


def drawn(terrain, px, origin=(0, 0), view=VIEW):
    surface = pg.Surface(view.size, 0, 32)
    terrain.draw(surface, origin, px)
    return surface


def finished(terrain, px, origin=(0, 0), view=VIEW):
    terrain.bake(view, origin, px, 10_000)
    while terrain.busy:
        terrain.bake(view, origin, px, 10_000)
    return drawn(terrain, px, origin, view)


def pixels(surface):
    return pg.image.tobytes(surface, "RGB")


def unlike(first, second, tolerance=10):
    """How many pixels differ visibly."""
    alike = pg.mask.from_threshold(first, "black", (tolerance, tolerance, tolerance, 255), second)
    return first.width * first.height - alike.count()


@pytest.fixture
def painted(monkeypatch):
    """The area of every chunk that is painted, rather than found in a cache."""
    areas, real = [], Chunk.paint
    monkeypatch.setattr(Chunk, "paint", lambda chunk: areas.append(chunk.patch.area) or real(chunk))
    return areas


def test_a_map_is_the_same_picture_however_it_is_cut_into_chunks():
    props = tuple(Prop(kind, (4 + index % 2 * 2, index), 2, 1) for index, kind in enumerate(PROPS))
    grid, px = jumble(1, 11, 11, props), 32
    view = pg.Rect(0, 0, 11 * px, 11 * px)
    inside = view.inflate(-px, -px)  # clear of the torn border, which `render_map` leaves out
    in_chunks = finished(TerrainPainter(grid), px, (0, 0), view).subsurface(inside)
    assert unlike(in_chunks, render_map(grid, px).subsurface(inside)) < 20


@pytest.mark.parametrize("seed", range(4))
def test_a_wash_covers_the_middle_of_its_own_squares_and_of_no_others(seed):
    grid = jumble(seed, 16, 16)
    patch = Patch.cut(survey(grid), (), pg.Rect(0, 0, 16, 16))
    fields = dict(fields_of(patch))
    for x, y in patch.squares(0):
        symbol = grid.rows[y][x]
        for wash, (own, runs_under) in WASHES.items():
            depth = fields[wash].at(x * 80 + 40, y * 80 + 40)
            if symbol in own:
                assert depth > 0.65
            elif symbol not in runs_under:
                assert depth < 0.35


def test_a_wash_does_not_spatter_ground_far_from_its_squares():
    assert all(first >= 0.3 for (first, _, cover), *_ in RAMPS.values() if not cover)
    wet = render_map(grid_of("^*x~:,;%T" + "." * 10), 24)
    far = pg.Rect(13 * 24, 0, 6 * 24, 24)
    assert unlike(wet.subsurface(far), render_map(meadow(19, 1), 24).subsurface(far), 3) == 0


def test_every_terrain_looks_unlike_every_other():
    centre = pg.Rect(24, 24, 24, 24)
    squares = [render_map(grid_of(f"... .{symbol}. ..."), 24).subsurface(centre) for symbol in TERRAIN]
    for index, square in enumerate(squares):
        assert all(unlike(square, other) > 24 * 24 / 3 for other in squares[:index])


@pytest.mark.parametrize(
    ("rows", "surveyed"),
    [
        (".~. :=: :=: :=: .~.", ".~. :=: :=: :=: .~."),
        (".:::. ~===~ .:::.", ".:::. ~III~ .:::."),
        ("~~~ ~=~ ~=~ ...", "~~~ ~I~ ~I~ ..."),
        (".~~~ .==~ .~~~", ".~~~ .==~ .~~~"),
        (".xx. .==. .==. .==. .xx.", ".xx. .jj. .jj. .jj. .xx."),
        ("..... x=.=~ .....", "..... xJ.I~ ....."),
    ],
)
def test_a_bridge_runs_from_land_to_land_whatever_its_shape(rows, surveyed):
    assert survey(grid_of(rows)) == tuple(surveyed.split())


def patch_of(text):
    grid = grid_of(text)
    return Patch.cut(survey(grid), (), pg.Rect(0, 0, grid.width, grid.height))


@pytest.mark.parametrize(
    ("rows", "joined", "loose"),
    [
        ("... .+. ...", "", "we"),
        (".+. .+. ...", "n", "s"),
        (".|. .++ ...", "ne", ""),
        (".+. +++ .+.", "nesw", ""),
        ("### +++ ...", "we", ""),
        (".#. .|. .|.", "ns", ""),
        ("... +++", "we", ""),
        ("+.. .++ ...", "e", "q"),
    ],
)
def test_a_fence_joins_what_it_runs_at_and_leaves_a_gap_where_one_can_step_through(rows, joined, loose):
    ways = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0), "q": (-1, -1)}
    reaches_side = {way: reach >= 40 for way, reach in fences.arms(patch_of(rows), 1, 1).items()}
    assert reaches_side == {ways[way]: way in joined for way in joined + loose}


@pytest.mark.parametrize("rows", ["... #D# ___", "... #/D ...", ".D. #D# ...", ".#. #/# ...", "... +D+ ..."])
def test_a_door_lies_along_its_wall_either_way_round(rows):
    turned = " ".join(map("".join, zip(*rows.split(), strict=True)))
    assert not doors.is_upright(patch_of(rows), 1, 1)
    assert doors.is_upright(patch_of(turned), 1, 1)


def test_a_door_that_opens_goes_from_shut_to_open_with_no_plain_square_between():
    grid = grid_of("..... ##D## _____")
    terrain, opened = TerrainPainter(grid), grid.painted(((2, 1),), "/")
    shut = finished(terrain, 40)
    terrain.set_grid(opened)
    assert pixels(drawn(terrain, 40)) == pixels(shut)
    assert unlike(finished(terrain, 40), shut) > 400
    assert pixels(drawn(terrain, 40)) == pixels(finished(TerrainPainter(opened), 40))


@pytest.mark.parametrize("symbol", "+|^D*x")
def test_a_thumbnail_shows_ground_that_decides_a_fight(symbol):
    shown, bare = (thumbnail(grid_of(f"... .{each}. ..."), (36, 36)) for each in (symbol, "."))
    assert unlike(shown, bare, 20) > 20


@pytest.mark.parametrize("kind", PROPS)
def test_a_prop_fills_a_rectangle_of_any_shape(kind):
    bare = render_map(meadow(5, 5), 16)
    for width, height in ((1, 1), (3, 1), (1, 3), (3, 2)):
        picture = render_map(Grid(meadow(5, 5).rows, (Prop(kind, (1, 1), width, height),)), 16)
        box = pg.Rect(16, 16, width * 16, height * 16)
        least = 0.08 if kind == "gate" else 0.45  # an open gate is mostly the way through
        assert unlike(picture.subsurface(box), bare.subsurface(box)) > least * box.width * box.height


def test_a_prop_as_large_as_the_largest_map_is_drawn_only_where_it_shows(monkeypatch):
    lengths, real = [], paint.render
    monkeypatch.setattr(paint, "render", lambda body, *rest: lengths.append(len(body)) or real(body, *rest))
    props = tuple(Prop(kind, (0, 0), 128, 128) for kind in ("house", "tent", "wagon", "table", "well"))
    finished(TerrainPainter(Grid(meadow(128, 128).rows, props)), 200, (-4400, -4400), pg.Rect(0, 0, 9, 9))
    assert 10_000 < max(lengths) < 100_000


def test_drawing_shows_a_plain_wash_at_once_and_bakes_nothing(painted):
    terrain = TerrainPainter(grid_of(".~ #."))
    surface = drawn(terrain, 40, (50, 50))
    assert terrain.busy and not painted
    water = surface.get_at((110, 70))
    assert water.b > water.r
    assert surface.get_at((239, 0)) == pg.Color(TABLE)


def test_drawing_keeps_within_the_clip():
    terrain, clip = TerrainPainter(meadow(4, 4)), pg.Rect(30, 30, 50, 50)
    finished(terrain, 24)
    for px in (24, 37):
        surface = pg.Surface(VIEW.size, 0, 32)
        surface.set_clip(clip)
        terrain.draw(surface, (0, 0), px)
        assert unlike(surface, pg.Surface(VIEW.size, 0, 32)) == 50 * 50


def test_baking_in_the_thinnest_slices_gives_the_same_picture(monkeypatch):
    monkeypatch.setattr(cache.DiskCache, "load", lambda *_: None)
    grid = jumble(2, 3, 3)
    terrain, changes = TerrainPainter(grid), []
    while terrain.busy:
        changes.append(terrain.bake(VIEW, (0, 0), 24, 0))
    assert len(changes) > 20 and changes.count(True) == 1
    assert pixels(drawn(terrain, 24)) == pixels(finished(TerrainPainter(grid), 24))


def test_a_zoom_shows_the_old_picture_scaled_until_the_new_is_baked():
    terrain = TerrainPainter(jumble(3, 4, 3))
    scaled = pg.transform.scale_by(finished(terrain, 24).subsurface(0, 0, 120, 90), 2)
    assert unlike(drawn(terrain, 48), scaled) == 0
    assert terrain.busy
    assert unlike(finished(terrain, 48), scaled) > 1000


def test_a_changed_grid_repaints_only_what_is_near_the_change(painted):
    view, grid = pg.Rect(0, 0, 480, 40), meadow(30, 2)
    terrain = TerrainPainter(grid)
    finished(terrain, 16, view=view)
    every = len(painted)
    flooded = grid.painted(((7, 1),), "~")
    terrain.set_grid(flooded)
    at_once = drawn(terrain, 16, view=view).get_at((7 * 16 + 8, 24))
    assert at_once.b > at_once.r
    picture = finished(terrain, 16, view=view)
    assert (every, len(painted) - every) == (4, 2)
    assert pixels(picture) == pixels(finished(TerrainPainter(flooded), 16, view=view))


def test_a_resized_grid_is_painted_afresh():
    terrain = TerrainPainter(meadow(2, 2))
    finished(terrain, 24)
    terrain.set_grid(meadow(4, 3))
    assert pixels(finished(terrain, 24)) == pixels(finished(TerrainPainter(meadow(4, 3)), 24))


def test_chunks_left_behind_are_forgotten():
    terrain = TerrainPainter(meadow(128, 128))
    for step in range(12):
        finished(terrain, 160, (-640 * step, -640 * step), pg.Rect(0, 0, 9, 9))
    assert terrain.bytes < 16 * 320 * 320 * 4  # about three times as many were baked


def test_a_second_launch_reads_the_disk_and_a_damaged_cache_is_repainted(painted):
    grid = jumble(4, 3, 3)
    first = pixels(finished(TerrainPainter(grid), 24))
    cache.finish_writing()
    assert pixels(finished(TerrainPainter(grid), 24)) == first
    assert len(painted) == 1
    (file,) = cache_folder().rglob("*.art")
    file.write_bytes(file.read_bytes()[:-9] + b"scribbled")
    assert pixels(finished(TerrainPainter(grid), 24)) == first
    assert len(painted) == 2


@pytest.mark.parametrize(
    ("width", "height", "size"), [(6, 4, (90, 60)), (128, 128, (60, 60)), (128, 1, (100, 1))]
)
def test_a_thumbnail_fits_its_room(width, height, size):
    picture = thumbnail(jumble(5, width, height, (Prop("house", (0, 0)),)), (100, 60))
    assert picture.size == size
    assert len(set(pixels(picture))) > 20


def test_a_surface_cache_forgets_what_is_longest_unused():
    kept = cache.SurfaceCache(2 * 10 * 10 * 4)
    for key in "abac":
        kept.fetch(key, lambda: paint.blank((10, 10)))
    assert [key in kept for key in "abc"] == [True, False, True]


def test_the_disk_cache_keeps_alpha_and_stays_within_its_limit():
    disk, rng = cache.DiskCache("test", 40_000), Random(1)
    for key in range(20):
        picture = pg.image.frombytes(rng.randbytes(32 * 32 * 4), (32, 32), "BGRA")
        disk.store(key, picture)
    cache.finish_writing()
    assert pg.image.tobytes(disk.load(19), "RGBA") == pg.image.tobytes(picture, "RGBA")
    assert sum(file.stat().st_size for file in cache_folder().rglob("*.art")) <= 40_000


def test_a_cache_that_cannot_be_written_is_no_error(home):
    home.write_text("a file where the folder should be")
    disk = cache.DiskCache("test")
    assert disk.fetch("key", lambda: paint.blank((2, 3))).size == (2, 3)
    cache.finish_writing()
    assert disk.load("key") is None


def test_a_new_bundle_does_not_use_the_art_of_the_old(monkeypatch, tmp_path):
    executable = tmp_path / "atbay"
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(executable))
    monkeypatch.setattr(cache, "art_version", cache.art_version.__wrapped__)
    disk = cache.DiskCache("test")
    executable.write_text("one build")
    disk.store("key", paint.blank((2, 2)))
    cache.finish_writing()
    assert disk.load("key")
    executable.write_text("the next build")
    assert disk.load("key") is None


def test_a_packing_cache_gives_back_the_same_pixels_and_spares_what_is_in_use():
    kept, pictures = cache.PackingCache(cache.MIB, at_hand=0), {}
    for key in "ab":
        pictures[key] = pg.image.frombytes(Random(key).randbytes(9 * 7 * 4), (9, 7), "BGRA")
        kept.put(key, pictures[key])
    for _ in range(4):
        assert kept.get("b") is pictures["b"]
        kept.pack_one()
    assert kept.bytes == cache.weight(pictures["b"])
    assert pg.image.tobytes(kept.get("a"), "RGBA") == pg.image.tobytes(pictures["a"], "RGBA")
