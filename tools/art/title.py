"""Paint the title picture in assets/ with the game's own board: python -m tools.art.title"""

from random import Random

import pygame
from pygame import Surface, Vector2, transform

from game.rules.setup.muster import opening_state
from game.storage.scenario import parse_scenario
from game.ui.art import paint
from game.ui.art.figures import Foundry
from game.ui.art.terrain import render_map
from game.ui.board import Camera
from game.ui.board.miniatures import Miniatures
from game.ui.board.stage import Stage
from game.ui.kit.scene import PAINTINGS

SIZE = max(PAINTINGS)
SQUARE = 184
CENTRE = (8.1, 5.0)
"""The point of the map, in squares, that the middle of the painting shows."""
SCENE = """
format = 1
name = "At Bay"
map = '''
TT...TTT.~~.TTTT
T.....T..~~..;TT
.....##..~~...;T
.........~~.....
:::::::::==:::::
:::::::::==:::::
.........~~.....
....,.##.~~..;;.
T.......~~~.;.TT
TT..TTT.~~..TTTT
'''
props = [{ kind = "wheat", at = "b8:d9" }, { kind = "barrels", at = "f4" }]
units = [
  { type = "town_guard", side = "watch", at = "i5" },
  { type = "pikeman", side = "watch", at = "i6" },
  { type = "halberdier", side = "watch", at = "i4" },
  { type = "knight", side = "watch", at = "h7" },
  { type = "archer", side = "watch", at = "g5" },
  { type = "dragon", side = "wild", at = "l4" },
  { type = "goblin", side = "wild", at = "l8" },
  { type = "wolf", side = "wild", at = "m3" },
]
[sides.watch]
[sides.wild]
"""


def evening(picture: Surface) -> None:
    """Warm light on the bridge, and dusk closing in from the edges."""
    light = Surface((64, 36), 0, 32)
    for x in range(64):
        for y in range(36):
            away = min(1, Vector2((x - 43) / 44, (y - 17) / 27).length())
            light.set_at((x, y), paint.mix("#fff3d6", "#655d80", away**2.4))
    picture.blit(transform.smoothscale(light, SIZE), special_flags=pygame.BLEND_RGB_MULT)
    picture.blit(paint.noise(Random(1), SIZE, 260, "#ffcf7a", 30))


def main() -> None:
    state = opening_state(parse_scenario(SCENE))
    board = render_map(state.grid, SQUARE)
    camera = Camera(board.get_rect(), (state.grid.width, state.grid.height))
    camera.square = SQUARE
    camera.centre_on((0, 0))
    Miniatures(board, camera, Stage(state), Foundry()).fighters()
    picture = Surface(SIZE, 0, 32)
    picture.blit(board, Vector2(SIZE) / 2 - Vector2(CENTRE) * SQUARE)
    evening(picture)
    for size, path in PAINTINGS.items():
        pygame.image.save(transform.smoothscale(picture, size), path)


if __name__ == "__main__":
    main()
