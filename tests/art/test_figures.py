import io
import struct
from itertools import combinations, product
from typing import get_args

import pygame as pg
import pytest
from msgspec.structs import replace

from game import ASSETS
from game.model.components import Profile
from game.model.gear import Armour, Size, Weapon
from game.model.looks import LOOKS, WEAPON_LOOKS
from game.model.orders import ORDER_KINDS
from game.model.scenario import Colour
from game.storage.scenario import stock
from game.ui.art import bodies, icons, poses
from game.ui.art.figures import Foundry, pose_of, sprawl_of
from game.ui.art.outfit import outfit_of, weapon_look
from game.ui.art.paint import OPEN_PART, group, render
from game.ui.art.parts import FILES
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


def test_no_two_parts_share_a_name():
    assert len(FILES) == len(list((ASSETS / "parts").rglob("*.svg")))


def painted(picture, colour):
    return [(x, y) for x in range(100) for y in range(160) if picture.get_at((x, y)) == pg.Color(colour)]


@pytest.mark.parametrize("body", bodies.BODIES)
def test_a_body_diagram_is_hit_where_its_open_part_is_painted(body):
    for part in bodies.BODIES[body]:
        gold = painted(icons.body_diagram(part, 160, body=body), OPEN_PART)[::7]
        assert {icons.body_part_at(point, 160, body) for point in gold} == {part}
    assert icons.body_part_at((2, 2), 160, body) is None


def test_a_click_just_beside_a_part_picks_it():
    assert icons.body_diagram(None, 320).get_at((16, 140)).a == 0
    assert icons.body_part_at((16, 140), 320) == "arms"


@pytest.mark.parametrize("body", bodies.BODIES)
def test_a_bare_part_is_flesh_and_the_rest_are_steel(body):
    first, *rest = bodies.BODIES[body]
    picture = icons.body_diagram(None, 160, body=body, bare=[first])
    for colour, parts in ((bodies.BARE, [first]), (bodies.ARMOURED, rest)):
        assert {icons.body_part_at(at, 160, body) for at in painted(picture, colour)[::7]} == set(parts)


def test_a_body_with_no_drawing_is_shown_as_the_simplest_that_has_its_parts():
    assert bodies.drawn_as("ooze", ["torso"]) == "swarm"
    assert bodies.drawn_as("eel", ["head", "torso"]) == "serpent"
    assert bodies.drawn_as("bear", ["head", "torso", "legs"]) == "beast"
    assert bodies.drawn_as("dragon", ["head", "torso", "legs"]) == "dragon"
    assert bodies.drawn_as("dragon", ["head", "arms"]) == "human"


def test_a_fighters_diagram_suits_its_look_and_has_every_part_that_can_be_struck():
    assert bodies.body_of(replace(MAN, look="lancer")) == "rider"
    assert bodies.body_of(replace(MAN, size="huge", has_arms=False)) == "dragon"
    assert bodies.body_of(replace(MAN, look="wolf")) == "human"


def test_every_weapon_look_has_art_of_its_own_that_fits_where_it_lies():
    made = [Weapon("mine", "Mine", ((1, 6),) * 3, 3, "one", look=look) for look in WEAPON_LOOKS]
    assert len({pixels(icons.weapon_picture(weapon, (90, 30))) for weapon in made}) == len(WEAPON_LOOKS)
    for look in set(WEAPON_LOOKS) - {"unarmed"}:
        assert_inside_its_box(poses.lying_weapon(look, "medium"))


def test_a_giants_tree_lies_beside_it_when_it_falls():
    giant = outfit(look="giant", size="huge")
    assert poses.fallen_weapon(giant, "greatclub") == poses.standing(giant, "greatclub").weapon
    assert poses.fallen_weapon(giant, "maul") == poses.lying_weapon("maul", "huge")


