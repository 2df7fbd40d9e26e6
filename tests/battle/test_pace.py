"""A frame does no more than it must, and what it puts off is still done."""

import gc
import time
import weakref

import pygame

from game.ui import garbage
from game.ui.battle import hud
from game.ui.battle.planning.intent import Intent
from tests.battle.table import Table
from tests.boards import fighter, played, scenario


def duel():
    return Table(
        played(scenario(fighter("ann", "a", "b3", "longsword"), fighter("foe", "b", "e3", "longsword")))
    )


def test_the_mouse_coming_into_the_window_repaints_no_panel_that_it_is_not_on(monkeypatch):
    table, painted = duel(), []
    table.post(pygame.WINDOWLEAVE)
    table.step(2)
    monkeypatch.setattr(hud.Hud, "_draw_turn_order", lambda *_: painted.append(True))
    table.move(table.screen.board.camera.rect_of((2, 3)).center)
    assert table.screen.command.pointing.hover == (2, 3)
    assert not painted


def test_a_slow_plan_leaves_its_odds_to_the_next_frame_and_no_later(monkeypatch):
    table, plan, worked = duel(), Intent.plan, []
    table.screen.command.pointing.hover = (4, 2)
    monkeypatch.setattr(Intent, "plan", lambda *given: time.sleep(0.003) or plan(*given))
    monkeypatch.setattr(Intent, "work", lambda *_: worked.append(True) or True)
    assert table.screen.hud.attention.work_ahead()
    assert not worked
    assert table.screen.hud.attention.work_ahead()
    assert worked


def test_garbage_is_swept_only_after_a_lull(monkeypatch):
    class Knot:
        pass

    knot, sweeper = Knot(), garbage.Sweeper()
    knot.itself, left = knot, weakref.ref(knot)
    monkeypatch.setattr(gc, "get_count", lambda: (0, 0, 99))
    gc.disable()
    try:
        del knot
        for drew in (False, True, False):
            sweeper.wait(0.6, drew)
        assert left()
        sweeper.wait(0.6, False)
        assert not left()
    finally:
        gc.enable()
