"""A scenario as a picture."""

import io

import pygame

from game.model.scenario import Scenario
from game.rules.muster import opening_state
from game.ui.board import Overlays, Zone, goal_zones, render_state


def png(scenario: Scenario, square: int) -> bytes:
    """The map with its fighters, and the zones of goals and deployment."""
    state = opening_state(scenario)
    deployment = (
        Zone(frozenset(scenario.zones[side.deploy]), "Deploy", side.colour)
        for side in scenario.sides
        if side.deploy
    )
    overlays = Overlays(zones=(*goal_zones(state), *deployment), highlights=scenario.highlight)
    file = io.BytesIO()
    pygame.image.save(render_state(state, square, overlays), file, "png")
    return file.getvalue()
