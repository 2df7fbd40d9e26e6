"""Before a battle: what it asks, who goes, and what each stands to lose."""

from functools import partial

from msgspec.structs import replace

from game.model.march.atlas import PARTY
from game.model.people.company import Person
from game.model.scenario import Scenario
from game.play.march.pages import offer_on
from game.play.march.quartermaster import next_deal
from game.play.march.spoils import promotions_on
from game.rules.people.aftermath import death_odds, percent
from game.rules.setup.muster import opening_state
from game.rules.story import briefing
from game.ui.art.paint import CREAM, GOLD
from game.ui.company import people
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span
from game.ui.march import prospects
from game.ui.march.trek import Trek
from game.ui.march.wayside import HEART, LAST_CHANCE, WaysideScreen
from game.ui.screens.deployment import deploy
from game.ui.screens.summary import MapPicture
from game.words.stakes import item_name, per_cent, risk_text
from game.words.terms import listed
from game.words.translation import _, ngettext

CARD = 132


class PartyScreen(WaysideScreen):
    has_chart = False

    def __init__(self, trek: Trek) -> None:
        super().__init__(trek)
        self.party = trek.march.usual_party()
        self._field = opening_state(trek.march.scenario(self.party))
        self._picture = MapPicture(self._field.scenario.side(trek.march.side).team)
        self._offer = offer_on(trek.march, trek.march.way)

    def shown(self) -> None:
        if self.books.company is not self.march.company:
            self._look()
        super().shown()

    def update(self, seconds: float) -> bool:
        return self._picture.update(seconds)

    def toggle(self, id: str) -> None:
        self.party = [each for each in self.party if each != id] if id in self.party else [*self.party, id]
        self._look()

    def _look(self) -> None:
        if not self._unready():
            self._field = opening_state(self.march.scenario(self.party))

    def _unready(self) -> str:
        if (over := len(self.party) - PARTY) > 0:
            return ngettext("Leave {count} behind.", "Leave {count} behind.", over).format(count=over)
        return "" if self.party else _("Somebody has to go.")

    def _idle_gear(self) -> str:
        """What lies in the baggage that someone who is going would be the better for."""
        company = self.march.company
        if rare := [item_name(item) for item in company.baggage if item.gift]:
            return _("Nobody carries {gear}.").format(gear=listed(rare))
        going = replace(company, people=tuple(p for p in company.people if p.id in self.party))
        if not (deal := next_deal(going, None, self.march.stakes)):
            return ""
        return _("In the baggage, and better for {name}: {gear}").format(
            name=company.person(deal.person).name, gear=item_name(company.baggage[deal.index])
        )

    def _deploy(self) -> None:
        deploy(self.app, self._field.scenario, None, self._fight)

    def _fight(self, scenario: Scenario) -> None:
        self.trek.go(self.march.set_out(scenario))

    def draw_body(self, gui: Gui, room: Box) -> None:
        march, scenario = self.march, self._field.scenario
        self._party(gui, gui.panel(room.cut_bottom(176, 16)))
        room, promotions = gui.paper(room, 22), promotions_on(march.way)
        self._picture.draw(gui, room.cut_right(room.w * 0.52, 20), self._field)
        head = room.cut_top(58, 6)
        prospects.draw_risk(gui, head.cut_right(90).cut_top(48), march.way, promotions)
        gui.text(head.cut_top(38), scenario.name, 30, face="title")
        gui.text(head, scenario.description, 16, "quiet", "italic")
        foot = room.cut_bottom(prospects.FOE + 4, 6)
        prospects.draw_pay(gui, foot.cut_right(250 if march.way.prize else 124, 8), march.way, promotions)
        prospects.draw_foes(gui, foot, scenario, march.side)
        prospects.draw_goals(gui, room.cut_bottom(70, 6), self._offer, 16)
        if march.is_last_chance:
            line = room.cut_bottom(22, 2)
            gui.tip(line, _(HEART), True)
            gui.icon(line.cut_left(16, 6), "heart", "bad")
            gui.text(line, _(LAST_CHANCE), 16, "bad", "bold")
        gui.prose(room, "briefing", [Span(briefing(scenario))], 17, "serif")

    def _party(self, gui: Gui, room: Box) -> None:
        side, unready, everyone = room.cut_right(210, 12), self._unready(), self.march.company.people
        label = _("Deploy") if self._field.scenario.side(self.march.side).deploy else _("To battle")
        gui.text(side.cut_top(28), _("Who goes"), 21, face="title")
        count = _("{count} of {places}").format(count=len(self.party), places=PARTY)
        gui.text(
            side.cut_top(22), f"{count} · {unready}".strip(" ·"), 16, "bad" if unready else "good", "semi"
        )
        go = side.cut_bottom(48)
        if idle := self._idle_gear():
            gui.paragraph(side, idle, 14, GOLD, "semi", terms=False)
        else:
            gui.paragraph(
                side, _("Injuries heal as fast for those who stay, and they risk nothing."), 14, "quiet"
            )
        gui.button(
            go, label, self._deploy, icon="flag", primary=True, default=True, size=19, disabled=unready
        )
        room.w = min(room.w, len(everyone) * (CARD + 6))
        for person, box in zip(everyone, room.columns(len(everyone), 6), strict=True):
            self._person(gui, box, person)

    def _person(self, gui: Gui, box: Box, person: Person) -> None:
        going, march = person.id in self.party, self.march
        odds = death_odds(person, march.stakes)
        risk = risk_text(person, march.stakes, march.company.bandages)
        tip = people.summary(person) + f"\n{risk}" * bool(odds)
        widget = gui.area(
            box, _("Take {name}").format(name=person.name), partial(self.toggle, person.id), tip=tip
        )
        ink, room = gui.face(widget, primary=going), box.inset(6)
        bare = people.fighter_of(person).weapon.bare
        face = room.cut_top(76, 2).centred(76, 76)
        people.draw_badged_face(gui, face, self.books, person)
        gui.text(room.cut_top(23), person.name, 18, ink, "title", "centre")
        gui.text(
            room.cut_top(18),
            people.calling(person).rpartition(" · ")[2],
            14,
            "bad" if bare else "quiet",
            align="centre",
        )
        if not going:
            gui.plate(face, "#1f1a1890")
            gui.text(room, _("Stays"), 15, "quiet", "semi", "centre")
        elif odds:
            line = room.centred(58, room.h)
            gui.icon(line.cut_left(16, 5), "skull", "bad")
            gui.text(line, per_cent(percent(odds)), 15, "bad", "bold")
        if going:
            gui.icon(Box(box.x + 4, box.y + 5, 15, 15), "tick", CREAM)
