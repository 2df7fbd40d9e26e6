import io
import struct
from typing import get_args

import pygame as pg
import pytest
from msgspec.structs import replace

from game.model.components import Profile
from game.model.gear import Armour, Size, Weapon
from game.model.looks import LOOKS, WEAPON_LOOKS
from game.model.orders import ORDER_KINDS
from game.model.scenario import Colour
from game.storage.scenario import stock
from game.ui.art import icons, poses
from game.ui.art.figures import Foundry, pose_of, sprawl_of
from game.ui.art.outfit import outfit_of, weapon_look
from game.ui.art.paint import render
from game.ui.art.portraits import portrait

MAN = Profile("man", "Man", "a", "a", 10)


def pixels(surface):
    return pg.image.tobytes(surface, "RGBA")


def silhouette(surface):
    return bytes(alpha > 127 for alpha in pixels(surface)[3::4])


def outfit(**fields):
    return outfit_of(replace(MAN, **fields), "blue")


def test_every_order_and_condition_has_an_icon_and_no_two_icons_are_alike():
    assert {*ORDER_KINDS, *icons.CONDITION_ICONS.values(), *icons.HARMS} <= icons.ICONS
    assert len({silhouette(icons.icon(name, 32)) for name in icons.ICONS}) == len(icons.ICONS)


def test_sides_differ_in_shape_as_well_as_colour():
    sides = get_args(Colour)
    assert len({silhouette(icons.badge(side, 24)) for side in sides}) == 4
    assert len({silhouette(portrait(MAN, side, 40)) for side in sides}) == 4


@pytest.mark.parametrize("part", ["head", "torso", "arms", "legs"])
def test_the_body_diagram_is_hit_where_its_open_part_is_painted(part):
    picture = icons.body_diagram(part, 160)
    gold = [(x, y) for x in range(100) for y in range(160) if picture.get_at((x, y)) == pg.Color("#dc9f22")]
    assert sum(icons.body_part_at(point, 160) == part for point in gold) > 0.88 * len(gold) > 0
    assert icons.body_part_at((2, 2), 160) is None


def test_every_stock_weapon_has_art_of_its_own():
    made = [weapon for weapon in stock().weapons.values() if weapon.id in WEAPON_LOOKS]
    assert len({pixels(icons.weapon_picture(weapon, (90, 30))) for weapon in made}) == len(WEAPON_LOOKS)


def test_an_authors_weapon_is_drawn_as_its_nearest_kin():
    for name in set(WEAPON_LOOKS) - {"unarmed"}:
        assert weapon_look(replace(stock().weapons[name], id="mine", look="")) == name
    assert weapon_look(Weapon("flail", "Flail", ((1, 6),) * 3, 3, "one", look="battleaxe")) == "battleaxe"


def test_an_empty_look_follows_from_size_and_gear():
    assert outfit(size="small").look == "goblin"
    assert outfit(size="large").look == "ogre"
    assert outfit(has_arms=False).look == "wolf"
    assert outfit(has_arms=False, size="huge").look == "dragon"
    assert outfit(armour=Armour("plate", "Plate", 8, 1)).armour == "pauldrons"
    assert len({outfit(id=f"guard{number}").look for number in range(8)}) > 2


@pytest.mark.parametrize(
    ("look", "size", "squares"), [("goblin", "small", 2), ("kettle", "medium", 2), ("ogre", "large", 4.5)]
)
def test_a_longspears_point_lies_in_the_square_it_reaches(look, size, squares):
    pose = pose_of(outfit(look=look, size=size), "longspear")
    sprite = Foundry().sprite(pose.weapon, pose.angle, 80, 0)
    assert (pose.grip[0] + sprite.corner.x + sprite.surface.width) / 80 == pytest.approx(squares, abs=0.3)


def test_no_layer_is_drawn_outside_the_box_that_it_is_baked_in():
    layers = {sprawl_of(outfit(look=look)) for look in LOOKS}
    dressed = [(look, "longsword") for look in LOOKS] + [(look, "unarmed") for look in ("wolf", "dragon")]
    dressed += [(look, weapon) for look in ("plume", "ogre") for weapon in WEAPON_LOOKS]
    for look, weapon in dressed:
        layers |= set(pose_of(outfit(look=look, shield="heavy"), weapon)[:4]) - {None}
    for layer in layers:
        left, top, right, bottom = layer.box
        size = (round(right - left) + 40, round(bottom - top) + 40)
        drawn = render(layer.body, size, (left - 20, top - 20, *size)).get_bounding_rect(60)
        assert drawn.width
        assert pg.Rect((0, 0), size).inflate(-34, -34).contains(drawn), (
            layer.box,
            drawn.move(left - 20, top - 20),
        )


def test_any_look_takes_any_size():
    for look in ("hood", "goblin", "wolf", "ogre", "dragon"):
        tops = [pose_of(outfit(look=look, size=size), "unarmed").top for size in get_args(Size)]
        widths = [Foundry().sprite(top, 0, 24, 0).surface.width for top in tops]
        assert widths == sorted(set(widths))


def test_out_of_budget_an_earlier_bake_stands_in():
    foundry, layer = Foundry(), poses.lying_weapon("glaive", "medium")
    level = foundry.sprite(layer, 0, 51, 0).surface
    foundry.allow(0)
    upright = foundry.sprite(layer, 90, 51, 0).surface
    assert foundry.behind == 1
    assert upright.height == pytest.approx(level.width, abs=3)


def test_every_look_has_a_portrait_of_its_own():
    assert len({pixels(portrait(replace(MAN, look=look), "blue", 30)) for look in LOOKS}) == len(LOOKS)


def image(kind, size=(30, 20)):
    picture, file = pg.Surface(size), io.BytesIO()
    picture.fill((0, 255, 0))
    pg.image.save(picture, file, f"face.{kind}")
    return file.getvalue()


@pytest.mark.parametrize("kind", ["png", "jpg"])
def test_an_authors_portrait_is_shown(kind):
    red, green, *_ = portrait(replace(MAN, portrait="me"), "blue", 40, {"me": image(kind)}).get_at((20, 20))
    assert red < 10 and green > 245


def test_a_damaged_or_enormous_portrait_gives_way_to_the_stock_face():
    png = image("png")
    enormous = png[:16] + struct.pack(">II", 50_000, 50_000) + png[24:]
    for bad in (png[:40], png[:20], enormous, image("png", (2100, 1)), b"<svg/>", image("jpg")[:100]):
        shown = portrait(replace(MAN, portrait="me"), "blue", 40, {"me": bad})
        assert pixels(shown) == pixels(portrait(MAN, "blue", 40))
