"""Pictures of a battle, made at once and with no window."""

from pygame import Surface

from game.model.state import State
from game.ui.art.figures import Foundry
from game.ui.art.icons import badge
from game.ui.art.terrain import Tracker, render_map, thumbnail
from game.ui.board.camera import Camera
from game.ui.board.miniatures import Miniatures
from game.ui.board.overlays import NO_OVERLAYS, Overlays, colour_of
from game.ui.board.scene import draw_scene
from game.ui.board.stage import Stage, middle

_FIGURES_FROM = 22
"""With squares smaller than this, a preview shows badges."""


def _whole_view(picture: Surface, state: State, square: int) -> Camera:
    camera = Camera(picture.get_rect(), (state.grid.width, state.grid.height))
    camera.square = square
    camera.centre_on((0, 0))
    return camera


def render_state(
    state: State, square_px: int, overlays: Overlays = NO_OVERLAYS, track: Tracker = iter
) -> Surface:
    """The whole map, `square_px` to a square."""
    picture = render_map(state.grid, square_px, state.scenario.map_image, track)
    scale = max(0.8, square_px / 80)
    draw_scene(picture, _whole_view(picture, state, square_px), Stage(state), Foundry(), overlays, scale)
    return picture


def peopled(ground: Surface, state: State) -> Surface:
    """A copy of a picture of the whole map, with the figures on it and no plates or marks."""
    picture, square = ground.copy(), ground.width // state.grid.width
    figures = Miniatures(picture, _whole_view(picture, state, square), Stage(state), Foundry())
    figures.fallen()
    figures.fighters()
    return picture


def preview(state: State, size: tuple[int, int]) -> Surface:
    """The map and who stands where, as large as fits in `size`."""
    grid, image = state.grid, state.scenario.map_image
    square = min(size[0] // grid.width, size[1] // grid.height)
    if square >= _FIGURES_FROM:
        return peopled(thumbnail(grid, (grid.width * square, grid.height * square), image), state)
    picture = thumbnail(grid, size, image).copy()
    scale = picture.width / grid.width
    for fighter in state.standing:
        mark = badge(colour_of(state, fighter), max(6, round(scale * fighter.position.span * 1.1)))
        picture.blit(mark, mark.get_rect(center=middle(fighter) * scale))
    return picture
