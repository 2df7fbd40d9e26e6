"""The lobby. It lies under each battle, and keeps the connection for as long as it is open."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from game.model.components import Player
from game.model.scenario import Scenario
from game.net.discovery import own_address
from game.net.hosting.server import Server
from game.net.joining.guest import Guest
from game.net.joining.mirror import Mirror
from game.net.protocol import Deploy, Enlist, Ready, Rematch, Room, Standing
from game.play.answers import noted_openings
from game.play.skirmish.draft import Draft
from game.play.skirmish.plan import SkirmishPlan
from game.rules.setup.deployment import deployable
from game.storage.settings import POLICIES
from game.ui.kit.focus import Press
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import notice, page
from game.ui.kit.screen import Screen, Shell
from game.ui.net.battle import SharedBattleScreen
from game.ui.net.people import SEAT_ROW, draw_invitation, draw_seat, draw_watchers
from game.ui.net.talk import Talk
from game.ui.screens.briefing import BriefingScreen
from game.ui.screens.deployment import DeploymentScreen
from game.ui.screens.summary import MapPicture
from game.ui.skirmish.shop import ShopScreen
from game.words.goals import aims
from game.words.translation import N_, _


class _Shop(ShopScreen):
    def __init__(self, app: Shell, plan: SkirmishPlan, side: int, enlist: Callable[[Enlist], object]) -> None:
        super().__init__(app, Draft(plan), side)
        self._enlist, self._had = enlist, self.band

    def back(self) -> None:
        if not self.band:
            self.app.toast(_("A warband needs a fighter, so yours is as it was."))
        elif Counter(self.band) != Counter(self._had):
            self._enlist(Enlist(self.band))
        self.app.pop()


class _Deployment(DeploymentScreen):
    verb = N_("Done")


class LobbyScreen(Screen):
    def __init__(self, app: Shell, guest: Guest, server: Server | None = None) -> None:
        super().__init__(app)
        self.guest, self.server, self.talk, self.map = guest, server, Talk(app, guest), MapPicture()
        self.address = str(own_address(server.address)) if server else ""
        self._mirror: Mirror | None = None
        self._parted = False
        app.chores.append(self.keep_up)

    def keep_up(self, seconds: float) -> None:
        app, guest = self.app, self.guest
        if guest.pump():
            app.redraw()
        self.talk.listen(seconds)
        if (saver := self.server and self.server.host.saver) and (fault := saver.fault()):
            app.toast(fault)
        fighting = any(isinstance(screen, SharedBattleScreen) for screen in app.screens)
        if guest.mirror and guest.mirror is not self._mirror:
            if fighting and self._mirror and not self._mirror.state.ended:
                app.toast(_("The host has gone on from its last save."))
            self._mirror, fighting = guest.mirror, True
            self._come_up()
            app.push(SharedBattleScreen(app, guest.mirror, guest, self.talk, self.address, self.server))
        elif fighting and guest.room and guest.room.phase == "lobby" and not guest.saw_the_end:
            self._come_up()
        if guest.parted and not self._parted and not (fighting and guest.saw_the_end):
            self._parted = True
            if not fighting:
                self._come_up()
                app.pop()
            app.tell(_("You have left the game") if guest.room else _("You cannot join"), guest.parted)
        elif guest.mirror:
            openings = noted_openings(guest.mirror.notes)
            guest.stand(Standing({kind: app.settings.policy(kind) for kind in POLICIES}, openings))

    def _come_up(self) -> None:
        while self.app.top is not self:
            self.app.pop()

    def shown(self) -> None:
        self._parted = False

    def update(self, seconds: float) -> bool:
        return self.map.update(seconds)

    def ask_to_close(self, proceed: Press) -> None:
        room, guest = self.guest.room, self.guest
        if not room or guest.parted:
            proceed()
        elif guest.hosting and room.phase == "battle":
            message = _("Your guests will be sent away. The battle is saved, and you can host it again.")
            self.app.confirm(_("Leave, and close the game?"), message, _("Leave"), proceed)
        elif guest.hosting and len(room.watchers) + sum(chair.here for chair in room.chairs) > 1:
            self.app.confirm(
                _("Leave, and close the game?"), _("Your guests will be sent away."), _("Leave"), proceed
            )
        elif guest.chair and room.phase == "battle":
            message = _("You can join again with the same code, and take your seat back.")
            self.app.confirm(_("Leave the battle?"), message, _("Leave"), proceed)
        else:
            proceed()

    def close(self) -> None:
        self.app.chores.remove(self.keep_up)
        self.guest.close()

    def _deploy(self, side: str, ids: list[str]) -> None:
        def done(scenario: Scenario) -> None:
            self.guest.send(Deploy(tuple(unit.at for unit in scenario.units if unit.profile.side == side)))

        self.app.push(_Deployment(self.app, self.guest.scenario, ids, done))

    def draw(self, gui: Gui) -> None:
        guest, room = self.guest, page(gui, self, _("Lobby"))
        if not (guest.room and guest.field):
            notice(gui, gui.paper(room.centred(520, 180)), _("Calling the host…"))
            return
        scenario, aside = guest.scenario, gui.panel(room.cut_right(max(350, room.w * 0.28), 20), 14)
        room = gui.paper(room, 20)
        head, foot = room.cut_top(36, 6), room.cut_bottom(44, 8)
        head.cut_left(gui.text(head.copy().cut_left(head.w * 0.55), scenario.name, 28, face="title").w, 20)
        if guest.chair:
            gui.text(head, aims(scenario, scenario.side(guest.chair.side)), 16, "quiet", "italic", "right")
        sides = scenario.sides
        rows = room.cut_bottom(len(sides) * (SEAT_ROW + 2), 8).rows(len(sides), 2)
        self.map.draw(gui, room, guest.field)
        for side, chair, row in zip(sides, guest.room.chairs, rows, strict=False):
            draw_seat(gui, row, self.app, guest, side, chair)
        self._foot(gui, foot, guest.room)
        draw_invitation(gui, aside, guest, self.address)
        draw_watchers(gui, aside.cut_top(26, 4), self.app, guest)
        gui.fill(aside.cut_top(1, 8))
        self.talk.draw(gui, aside)

    def _foot(self, gui: Gui, row: Box, room: Room) -> None:
        app, guest, chair, scenario = self.app, self.guest, self.guest.chair, self.guest.scenario

        def small(label: str, press: Press, disabled: str = "") -> None:
            gui.button(row.cut_left(116, 6).inset(0, 3), label, press, disabled=disabled, size=16)

        small(_("Briefing"), lambda: app.push(BriefingScreen(app, scenario, bool, _("Done"))))
        if chair and room.phase == "lobby":
            settled = _("You have said that you are ready.") * chair.ready
            if plan := guest.setting and guest.setting.plan:
                number = room.chairs.index(chair)
                small(_("Warband"), lambda: app.push(_Shop(app, plan, number, guest.send)), settled)
            seats: dict[str, Player] = {it.side: "human" if it is chair else "random" for it in room.chairs}
            if ids := deployable(scenario, seats):
                small(_("Deploy"), partial(self._deploy, chair.side, ids), settled)
        great = partial(gui.button, row.cut_right(170, 12), primary=True, default=True, size=19)
        lacking = self._lacking(room)
        if room.phase == "over":
            lacking = _("The battle is over.")
            if chair or guest.hosting:
                great(_("Rematch"), partial(guest.send, Rematch()))
        elif guest.hosting:
            great(_("Start"), partial(guest.send, Ready(True)), icon="attack", disabled=lacking)
        elif chair:
            label = _("Not ready") if chair.ready else _("Ready")
            great(label, partial(guest.send, Ready(not chair.ready)), primary=not chair.ready, key="ready")
        if not guest.hosting:
            lacking = lacking or _("Waiting for the host to start.")
        gui.text(row, lacking, 16, "quiet", "italic", "right")

    def _lacking(self, room: Room) -> str:
        if not self.guest.connected:
            return _("The connection is lost. Trying again…")
        for chair in room.chairs:
            if not (chair.here or chair.level):
                return _("Waiting for a player to join.")
        for chair in room.chairs:
            if chair.here and not chair.ready and chair.name != room.host:
                own = chair.name == room.you
                return (
                    _("Say when you are ready.") if own else _("{name} is not ready.").format(name=chair.name)
                )
        return ""
