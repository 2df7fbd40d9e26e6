"""An author's figures and map picture, as they are drawn."""

from itertools import combinations

import pygame as pg
import pytest
from msgspec.structs import replace

from game.model.grid import Prop
from game.play import saves
from game.play.session import Session
from game.rules.setup.muster import opening_state
from game.storage.scenario import parse_scenario
from game.ui.art.paint import SIDE_COLOURS
from game.ui.art.terrain import render_map
from game.ui.art.tokens import token
from game.ui.board import BoardView, preview, render_state
from tests.format.texts import DUEL, faults

PINK, TEAL, PX = (250, 0, 250), (0, 120, 120), 40
TEXT = 'map_picture = "ground.png"\n' + DUEL + 'figure = "bob.png"'


def picture(path, size, colour):
    (surface := pg.Surface(size)).fill(colour)
    pg.image.save(surface, path)
    return path.read_bytes()


@pytest.fixture
def scenario(tmp_path):
    picture(tmp_path / "ground.png", (60, 30), TEAL)
    picture(tmp_path / "bob.png", (9, 9), PINK)
    return parse_scenario(TEXT, folder=tmp_path)


def near(pixel, colour):
    return all(abs(a - b) < 12 for a, b in zip(pixel, colour, strict=False))


def on_board(state):
    surface = pg.Surface((6 * PX, 3 * PX), 0, 32)
    view = BoardView(state, surface.get_rect())
    view.camera.square = PX
    view.camera.centre_on((0, 0))
    while view.update(0.1):
        view.draw(surface)
    return surface


@pytest.mark.parametrize(
    "draw", [on_board, lambda state: render_state(state, PX), lambda state: preview(state, (6 * PX, 3 * PX))]
)
def test_both_are_drawn_from_a_save_alone(scenario, tmp_path, draw):
    saves.save_to(Session(scenario, seed=1), tmp_path / "save.json")
    for path in tmp_path.glob("*.png"):
        path.unlink()
    drawn = draw(saves.resume(saves.open_save(tmp_path / "save.json")).state)
    assert near(drawn.get_at((3.5 * PX, 2.4 * PX)), PINK)
    assert near(drawn.get_at((5.5 * PX, 0.5 * PX)), TEAL)


def test_damaged_pictures_give_way_to_the_games_own(scenario):
    damaged = replace(scenario, portraits={name: image[:40] for name, image in scenario.portraits.items()})
    drawn, plain = (
        render_state(opening_state(each), 20) for each in (damaged, replace(scenario, portraits={}))
    )
    assert drawn.get_buffer().raw == plain.get_buffer().raw


def test_one_figure_has_a_different_shape_on_each_side(scenario):
    shapes = [token(scenario.portraits["bob.png"], colour, 80).surface for colour in SIDE_COLOURS]
    for one, other in combinations([pg.mask.from_surface(shape, 200) for shape in shapes], 2):
        assert one.count() + other.count() - 2 * one.overlap_area(other, (0, 0)) > 150


@pytest.mark.parametrize("colour", ["black", "white"])
def test_each_kind_of_terrain_is_told_apart_in_greyscale_on_any_picture(scenario, tmp_path, colour):
    image, looks = picture(tmp_path / "flat.png", (8, 8), colour), []
    for symbol in ".#~x,+^*D":
        drawn = render_map(replace(scenario.grid, rows=("...", f".{symbol}.", "...")), PX, image)
        looks.append(pg.transform.grayscale(drawn.subsurface(PX, PX, PX, PX)))
    for one, other in combinations(looks, 2):
        assert PX * PX - pg.mask.from_threshold(one, 0, (60, 60, 60, 255), other).count() > 20


def test_a_lever_shows_over_the_picture_and_scenery_does_not(scenario):
    plain, lever, gate = (
        render_map(replace(scenario.grid, props=props), PX, scenario.map_image).get_buffer().raw
        for props in ((), (Prop("lever", (0, 0)),), (Prop("gate", (0, 0)),))
    )
    assert lever != plain == gate


def test_a_picture_of_another_shape_or_cut_short_is_warned_of(scenario, tmp_path):
    picture(tmp_path / "ground.png", (30, 60), TEAL)
    (tmp_path / "bob.png").write_bytes(scenario.portraits["bob.png"][:50])
    stretched, cut = faults(TEXT, folder=tmp_path)
    assert "stretched" in stretched.message and "cut short" in cut.message
