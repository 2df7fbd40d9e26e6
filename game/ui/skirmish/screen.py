"""The skirmish's choices on the left; on the right, the map that they make and who fights on it."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from game.model.scenario import Rules
from game.model.state import State
from game.play.skirmish.contests import TERMS
from game.play.skirmish.draft import SEEDS, Draft
from game.play.skirmish.plan import HEIGHTS, POINTS, WIDTHS, SkirmishError, SkirmishPlan
from game.play.skirmish.scenery import SCENERY
from game.play.skirmish.warbands import roster
from game.play.skirmish.writing import COLOURS, NAMES, make_scenario, place_name, save_scenario
from game.rules.setup.muster import opening_state
from game.storage.files import FileError
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.ui.kit.parts import heading, notice, page
from game.ui.kit.screen import Screen, Shell
from game.ui.screens import launch
from game.ui.screens.picker import SEATS
from game.ui.screens.summary import HOUSE_RULES, MapPicture, side_heading
from game.ui.skirmish.shop import ShopScreen, draw_face, side_of
from game.words.glossary import term
from game.words.goals import aims
from game.words.translation import N_, _, pgettext, translated
from game.words.translation import stock as stock_text

_RULE_TERMS = {
    "warding": "Ward",
    "take_the_blow": "Taking the blow",
    "engagement": "Engagement",
    "called_shots": "Called shot",
}
_LANDS = {"field": N_("Field"), "river": N_("River"), "village": N_("Village"), "ruin": N_("Ruin")}
_ROW, _GAP = 32, 6


class _Preview(MapPicture):
    DETAILED_FROM = 13


class SkirmishScreen(Screen):
    verb = N_("Fight")

    def __init__(self, app: Shell, plan: SkirmishPlan | None = None) -> None:
        super().__init__(app)
        self.draft = Draft(plan)
        self.map = _Preview()
        self.state: State | None = None
        self.fault = ""
        self._pictured: SkirmishPlan | None = None
        self._picture()

    def _picture(self) -> bool:
        """Make the battle again, if anything that shows on its map has changed."""
        plan = self.draft.plan
        seen = replace(plan, rules=Rules(), bands=tuple(replace(band, seat="human") for band in plan.bands))
        if seen == self._pictured:
            return False
        self._pictured = seen
        try:
            self.state, self.fault = opening_state(make_scenario(plan)), ""
        except SkirmishError as error:
            self.state, self.fault = None, str(error)
        return True

    def update(self, seconds: float) -> bool:
        return self._picture() or self.map.update(seconds)

    def _hindrance(self) -> str:
        return self.fault or self.draft.overspent

    def _fight(self) -> None:
        self._picture()
        if not self._hindrance():
            self._begin()

    def _begin(self) -> None:
        launch.begin(self.app, make_scenario(self.draft.plan))

    def _save(self) -> None:
        try:
            path = save_scenario(self.draft.plan)
        except (FileError, SkirmishError) as error:
            self.app.tell(_("The skirmish was not saved"), str(error))
        else:
            self.app.tell(
                _("Saved"),
                _("It is under Battles, in Your own, and the editor can open it.\n\n{path}").format(
                    path=path
                ),
            )

    def shop(self, side: int) -> None:
        self.app.push(ShopScreen(self.app, self.draft, side))

    def draw(self, gui: Gui) -> None:
        room = page(gui, self, _("Skirmish"))
        choices = gui.panel(room.cut_left(300, 20), 14)
        self._ground(gui, choices)
        self._contest(gui, choices)
        self._rules(gui, choices)

        room, plan = gui.paper(room, 20), self.draft.plan
        head, foot = room.cut_top(36, 6), room.cut_bottom(42, 8)
        head.cut_left(gui.text(head, place_name(plan), 28, face="title").w, 20)
        rows = room.cut_bottom(len(plan.bands) * 42 - 4, 10).rows(len(plan.bands), 4)
        if self.state:
            scenario = self.state.scenario
            gui.text(head, aims(scenario, scenario.sides[0]), 16, "quiet", "italic", "right")
            self.map.draw(gui, room, self.state)
        else:
            notice(gui, room, self.fault)
        for side, row in enumerate(rows):
            self._side(gui, row, side)
        self._foot(gui, foot)

    def _number(
        self, gui: Gui, box: Box, label: str, key: str, within: range, step: int, tip: str = ""
    ) -> None:
        def change(value: int) -> None:
            self.draft.change(**{key: value})

        gui.number(box, label, getattr(self.draft.plan, key), change, within[0], within[-1], step, tip)

    def _ground(self, gui: Gui, room: Box) -> None:
        heading(gui, room, _("The ground"))
        for terrain, box in zip(SCENERY, room.cut_top(_ROW, _GAP).columns(4, 4), strict=True):
            choose = partial(self.draft.change, terrain=terrain)
            gui.button(box, _(_LANDS[terrain]), choose, selected=terrain == self.draft.plan.terrain, size=15)
        self._number(gui, gui.labelled(room.cut_top(_ROW, _GAP), _("Width")), _("Width"), "width", WIDTHS, 2)
        self._number(
            gui, gui.labelled(room.cut_top(_ROW, _GAP), _("Height")), _("Height"), "height", HEIGHTS, 2
        )
        row = room.cut_top(_ROW, 14)
        gui.button(row.cut_left(row.w * 0.45, 8), _("New map"), self.draft.new_map, size=16)
        self._number(
            gui, row, _("Seed"), "seed", SEEDS, 1, _("Seed\nThe same seed and choices give the same map.")
        )

    def _contest(self, gui: Gui, room: Box) -> None:
        heading(gui, room, _("How to win"))
        contest, names = self.draft.plan.contest, {key: _(terms.name) for key, terms in TERMS.items()}
        gui.choice(
            room.cut_top(_ROW, _GAP), _("Goal"), names, contest, lambda to: self.draft.change(contest=to)
        )
        gui.paragraph(room.cut_top(60, 2), _(TERMS[contest].meaning), 15, "quiet", terms=False)
        tip = _("Points\nWhat each side may spend. A side with fewer allies gets more.")
        self._number(
            gui, gui.labelled(room.cut_top(_ROW, 14), _("Points")), _("Points"), "points", POINTS, 10, tip
        )

    def _rules(self, gui: Gui, room: Box) -> None:
        heading(gui, room, _("House rules"))
        rules = self.draft.plan.rules

        def switch(rule: str, on: bool) -> None:
            self.draft.change(rules=replace(self.draft.plan.rules, **{rule: on}))

        for rule, name in HOUSE_RULES.items():
            label, meaning = _(name), term(_RULE_TERMS[rule], rules).meaning
            idle = _("There is no blow to take without warding.") * (
                rule == "take_the_blow" and not rules.warding
            )
            box = room.cut_top(28, 2)
            gui.toggle(box, label, getattr(rules, rule), partial(switch, rule), f"{label}\n{meaning}", idle)

    def _side(self, gui: Gui, row: Box, side: int) -> None:
        draft, name = self.draft, _(NAMES[side])
        band, sides = draft.plan.bands[side], len(draft.plan.bands)
        side_heading(gui, row.cut_left(134, 4), side_of(side), 18)
        seat = row.cut_left(196, 6).inset(0, 3)
        gui.choice(
            seat,
            _("Seat of {name}").format(name=name),
            translated(SEATS),
            band.seat,
            lambda to: draft.change_band(side, seat=to),
        )
        if sides > 2:
            teams, box = (
                {team: _("Team {team}").format(team=team + 1) for team in range(len(NAMES))},
                row.cut_left(124, 6).inset(0, 3),
            )
            tip = _("Team\nSides on one team are allies, and share a camp.")
            gui.choice(
                box,
                _("Team of {name}").format(name=name),
                teams,
                band.team,
                lambda to: draft.change_band(side, team=to),
                tip,
            )
        buy, roll = row.cut_right(116, 4).inset(0, 3).columns(2, 4)
        gui.button(
            buy,
            _("Buy"),
            partial(self.shop, side),
            tip=_("Choose who fights for {name}").format(name=name),
            size=16,
        )
        gui.button(
            roll,
            pgettext("warband", "Roll"),
            partial(draft.roll, side),
            tip=_("A warband at random"),
            size=16,
        )
        budget, left = draft.plan.budget(side), draft.points_left(side)
        spent = f"{budget - left}/{budget}"
        gui.text(row.cut_right(70, 4), spent, 15, "bad" if left < 0 else "quiet", "semi", "centre")
        kinds = Counter(band.fighters)
        fit = int((row.w + 2) // 40)
        shown = list(kinds)[: fit - (len(kinds) > fit)]
        for kind in shown:
            draw_face(gui, box := row.cut_left(38, 2), kind, COLOURS[side], kinds.pop(kind))
            kit = roster()[kind]
            gui.tip(box, f"{stock_text(kit.profile.title)}\n{stock_text(kit.description)}")
        if kinds:
            gui.text(row, f"+{kinds.total()}", 16, "quiet", "semi")

    def _foot(self, gui: Gui, row: Box) -> None:
        sides, hindrance = len(self.draft.plan.bands), self._hindrance()
        full = _("Four sides are the most.") * (sides == len(NAMES))
        gui.button(
            row.cut_left(130, 6).inset(0, 3),
            _("Add a side"),
            self.draft.add_side,
            icon="plus",
            disabled=full,
            size=16,
        )
        fewest = _("A battle needs two sides.") * (sides == 2)
        box = row.cut_left(156, 6).inset(0, 3)
        gui.button(box, _("Remove a side"), self.draft.drop_side, icon="minus", disabled=fewest, size=16)
        fight = row.cut_right(180, 10)
        gui.button(
            row.cut_right(170).inset(0, 3), _("Save as scenario"), self._save, disabled=hindrance, size=16
        )
        gui.button(
            fight,
            _(self.verb),
            self._fight,
            icon="attack",
            primary=True,
            default=True,
            disabled=hindrance,
            size=19,
        )
