import math

from game.ui.board import Camera

VIEW = (10, 20, 800, 500)


def test_a_fitted_map_is_all_in_the_clear_part():
    camera = Camera(VIEW, (20, 14))
    camera.resize(VIEW, (10, 80, 800, 320))
    assert camera.clear.contains(camera.rect_of((0, 0)).union(camera.rect_of((19, 13))))


def test_squares_and_pixels_agree():
    camera = Camera(VIEW, (9, 7))
    for square in ((0, 0), (8, 6), (3, 4)):
        box = camera.rect_of(square)
        assert camera.square_at(box.topleft) == camera.square_at((box.right - 1, box.bottom - 1)) == square
    assert camera.square_at(camera.rect_of((-1, 0)).center) is None


def test_zooming_keeps_the_ground_under_the_pointer_and_has_limits():
    camera = Camera(VIEW, (64, 44))
    camera.zoom(5)
    under = camera.square_at((300, 200))
    camera.zoom(3, (300, 200))
    assert camera.square_at((300, 200)) == under
    camera.zoom(99)
    assert camera.square == 120
    camera.zoom(-99)
    assert camera.square == Camera(VIEW, (64, 44)).square


def test_the_map_cannot_be_panned_away():
    camera = Camera(VIEW, (64, 44))
    camera.zoom(8)
    camera.pan(-1e6, -1e6)
    assert camera.viewport.contains(camera.rect_of((63, 43)))


def test_revealing_glides_only_when_it_must():
    camera = Camera(VIEW, (64, 44))
    camera.zoom(8)
    camera.reveal([camera.square_at(camera.viewport.center)])
    assert not camera.gliding
    camera.reveal([(60, 2), (0, 40)])
    assert camera.gliding
    camera.update(math.inf)
    assert camera.viewport.contains(camera.rect_of((60, 2))) and not camera.gliding


def test_a_passing_panel_moves_a_map_that_fits_only_if_it_would_cover_it():
    camera = Camera((0, 0, 1280, 440), (11, 11))
    left, _top = camera.origin
    for covered, moved in [(left - camera.square, False), (left + 50, True), (0, False)]:
        camera.covered = covered
        camera.fit()
        assert (camera.origin[0] != left) == moved and camera.origin[0] >= covered


def test_the_map_stays_under_the_pointer_when_a_panel_goes():
    camera = Camera((0, 0, 1280, 440), (11, 11))
    camera.covered = camera.origin[0] + 50
    camera.fit()
    camera.covered = 0
    camera.reveal([(0, 0)])
    assert not camera.gliding


def test_gathering_brings_in_whoever_fits_and_loses_nobody():
    camera = Camera((0, 0, 1280, 448), (20, 40))
    camera.fit(whole=False)
    camera.reveal([(5, 0)])
    camera.update(math.inf)
    fighters = [(5, 30), (5, 8), (5, 3)]

    def in_view():
        return [square for square in fighters if camera.clear.contains(camera.rect_of(square))]

    assert in_view() == [(5, 3)]
    camera.gather(fighters)
    camera.update(math.inf)
    assert in_view() == [(5, 8), (5, 3)]


def test_framing_comes_as_near_as_keeps_every_square_in_view():
    camera = Camera(VIEW, (12, 14))
    whole = camera.square
    camera.frame([(1, 6), (10, 12)], 720)
    assert camera.square == 60 > whole
    assert all(camera.clear.contains(camera.rect_of(square)) for square in ((1, 6), (10, 12)))
    camera.frame([(1, 0), (10, 13)], 720)
    assert camera.square == whole
