"""Each meaning on the board has a shape of its own, which needs no colour."""

from itertools import combinations

import pygame as pg
from msgspec.structs import replace

from game.model.state import Litter, Lying
from game.ui.board import Danger, Overlays, Threat, Trail, WardLine, Zone, render_state, stills
from tests.boards import fighter, played, scenario, squares

PX = 64
AREA = frozenset(squares("e2 f2 e3 f3"))


def duel(script=""):
    return played(scenario(fighter("ann", "a", "b3", "longspear"), fighter("bob", "b", "h3")), script).state


def painter(monkeypatch):
    def bare(grid, px, *_):
        ground = pg.Surface((grid.width * px, grid.height * px))
        ground.fill("#a9b274")
        return ground

    monkeypatch.setattr(stills, "render_map", bare)
    return lambda state, **marks: render_state(state, PX, Overlays(**marks))


def unlike(one, other):
    """How many pixels differ plainly in greyscale."""
    first, second = pg.transform.grayscale(one), pg.transform.grayscale(other)
    return one.width * one.height - pg.mask.from_threshold(first, 0, (25, 25, 25, 255), second).count()


def test_every_mark_on_the_ground_differs_from_every_other_in_grey(monkeypatch):
    paint, state = painter(monkeypatch), duel()
    marks = {
        "nothing": {},
        "move": {"moves": AREA},
        "far move": {"far_moves": AREA},
        "threat": {"threats": (Threat(AREA, "orange"),)},
        "foe's move": {"dangers": (Danger(moves=AREA, strong=True),)},
        "strike": {"dangers": (Danger(strikes=AREA),)},
        "charge": {"dangers": (Danger(charges=AREA),)},
        "shot": {"dangers": (Danger(shots=AREA),)},
        "planned ward": {"ward": WardLine("ann", AREA)},
        "breath": {"cone": AREA},
        "zone": {"zones": (Zone(AREA),)},
        "coordinates": {"coordinates": True},
    }
    pictures = {name: paint(state, **overlays) for name, overlays in marks.items()}
    for first, second in combinations(pictures, 2):
        assert unlike(pictures[first], pictures[second]) > 40 * len(AREA), (first, second)


def test_a_foes_ward_has_another_shape_than_a_friends(monkeypatch):
    paint, state = painter(monkeypatch), duel("ann ward")
    friend, foe = (paint(state, viewer=state.fighters[unit].profile.team) for unit in ("ann", "bob"))
    assert unlike(friend, foe) > 1000


def test_a_ghost_keeps_its_sides_colour(monkeypatch):
    paint, state = painter(monkeypatch), duel()
    warmth = {}
    for unit, path in (("ann", "b3 c3 d3"), ("bob", "h3 g3 f3")):
        x, y = squares(path)[-1]
        picture = paint(state, route=Trail(unit, squares(path)))
        red, _green, blue, _alpha = pg.transform.average_color(picture, (x * PX, y * PX, PX, PX))
        warmth[unit] = red - blue
    assert warmth["bob"] > warmth["ann"] + 15


def test_a_weapon_under_a_fighter_shows_as_much_as_one_on_free_ground(monkeypatch):
    paint, state = painter(monkeypatch), duel()
    weapon, clean = state.fighters["bob"].weapon, paint(state)
    under, free = (
        unlike(paint(replace(state, litter=Litter((Lying(weapon, at),)))), clean) for at in squares("h3 e3")
    )
    assert under > 0.6 * free > 0
