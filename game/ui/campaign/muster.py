"""Before a battle: who goes, and with what."""

from functools import partial

from game.model.gear import Weapon
from game.model.scenario import Scenario
from game.play.campaign import Journey
from game.rules.setup.muster import opening_state
from game.rules.story import briefing
from game.ui.art import icons
from game.ui.art.belongings import HURT
from game.ui.art.paint import GOLD, INK
from game.ui.campaign.battle import campaign_battle
from game.ui.campaign.company import ROW, SHEET, colour_of, draw_row, draw_sheet, fighter_of
from game.ui.campaign.keeping import books_of, keep_in_place
from game.ui.company.people import draw_health
from game.ui.company.roster import RosterScreen
from game.ui.kit.gui import BLUE, Gui
from game.ui.kit.layout import Box
from game.ui.kit.pane import BAR
from game.ui.kit.parts import heading, page
from game.ui.kit.screen import Screen, Shell
from game.ui.screens.deployment import deploy
from game.ui.screens.summary import FACE, faces
from game.words.company import weapon_summary
from game.words.goals import aims
from game.words.terms import noun
from game.words.translation import _, ngettext, stock

TILE = (112, 58)
NARROW_TILE = 90
SLOT_LABEL = 66
HEALTH = 290


class MusterScreen(Screen):
    def __init__(self, app: Shell, journey: Journey) -> None:
        super().__init__(app)
        self.journey, self.chapter, self.company = journey, journey.chapter, journey.company
        self.party = journey.usual_party()
        self.chosen = self.party[0]
        self._field, self.books = opening_state(journey.scenario(self.party)), books_of(app, journey)
        self.rules = self._field.rules

    def shown(self) -> None:
        """Gear may have changed hands meanwhile, or someone may have been sent away."""
        journey = self.journey
        if journey.company.keys() != self.company.keys():
            self.party = journey.usual_party()
            self.chosen = self.party[0]
        self.company, self.books = journey.company, books_of(self.app, journey)

    @property
    def _places(self) -> int:
        return min(len(self.chapter.places), len(self.journey.able))

    def toggle(self, id: str) -> None:
        self.chosen = id
        self.party = [each for each in self.party if each != id] if id in self.party else [*self.party, id]

    def _arm(self, slot: int, weapon: str) -> None:
        self.journey.arm(self.chosen, slot, weapon)
        keep_in_place(self.app, self.journey)

    def _fixed(self, id: str) -> str:
        """Why the player has no say in whether a member goes."""
        name = self.company[id].profile.name
        if id in self.chapter.must and id in self.journey.able:
            return _("{name} must go to this battle.").format(name=name)
        return "" if id in self.journey.able else _("{name} cannot go to this battle.").format(name=name)

    def _unready(self) -> str:
        over = len(self.party) - self._places
        if over > 0:
            return ngettext("Leave {count} behind.", "Leave {count} behind.", over).format(count=over)
        return (
            ngettext("Choose {count} more.", "Choose {count} more.", -over).format(count=-over)
            if over
            else ""
        )

    def _deploy(self) -> None:
        deploy(self.app, self.journey.scenario(self.party), {self.chapter.side: "human"}, self._fight)

    def _fight(self, scenario: Scenario) -> None:
        app, session = self.app, self.journey.set_out(scenario)
        if keep_in_place(app, self.journey):
            app.home(lambda: app.push(campaign_battle(app, self.journey, session)))

    def draw(self, gui: Gui) -> None:
        room = page(gui, self, _("Get ready: {name}").format(name=self.chapter.name))
        self._roll(gui, gui.panel(room.cut_left(340, 24)))
        room = gui.paper(room, 24)
        draw_sheet(gui, room.cut_top(SHEET, 12), self.journey, self.chosen)
        self._ahead(gui, room.cut_bottom(150, 8))
        campaign = self.journey.campaign
        if campaign.stakes.injuries or campaign.stakes.death:
            health = room.cut_right(HEALTH, 12)
            heading(gui, health, _("Health"))
            draw_health(gui, health, self.books, self.books.company.person(self.chosen))
        heading(gui, room, _("Weapons"))
        (self._gear if campaign.owns_gear else self._weapons)(gui, room)

    def _roll(self, gui: Gui, room: Box) -> None:
        head, unready = room.cut_top(32, 6).inset(4, 0), self._unready()
        count = _("{count} of {places}").format(count=len(self.party), places=self._places)
        gui.text(
            head.cut_right(180),
            f"{unready} {count}".strip(),
            16,
            "bad" if unready else "good",
            "semi",
            "right",
        )
        gui.text(head, _("Who goes"), 21, face="title")
        ids = list(self.company)
        for index, box in gui.rows(room, "company", len(ids), ROW):
            id = ids[index]
            member, going, fixed = self.company[id], id in self.party, self._fixed(id)
            tick = box.cut_right(54, 4)
            weapon = fighter_of(self.journey, id).weapon
            note = f"{stock(member.profile.title)} · {noun(weapon.name)}".strip(" ·")
            choose = partial(setattr, self, "chosen", id)
            draw_row(gui, box, self.journey.campaign, member, note, choose, id == self.chosen)
            if any(each.id == id and each.injuries for each in self.books.company.people):
                gui.icon(Box(box.right - 26, box.y + 8, 18, 18), "wound", HURT)
            label = _("Take {name}").format(name=member.profile.name)
            widget = gui.area(tick, label, partial(self.toggle, id), disabled=fixed)
            ink = gui.face(widget, primary=going)
            if going and fixed:
                gui.plate(tick, BLUE.dark)
            gui.text(
                tick.cut_bottom(24),
                _("Goes") if going else _("Stays"),
                14,
                GOLD if going else ink,
                "semi",
                "centre",
            )
            sign = "lock" if fixed else "tick" if going else "plus"
            gui.icon(tick.centred(20, 20).move(0, 3), sign, GOLD if going else ink)

    def _weapons(self, gui: Gui, room: Box) -> None:
        journey, member = self.journey, self.company[self.chosen]
        carried, size = journey.carried(self.chosen), member.profile.size
        length = room.w - BAR - SLOT_LABEL + 6
        across = max(1, min(len(member.choices), int(length // (NARROW_TILE + 6))))
        wide = min(TILE[0], length / across - 6)
        high = -(-len(member.choices) // across) * (TILE[1] + 6)
        with gui.scroll(room, f"weapons of {self.chosen}", high * len(carried) - 6) as content:
            for slot, held in enumerate(carried):
                row, name = content.cut_top(high), _("Spare") if slot else _("In hand")
                gui.text(row.cut_left(SLOT_LABEL).cut_top(TILE[1]), name, 16, "quiet", "italic")
                for number, weapon in enumerate(member.choices):
                    down, along = divmod(number, across)
                    tile = Box(row.x + along * (wide + 6), row.y + down * (TILE[1] + 6), wide, TILE[1])
                    take = partial(self._arm, slot, weapon.id)
                    widget = gui.area(
                        tile, f"{name}: {stock(weapon.name)}", take, tip=weapon_summary(weapon, size)
                    )
                    gui.face(widget, weapon.id == held)
                    self._weapon(gui, tile, weapon)

    def _gear(self, gui: Gui, room: Box) -> None:
        member, roster = self.company[self.chosen], partial(RosterScreen, self.app, self.books, self.chosen)
        gui.button(room.cut_bottom(38, 8).cut_left(190), _("Change gear"), lambda: self.app.push(roster()))
        row = room.cut_top(TILE[1])
        for weapon in member.weapons[: int(row.w // (TILE[0] + 6))]:
            tile = row.cut_left(TILE[0], 6)
            gui.tip(tile, weapon_summary(weapon, member.profile.size))
            self._weapon(gui, tile, weapon)

    def _weapon(self, gui: Gui, tile: Box, weapon: Weapon) -> None:
        inside, colour = tile.inset(6, 4), colour_of(self.journey.campaign)
        gui.text(inside.cut_bottom(20), stock(weapon.name), 15, INK, "semi", "centre")
        gui.image(inside, icons.weapon_picture(weapon, gui.real(inside).size, colour))

    def _ahead(self, gui: Gui, room: Box) -> None:
        scenario = self._field.scenario
        heading(gui, room, _("What to expect"))
        foes = room.cut_right(270, 20)
        label = _("Deploy") if scenario.side(self.chapter.side).deploy else _("To battle")
        go, why_not = foes.cut_bottom(46), self._unready()
        gui.button(
            go, label, self._deploy, icon="flag", primary=True, default=True, size=19, disabled=why_not
        )
        team = scenario.side(self.chapter.side).team
        if foe := next((side for side in scenario.sides if side.team != team), None):
            faces(gui, foes.cut_top(FACE).move(0, 4), self._field, foe)
        told = briefing(scenario) or scenario.description or aims(scenario, scenario.side(self.chapter.side))
        gui.prose(room, "briefing", told, 16)