def test_a_thrown_weapon_leaves_the_hand_and_flies_as_itself():
    flying = {poses.missile(look, "medium") for look in ("longbow", "crossbow", *poses.THROWN)}
    assert len(flying) == 3
    for layer in flying:
        assert_inside_its_box(layer)
    assert [poses.loosed(look, "medium") for look in poses.THROWN] == [None, None]


def test_an_authors_weapon_is_drawn_as_its_nearest_kin():
    for name in WEAPON_LOOKS[1 : WEAPON_LOOKS.index("pike")]:
        assert weapon_look(replace(stock().weapons[name], id="mine", look="")) == name
    assert weapon_look(Weapon("flail", "Flail", ((1, 6),) * 3, 3, "one", look="battleaxe")) == "battleaxe"


def test_an_empty_look_follows_from_size_and_gear():
    assert outfit(size="small").look == "goblin"
    assert outfit(size="large").look == "ogre"
    assert outfit(has_arms=False).look == "wolf"
    assert outfit(has_arms=False, size="huge").look == "dragon"
    assert outfit(armour=Armour("plate", "Plate", 8, 1)).armour == "pauldrons"
    assert len({outfit(name=f"Guard {number}").look for number in range(8)}) > 2


@pytest.mark.parametrize(
    ("look", "size", "weapon", "squares"),
    [
        ("goblin", "small", "longspear", 2),
        ("kettle", "medium", "longspear", 2),
        ("ogre", "large", "longspear", 4.5),
        ("levy", "medium", "pike", 3),
        ("lancer", "large", "lance", 2.5),
    ],
)
def test_a_polearms_point_lies_in_the_square_it_reaches(look, size, weapon, squares):
    pose = pose_of(outfit(look=look, size=size), weapon)
    sprite = Foundry().sprite(pose.weapon, pose.angle, 80, 0)
    assert (pose.grip[0] + sprite.corner.x + sprite.surface.width) / 80 == pytest.approx(squares, abs=0.3)


def assert_inside_its_box(layer):
    left, top, right, bottom = layer.box
    size = (round(right - left) + 40, round(bottom - top) + 40)
    drawn = render(layer.body, size, (left - 20, top - 20, *size)).get_bounding_rect(60)
    assert drawn.width
    assert pg.Rect((0, 0), size).inflate(-34, -34).contains(drawn), (
        layer.box,
        drawn.move(left - 20, top - 20),
    )


def test_no_layer_is_drawn_outside_the_box_that_it_is_baked_in():
    layers = {sprawl_of(outfit(look=look)) for look in LOOKS}
    dressed = [
        (look, weapon) for look in LOOKS for weapon in ("longsword", "unarmed", "pike", "longbow", "javelin")
    ]
    dressed += [(look, weapon) for look in ("plume", "brute", "ogre", "giant") for weapon in WEAPON_LOOKS]
    for (look, weapon), shield in product(dressed, ("heavy", None)):
        layers |= set(pose_of(outfit(look=look, shield=shield), weapon)[:4]) - {None}
    for layer in layers:
        assert_inside_its_box(layer)


def test_each_type_has_an_outline_of_its_own_even_with_the_same_weapon():
    def outline(look):
        pose, shape = pose_of(outfit(look=look, shield="light"), "dagger"), pg.Mask((64, 64))
        for layer in (pose.trail, pose.limbs, pose.top):
            picture = render(group(layer.body, scale=layer.scale), (64, 64), (-56, -56, 112, 112))
            shape.draw(pg.mask.from_surface(picture), (0, 0))
        return shape

    shapes = {look: outline(look) for look in LOOKS[LOOKS.index("bandit") :]}
    for (first, one), (second, other) in combinations(shapes.items(), 2):
        shared = one.overlap_area(other, (0, 0))
        assert shared < 0.85 * (one.count() + other.count() - shared), (first, second)


def test_any_look_takes_any_size():
    for look in ("hood", "goblin", "wolf", "ogre", "dragon", "giant", "serpent"):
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
