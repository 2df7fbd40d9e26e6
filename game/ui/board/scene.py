"""The order in which everything above the terrain is drawn."""

from pygame import Surface

from game.ui.art.figures import Foundry
from game.ui.board.camera import Camera
from game.ui.board.ground import Ground
from game.ui.board.labels import Labels
from game.ui.board.miniatures import Miniatures
from game.ui.board.overlays import Overlays
from game.ui.board.stage import Stage, bearing, middle
from game.ui.board.ties import Ties, untangled


def draw_scene(
    surface: Surface, camera: Camera, stage: Stage, foundry: Foundry, overlays: Overlays, scale: float
) -> None:
    figures, ground = Miniatures(surface, camera, stage, foundry), Ground(surface, camera)
    ties, route = Ties(surface, camera, stage, foundry), overlays.route
    walker = stage.actors.get(route.unit) if route and route.squares else None

    figures.fallen()
    ground.zones(overlays.zones)
    ground.heat(overlays.heat)
    ground.threats(overlays.threats)
    if overlays.moves or overlays.far_moves or overlays.dangers:
        bodies = frozenset(square for fighter in stage.state.standing for square in fighter.squares)
        ground.dangers(overlays.dangers, bodies)
        ground.moves(overlays, bodies)
    breathers = [fighter for fighter in stage.state.standing if fighter.stance.breath]
    for fighter in breathers:
        ground.breath(frozenset(fighter.stance.breath))
    if overlays.cone:
        ground.breath(overlays.cone, drawn=False)
    ground.highlights(overlays.highlights)
    ties.footprints(figures.in_view)
    first = next((side.team for side in stage.state.scenario.sides), "")
    ground.wards(stage, figures.in_view, overlays.viewer or first)
    if overlays.ward:
        ground.planned_ward(overlays.ward, stage)
    tethers = ties.tethers()
    ties.bands(tethers, overlays.target)
    ground.pointers(overlays)
    ties.brackets(overlays)
    figures.litter(covered=False)
    if route and walker and len(route.squares) > 1:
        ties.route(route, walker)
        last, end = (middle(walker.fighter.placed(square)) for square in route.squares[-2:])
        foe = stage.actors.get(route.facing or "")
        if route.allowed:
            figures.ghost(walker, end, bearing(end, foe.place) if foe else bearing(last, end))
    if forced := overlays.forced:
        foe = stage.actors[forced.unit]
        there = foe.fighter.placed(forced.squares[-1])
        ground.highlights(there.squares)
        ties.route(forced, foe)
        if forced.allowed:
            figures.ghost(foe, middle(there), foe.heading)
    figures.fighters()
    figures.litter(covered=True)
    ties.cords(tethers)
    figures.effects()

    labels = Labels(surface, camera, stage, figures.in_view, scale)
    if overlays.coordinates:
        labels.coordinates()
    labels.health(overlays.selected)
    # In a melee, a figure on every cord would bury the fighters.
    labels.advantages(untangled(tethers, 3, overlays.target or overlays.selected))
    labels.moments(overlays.moments)
    labels.strays()
    if route and walker:
        labels.pins(route, walker)
    if forced:
        labels.pins(forced, stage.actors[forced.unit])
    labels.breaths(breathers)
    labels.tags(overlays.tags)
    if overlays.ward:
        labels.planned_ward(overlays.ward)
    labels.notes(overlays.notes)
    labels.zones(overlays.zones)
    labels.words()
