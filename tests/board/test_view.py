import math
from random import Random

import pygame as pg
import pytest
from msgspec.structs import replace

from game.model import events as ev
from game.model.orders import END, Act, Walk
from game.model.scenario import Goal
from game.model.state import Beat
from game.play.session import Session
from game.rules.setup.muster import opening_state
from game.ui.art.terrain import TerrainPainter
from game.ui.board import (
    BoardView,
    Overlays,
    Pin,
    Tag,
    Trail,
    Zone,
    goal_zones,
    preview,
    render_state,
    stills,
    threat_of,
)
from game.ui.board.progress import advanced
from game.ui.sound import EFFECTS
from tests.boards import fighter, played, scenario, squares
from tools.stress.random_battles import legal_answer, random_scenario

SIZE = (400, 200)


def beats(seed, most=150):
    session, rng = Session(random_scenario(seed, format=1 + seed % 2), seed=seed), Random(seed)
    found = [session.opening]
    while session.state.question and len(found) < most:
        found.append(session.answer(legal_answer(rng, session.state)))
    return opening_state(session.scenario), found


def duel():
    return played(scenario(fighter("ann", "a", "b3", "longspear"), fighter("bob", "b", "h3")))


def pixels(surface):
    return pg.image.tobytes(surface, "RGB")


@pytest.fixture
def bare_ground(monkeypatch):
    """Painting terrain is slow, and has tests of its own."""
    monkeypatch.setattr(TerrainPainter, "bake", lambda *_: False)
    monkeypatch.setattr(TerrainPainter, "busy", False)
    monkeypatch.setattr(
        stills, "render_map", lambda grid, px, *_: pg.Surface((grid.width * px, grid.height * px))
    )


def visible(state):
    return (
        state.litter,
        state.grid,
        {
            f.id: (
                f.at,
                f.health.hp,
                f.weapon.id,
                f.reach,
                f.ward,
                f.grapple,
                f.stance.prone,
                {a.over for a in f.engagement.held},
            )
            for f in state.fighters.values()
        },
    )


def test_events_alone_bring_the_board_to_where_the_beat_ends():
    for seed in range(8, 20):
        state, battle = beats(seed)
        for beat in battle:
            for event in beat.events:
                state = advanced(state, event, beat.state)
            assert visible(state) == visible(beat.state), (seed, beat.events)
            state = beat.state


@pytest.mark.parametrize("reduced", [False, True])
def test_random_battles_play_out_with_every_event_reported_in_order(reduced, bare_ground):
    surface, sounds = pg.Surface(SIZE), set()
    for seed in range(6 * reduced, 6 * reduced + 3):
        start, battle = beats(seed, 70)
        heard = []
        view = BoardView(start, surface.get_rect(), sounds.add, heard.append)
        view.reduced_motion, view.speed = reduced, 1.7
        for beat in battle:
            view.play(beat)
        while view.busy:
            view.update(0.1)
            view.draw(surface)
        assert heard == [event for beat in battle for event in beat.events]
        assert view.state is battle[-1].state
    assert {"step", "hit", "miss", "ward_ready"} <= sounds <= set(EFFECTS)


@pytest.mark.parametrize("how", ["skip", "instant"])
def test_hurrying_is_silent_and_loses_no_event(how):
    start, battle = beats(3)
    heard, sounds = [], []
    view = BoardView(start, (0, 0, *SIZE), sounds.append, heard.append)
    for beat in battle:
        view.play(beat)
    if how == "skip":
        view.skip()
    else:
        view.speed = math.inf
        view.update(0.01)
    assert (view.busy, view.state, sounds) == (False, battle[-1].state, [])
    assert heard == [event for beat in battle for event in beat.events]


def test_the_board_sleeps_when_nothing_moves_and_ends_as_if_it_had_jumped(bare_ground):
    session, surface = duel(), pg.Surface(SIZE)

    def rest(view):
        for _ in range(200):
            if not view.update(0.05):
                return pixels(surface)
            view.draw(surface)
        pytest.fail("the board never came to rest")

    view = BoardView(session.state, surface.get_rect())
    before = rest(view)
    view.play(session.answer(Walk("move", squares("c3 d3"))))
    view.play(session.answer(Act("ward")))
    assert before != rest(view) == rest(BoardView(session.state, surface.get_rect()))
    view.camera.zoom(1)
    assert view.update(0.01)


