"""Placing a human's fighters in their side's `deploy` zone, before the first round."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import groupby

import pygame

from game.model.components import Player
from game.model.grid import Square
from game.model.scenario import Scenario
from game.model.state import Fighter
from game.rules.setup.deployment import deploy_zone, deployable, deployed
from game.rules.setup.muster import opening_state
from game.ui.battle.panels.card import draw_card
from game.ui.battle.panels.sides import draw_portrait
from game.ui.battle.safeguards.foresight import Foresight
from game.ui.battle.steering import Steering
from game.ui.board import BoardView, Overlays, Tag, Trail, Zone, goal_zones, threat_of
from game.ui.kit.focus import ARROWS
from game.ui.kit.gui import Gui
from game.ui.kit.keys import chord
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span
from game.ui.kit.screen import Screen, Shell
from game.words.goals import aims, either, goal_text
from game.words.translation import N_, _, pgettext, stock

HEAD, FOOT = 56, 176
SMALLEST = 32
"""The whole map is shown if its squares can be this large."""
CHIP = 64


def deploy(
    app: Shell, scenario: Scenario, seats: Mapping[str, Player] | None, begin: Callable[[Scenario], object]
) -> None:
    """Call `begin` with the scenario as the player arranges it: at once, if nobody can be moved."""
    if ids := deployable(scenario, seats):
        app.push(DeploymentScreen(app, scenario, ids, begin))
    else:
        begin(scenario)


class DeploymentScreen(Screen):
    has_board = True
    scopes = ("Board",)
    verb = N_("To battle")

    def __init__(
        self, app: Shell, scenario: Scenario, ids: list[str], begin: Callable[[Scenario], object]
    ) -> None:
        super().__init__(app)
        self._written, self.ids, self._begin = scenario, ids, begin
        self.state, self.rules = opening_state(scenario), scenario.rules
        self.board = BoardView(self.state, app.surface.get_rect())
        self._foresight = Foresight(self.state)
        self._steering = Steering(self.board.camera)
        self._framed = self._carrying = False
        self.chosen: str | None = None
        self.cursor: Square | None = None

    def arrange(self, scenario: Scenario) -> None:
        self.state, self.chosen = opening_state(scenario), None
        self.board.show(self.state)

    def pick(self, id: str) -> None:
        self.chosen, at = id, self.state.fighters[id].at
        self.cursor = at if self.app.router.keyboard else None
        self.focus.give(None)
        self.board.camera.reveal([at])

    def _fighter_at(self, square: Square | None) -> Fighter | None:
        return self.state.fighter_at(square) if square else None

    def press(self, square: Square | None) -> None:
        """Take up the fighter on a square, or put the one in hand there."""
        there = self._fighter_at(square)
        if self.chosen and square and (moved := deployed(self.state.scenario, self.chosen, square)):
            self.arrange(moved)
            self.app.sounds.play("step")
        elif there and there.id in self.ids:
            self.chosen = there.id
            self.app.sounds.play("click")
        elif self.chosen and square:
            self.app.sounds.play("refuse")
            self.app.toast(_("Choose a free square inside the marked ground."))

    def _fight(self) -> None:
        self.app.pop()
        self._begin(self.state.scenario)

    def back(self) -> None:
        if self.chosen or self.cursor:
            self.chosen, self.cursor = None, self.cursor if self.chosen else None
        else:
            self.app.pop()

    def update(self, seconds: float) -> bool:
        self.board.reduced_motion = self.app.settings.reduced_motion
        if self._foresight.state is not self.state:
            self._foresight = Foresight(self.state)
        return self.board.update(seconds) | self._foresight.work([("area", f.id) for f in self._foes])

    @property
    def _foes(self) -> list[Fighter]:
        return self.state.foes(self.state.fighters[self.chosen or self.ids[0]])

    def act(self, action: str) -> None:
        self._steering.act(action)

    @property
    def _hover(self) -> Square | None:
        return self.board.camera.square_at(self.app.pointer) if self.app.pointer else None

    def event(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._key(chord(event))
            return
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.cursor = None
        left, there = getattr(event, "button", None) == pygame.BUTTON_LEFT, self._fighter_at(self._hover)
        if (
            left
            and event.type == pygame.MOUSEBUTTONDOWN
            and not self.chosen
            and there
            and there.id in self.ids
        ):
            # Dragging a fighter carries it, where dragging the ground pans.
            self._carrying = True
            self.press(self._hover)
        elif left and event.type == pygame.MOUSEBUTTONUP and self._carrying:
            self._carrying = False
            if not there or there.id != self.chosen:
                self.press(self._hover)
        elif button := self._steering.event(event, self.app.pointer):
            if button == pygame.BUTTON_LEFT:
                self.press(self._hover)
            else:
                self.chosen = None

    def _key(self, key: str) -> None:
        if key in ARROWS:
            self.app.router.keyboard = True
            dx, dy = ARROWS[key] if self.cursor else (0, 0)
            (x, y), grid = self.cursor or self.state.fighters[self.chosen or self.ids[0]].at, self.state.grid
            self.cursor = (max(0, min(grid.width - 1, x + dx)), max(0, min(grid.height - 1, y + dy)))
            self.board.camera.reveal([self.cursor])
        elif key == "return":
            self.press(self.cursor or self._hover)

    def _overlays(self) -> Overlays:
        state, scenario, square = self.state, self.state.scenario, self.cursor or self._hover
        sides = dict.fromkeys(state.fighters[id].profile.side for id in self.ids)
        zones = tuple(
            Zone(deploy_zone(scenario, side), pgettext("zone", "Deploy"), scenario.side(side).colour)
            for side in sides
        )
        pointed = self._fighter_at(square)
        shown, route = [pointed] if pointed else [], None
        if self.chosen and square and deployed(scenario, self.chosen, square):
            chosen = state.fighters[self.chosen]
            shown, route = [chosen.placed(square)], None if pointed else Trail(chosen.id, (chosen.at, square))
        feared = (
            [self._foresight.danger([pointed.id], strong=True)] if pointed and pointed in self._foes else []
        )
        team = state.fighters[self.ids[0]].profile.team
        return Overlays(
            threats=tuple(threat_of(state, each, strong=True) for each in shown),
            dangers=(self._foresight.danger([foe.id for foe in self._foes], strong=False), *feared),
            route=route,
            cursor=self.cursor,
            hover=self._hover,
            selected=self.chosen,
            viewer=team,
            zones=goal_zones(state, team) + zones,
            tags=(Tag(pointed.id, pointed.profile.name, stock(pointed.weapon.name)),) if pointed else (),
        )

    def draw(self, gui: Gui) -> None:
        clear, camera, state = gui.window, self.board.camera, self.state
        head, foot = clear.cut_top(HEAD), clear.cut_bottom(FOOT)
        self.board.scale = gui.scale
        camera.resize(gui.real(clear.inflate(0, 4)), gui.real(clear))
        if not self._framed:
            self._framed = True
            camera.fit()
            if camera.square < gui.px(SMALLEST):
                camera.fit(whole=False)
            camera.centre_on(state.fighters[self.ids[0]].at)
        self.board.draw(gui.surface, self._overlays())

        fighter = self._fighter_at(self.cursor or self._hover) or state.fighters[self.chosen or self.ids[0]]
        room = gui.panel(head, 8, None, 0).inset(8, 0)
        gui.button(room.cut_left(112, 20), _("Back"), self.app.pop, icon="left")
        title = gui.text(room.copy().cut_left(room.w * 0.4), state.scenario.name, 26, face="title")
        room.cut_left(title.w + 24)
        side = state.scenario.side(state.fighters[self.chosen or self.ids[0]].profile.side)
        own = side.team
        feared = [goal for goal in state.scenario.goals if state.scenario.side(goal.side).team != own]
        if feared:
            theirs = "; ".join(
                f"{state.scenario.side(id).name}: {either([goal_text(state.scenario, g) for g in goals])}"
                for id, goals in groupby(feared, lambda goal: goal.side)
            )
            gui.text(room.cut_bottom(18), theirs, 15, "bad", align="right")
        gui.text(room, aims(state.scenario, side), 17, "accent", "semi", "right")

        room = gui.panel(foot, 8, None, 0).inset(8, 0)
        draw_card(gui, room.cut_left(250, 20), state, fighter)
        self._buttons(gui, room.cut_right(200, 20).inset(0, 10))
        self._fighters(gui, room.inset(0, 4))

    def _buttons(self, gui: Gui, room: Box) -> None:
        idle = not (self.chosen or self.cursor)
        gui.button(
            room.cut_bottom(48, 10),
            _(self.verb),
            self._fight,
            icon="attack",
            primary=True,
            default=idle,
            size=19,
        )
        unmoved = _("Nobody has been moved.") * (self.state.scenario.units == self._written.units)
        gui.button(room.cut_bottom(38), _("Reset"), partial(self.arrange, self._written), disabled=unmoved)

    def _fighters(self, gui: Gui, room: Box) -> None:
        state = self.state
        if self.chosen:
            head = _("Where does {name} stand?").format(name=state.fighters[self.chosen].profile.name)
            how = _("Choose a square in the marked ground, or a friend to change places with.")
        else:
            head, how = (
                _("Take your places"),
                _("Choose a fighter and then a square, or drag. Point at anyone to see their reach."),
            )
        gui.text(room.cut_top(30), head, 22, face="title")
        gui.paragraph(room.cut_top(24, 6), [Span(how, tip="")], 15, "quiet")
        across = max(1, int(room.w // (CHIP + 22)))
        for row, box in gui.rows(room, "fighters", -(-len(self.ids) // across), CHIP + 26):
            for id, cell in zip(self.ids[row * across :], box.columns(across, 4), strict=False):
                fighter = state.fighters[id]
                ink = gui.face(
                    gui.area(cell, fighter.profile.name, partial(self.pick, id)), id == self.chosen
                )
                inside = cell.inset(4)
                gui.text(inside.cut_bottom(19, 1), fighter.profile.name, 14, ink, "semi", "centre")
                draw_portrait(gui, inside, state, fighter)
