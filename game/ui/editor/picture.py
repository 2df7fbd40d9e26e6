"""A scenario as a picture."""

import io

import pygame

from game.model.grid import Square, square_name
from game.model.scenario import Scenario
from game.rules.setup.muster import opening_state
from game.ui.art.paint import CREAM, NIGHT
from game.ui.art.terrain import Tracker
from game.ui.board import Overlays, Zone, goal_zones, render_state
from game.ui.kit import text
from game.words.translation import pgettext

MARGIN = 26


def png(
    scenario: Scenario, square: int, heat: tuple[tuple[Square, float], ...] = (), track: Tracker = iter
) -> bytes:
    """The map with its fighters, and the zones of goals and deployment."""
    state = opening_state(scenario)
    deployment = (
        Zone(frozenset(scenario.zones[side.deploy]), pgettext("zone", "Deploy"), side.colour)
        for side in scenario.sides
        if side.deploy
    )
    overlays = Overlays(zones=(*goal_zones(state), *deployment), highlights=scenario.highlight, heat=heat)
    file = io.BytesIO()
    pygame.image.save(_ruled(render_state(state, square, overlays, track), square), file, "png")
    return file.getvalue()


def _ruled(board: pygame.Surface, square: int) -> pygame.Surface:
    """With the columns' letters and the rows' numbers, from which an author reads off a square's name."""
    picture, size = pygame.Surface((board.width + MARGIN, board.height + MARGIN)), min(15, square * 2 // 3)
    picture.fill(NIGHT)
    picture.blit(board, (MARGIN, MARGIN))
    columns = [(square_name((x, 0))[:-1], x, 0) for x in range(board.width // square)]
    rows = [(str(y + 1), y, 1) for y in range(board.height // square)]
    for name, number, axis in columns + rows:
        label, centre = text.render(name, size, CREAM, "semi"), [MARGIN // 2, MARGIN // 2]
        centre[axis] = MARGIN + number * square + square // 2
        picture.blit(label, label.get_rect(center=centre))
    return picture