def test_a_ward_line_stays_while_the_mover_is_asked_to_take_the_blow(bare_ground):
    session = duel()
    for answer in (Act("ward"), END, Walk("move", squares("g3 f3 e3 d3 c3")), "no"):
        session.answer(answer)
    offered = session.state
    asked = session.answer("yes").state
    assert (offered.question.kind, asked.question.kind, asked.fighters["ann"].ward) == ("ward", "blow", None)
    assert pixels(render_state(asked, 24)) == pixels(render_state(offered, 24))


def test_showing_a_state_drops_what_was_queued():
    session, heard = duel(), []
    start = session.state
    view = BoardView(start, (0, 0, *SIZE), on_event=heard.append)
    view.play(session.answer(Walk("move", squares("c3 d3 e3"))))
    view.update(0.05)
    view.show(start)
    view.skip()
    assert view.shown is view.state is start
    assert not any(isinstance(event, ev.Stepped) for event in heard)


@pytest.mark.parametrize(("reduced", "pictures"), [(True, range(1, 2)), (False, range(4, 6))])
def test_reduced_motion_cuts_from_square_to_square(reduced, pictures, bare_ground):
    state, surface, seen = duel().state, pg.Surface(SIZE), set()
    view = BoardView(state, surface.get_rect())
    view.reduced_motion = reduced
    view.draw(surface)
    view.play(Beat((ev.Stepped("ann", (1, 2), (2, 2)),), state.imagine(state.fighters["ann"].placed((2, 2)))))
    for _ in range(5):
        view.update(0.02)
        view.draw(surface)
        seen.add(pixels(surface))
    assert len(seen) in pictures


def test_every_overlay_makes_a_mark_of_its_own(bare_ground):
    state, area, path = duel().state, frozenset(squares("d2 e2")), squares("b3 c3 d4")
    bob = state.fighters["bob"]
    marks = [
        Overlays(),
        Overlays(moves=area),
        Overlays(far_moves=area),
        Overlays(threats=(threat_of(state, bob),)),
        Overlays(threats=(threat_of(state, bob, strong=True),)),
        Overlays(route=Trail("ann", path)),
        Overlays(route=Trail("ann", path, allowed=False)),
        Overlays(route=Trail("ann", path, waypoints=path[1:2])),
        Overlays(route=Trail("ann", path, pins=(Pin("provoke", path[1], label="55%"),))),
        Overlays(route=Trail("ann", path, pins=(Pin("ward", path[1], path[2], "55%"),))),
        Overlays(cursor=(0, 0)),
        Overlays(hover=(0, 0)),
        Overlays(selected="bob"),
        Overlays(target="bob"),
        Overlays(targets=("bob",)),
        Overlays(zones=(Zone(area, "Gate"),)),
        Overlays(highlights=tuple(area)),
        Overlays(tags=(Tag("bob", "Bob\x00" * 500, "Legs open", "legs"),)),
        Overlays(heat=(((3, 1), 0.5),)),
        Overlays(forced=Trail("bob", squares("h3 i3"))),
        Overlays(cone=area),
    ]
    assert len({pixels(render_state(state, 32, overlays)) for overlays in marks}) == len(marks)


def test_a_zone_that_two_sides_want_is_nobodys_colour():
    start = replace(duel().scenario, zones={"old_gate": squares("e3")})
    first, second = Goal("a", "reach", "old_gate"), Goal("b", "hold", "old_gate", rounds=2)
    (zone,) = goal_zones(opening_state(replace(start, goals=(first,))))
    assert zone == Zone(frozenset(squares("e3")), "Get to: old gate", "blue")
    assert goal_zones(opening_state(replace(start, goals=(first, second))))[0].colour is None


@pytest.mark.parametrize("size", [(300, 300), (90, 30)])
def test_a_preview_fits_its_room_and_shows_who_stands_where(size):
    state = duel().state
    picture = preview(state, size)
    assert picture.width <= size[0] and picture.height <= size[1]
    assert pixels(picture) != pixels(preview(state.imagine(state.fighters["bob"].placed((5, 0))), size))
