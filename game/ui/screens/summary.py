"""A scenario at a glance: its map, its sides and what each is fighting for."""

import time
from functools import partial

from pygame import Surface

from game.model.scenario import Scenario, Side
from game.model.state import Fighter, State
from game.moved import renamed
from game.storage.scenario import usual_rules
from game.ui.art import icons
from game.ui.art.paint import INK, PAPER
from game.ui.art.portraits import portrait
from game.ui.board import BoardView, Overlays, goal_zones, preview
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import size_of
from game.words.translation import N_, _, ngettext, stock

FACE = 40
HOUSE_RULES = {
    "warding": N_("Warding"),
    "take_the_blow": N_("Taking the blow"),
    "engagement": N_("Engagement"),
    "called_shots": N_("Called shots"),
}
_WITHOUT = {
    "warding": N_("no warding"),
    "take_the_blow": N_("no taking the blow"),
    "engagement": N_("no engagement"),
    "called_shots": N_("no called shots"),
}


class MapPicture:
    """A board with its fighters and goals. It is painted bit by bit once the choice has come to rest."""

    REST = 0.08
    WORK = 0.03
    """Nothing moves on a menu, so most of each frame can go to painting."""
    DETAILED_FROM = 22
    """Smaller squares than this get a sketch."""

    def __init__(self, team: str = "") -> None:
        """Its goals are labelled as that team sees them."""
        self._team = team
        self._wanted: tuple[State, tuple[int, int], float] | None = None
        self._picture: Surface | None = None
        self._view: BoardView | None = None
        self._waited = 0.0

    def draw(self, gui: Gui, box: Box, state: State) -> None:
        size = gui.real(box.inset(2)).size
        if not self._wanted or self._wanted[0] is not state or self._wanted[1] != size:
            self._wanted, self._picture, self._view, self._waited = (state, size, gui.scale), None, None, 0
        if self._picture:
            wide, high = (side / gui.scale for side in self._picture.size)
            gui.plate(box.centred(wide + 4, high + 4), INK, radius=2)
            gui.image(box, self._picture)

    def update(self, seconds: float) -> bool:
        self._waited += seconds
        if not self._wanted or self._waited < self.REST or (self._picture and not self._view):
            return False
        state, size, scale = self._wanted
        square = min(size[0] // state.grid.width, size[1] // state.grid.height)
        if square < self.DETAILED_FROM:
            self._picture = preview(state, size)
            return True
        fresh = not self._view
        if not (self._picture and self._view):
            self._picture = Surface((state.grid.width * square, state.grid.height * square), 0, 32)
            self._view = BoardView(state, self._picture.get_rect())
            self._view.scale, self._view.camera.square = scale * 0.85, square
            self._view.camera.centre_on((0, 0))
        until = time.perf_counter() + self.WORK
        while (unfinished := self._view.update(seconds)) and time.perf_counter() < until and not fresh:
            pass
        self._view.draw(self._picture, Overlays(zones=goal_zones(state, self._team)))
        self._view = self._view if unfinished else None
        return True


def particulars(scenario: Scenario) -> str:
    """The size of a scenario, and how its rules differ from the usual."""
    grid, rules = scenario.grid, scenario.rules
    facts = [
        size_of(grid),
        ngettext("{count} fighter", "{count} fighters", len(scenario.units)).format(
            count=len(scenario.units)
        ),
    ]
    if rules.round_limit != usual_rules(scenario.format).round_limit:
        facts.append(_("ends after round {round_limit}").format(round_limit=rules.round_limit))
    facts += [_(lack) for rule, lack in _WITHOUT.items() if not getattr(rules, rule)]
    return " · ".join(facts)


def side_heading(gui: Gui, box: Box, side: Side, size: float = 19) -> None:
    """A side's badge and name."""
    room = box.copy()
    gui.image(room.cut_left(size + 3, 8), icons.badge(side.colour, gui.px(size + 3)))
    gui.text(room, side.name, size, face="title")


def faces(gui: Gui, row: Box, state: State, side: Side) -> list[Fighter]:
    """As many of a side's portraits as fit, the fallen first. Returns all its fighters."""
    fighters = [fighter for fighter in state.fighters.values() if fighter.profile.side == side.id]
    row, fit = row.copy(), int((row.w + 4) // (FACE + 4))
    shown = sorted(fighters, key=lambda each: not each.fallen)[: fit - (len(fighters) > fit)]
    for fighter in shown:
        box, profile = row.cut_left(FACE, 4), fighter.profile
        gui.image(box, portrait(profile, side.colour, gui.px(FACE), state.scenario.portraits))
        if fighter.fallen:
            gui.plate(box, "#3a2f28b4", radius=3)
            gui.icon(box.centred(22, 22), "skull", PAPER)
        health = ngettext(
            "{weapon}, {hp} of {count} hit point", "{weapon}, {hp} of {count} hit points", profile.max_hp
        ).format(
            count=profile.max_hp,
            weapon=stock(fighter.weapon.name),
            hp=fighter.health.hp or fighter.health.left_with,
        )
        gui.tip(box, f"{profile.name}\n" + (_("Down") if fighter.fallen else health))
    if len(shown) < len(fighters):
        gui.text(row, f"+{len(fighters) - len(shown)}", 16, "quiet", "semi")
    return fighters


__getattr__ = partial(renamed, __name__)
