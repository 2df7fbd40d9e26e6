"""The Goals tab."""

from functools import partial
from typing import Any

from game.model.scenario import GoalKind
from game.storage.scenario import match
from game.storage.scenario.edit import edits
from game.storage.scenario.faults import Place
from game.storage.scenario.read.story.goals import MAY_HAVE, NEEDS
from game.storage.scenario.spec import GoalSpec, PartSpec, given
from game.ui.art.icons import badge
from game.ui.editor.bench import Bench
from game.ui.editor.forms.form import Form, form
from game.ui.editor.tabs.tab import Tab
from game.ui.kit.gui import Gui
from game.ui.kit.layout import Box
from game.words.goals import goal_text
from game.words.translation import N_, _, translated

KINDS = {
    "reach": N_("Reach a zone"),
    "survive": N_("Hold out"),
    "slay": N_("Slay a fighter"),
    "hold": N_("Hold a zone"),
    "escort": N_("Escort a fighter"),
    "all": N_("All of several"),
}
_NOTES = {
    "reach": N_("A fighter of the side ends an order in the zone."),
    "survive": N_("The side is still standing as a round ends."),
    "slay": N_("That fighter is down."),
    "hold": N_("The side is in the zone, and no foe is, for some rounds running."),
    "escort": N_("That fighter reaches the zone. If it falls, the side has lost."),
    "all": N_("Each of its parts has been met, in any order."),
}
_FIRST_PART = {"kind": "survive", "rounds": 5}


class GoalsTab(Tab):
    label = N_("Goals")
    keys = ("goals",)

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._index = 0

    def draw(self, gui: Gui, room: Box) -> None:
        goals, reading = self.document.spec.goals, self.document.reading
        chosen = min(self._index, len(goals) - 1)
        with form(self.bench.app, gui, room, "goals") as rows:
            rows.note(_("The last side standing wins, and so does a side that meets any one of its goals."))
            for index, spec in enumerate(goals):
                row, goal = rows.row(), reading.plot.goals.get(("goals", index))
                gui.image(row.cut_left(24, 4), badge(self.bench.colour(spec.side), gui.px(20)))
                label = (
                    goal_text(reading.scenario, goal)
                    if goal
                    else translated(KINDS).get(spec.kind or "", _("A goal")) + "…"
                )
                gui.item(row, label, partial(setattr, self, "_index", index), selected=index == chosen)
            add, remove = rows.row().columns(2, 6)
            gui.button(add, _("Add a goal"), self._add, size=16)
            press, none = (
                partial(self.bench.remove, ("goals", chosen)),
                "" if goals else _("There is no goal."),
            )
            gui.button(remove, _("Remove"), press, size=16, disabled=none)
            if goals:
                self._draw_goal(rows, goals[chosen], ("goals", chosen))

    def _draw_goal(self, rows: Form, spec: GoalSpec, place: Place) -> None:
        rows.heading(_("This goal"))
        rows.choice(_("Side"), self.bench.sides, spec.side, self.bench.setter(*place, "side"))
        self._draw_terms(rows, spec, place, spec.side)
        rows.text(_("Own words"), spec.text, self.bench.setter(*place, "text"), _("Optional"), 600)
        parts = spec.parts or []
        for number, part in enumerate(parts):
            rows.heading(_("Part {number}").format(number=number + 1))
            self._draw_terms(rows, part, (*place, "parts", number), spec.side)
            rows.buttons({_("Remove this part"): partial(self.bench.remove, (*place, "parts", number))})
        if spec.kind == "all":
            tables = [{key: value for key, value in given(part).items() if value} for part in parts]
            rows.buttons(
                {_("Add a part"): partial(self.bench.setter(*place, "parts"), [*tables, _FIRST_PART])}
            )

    def _draw_terms(self, rows: Form, spec: PartSpec, place: Place, side: str | None) -> None:
        bench, needs = self.bench, NEEDS[spec.kind] if spec.kind else ()
        kinds = {kind: _(name) for kind, name in KINDS.items() if kind != "all" or isinstance(spec, GoalSpec)}
        change = partial(self._change_kind, spec, place, side)
        rows.pick(
            _("Kind"), kinds, spec.kind, lambda kind: bench.edit(partial(change, kind)), translated(_NOTES)
        )
        if "unit" in needs or spec.kind == "reach":
            fighters = ({} if "unit" in needs else {"": _("Anyone")}) | bench.fighters
            rows.pick(
                _("Fighter"),
                fighters,
                spec.unit,
                bench.fighter_setter(*place, "unit"),
                empty=_("Place a fighter first."),
            )
        if "zone" in needs:
            rows.pick(
                _("Zone"),
                bench.zones,
                spec.zone,
                bench.setter(*place, "zone"),
                empty=_("Draw one under Zones first."),
            )
        if "rounds" in needs:
            rows.number(_("Rounds"), spec.rounds or 1, bench.setter(*place, "rounds"), GoalSpec, "rounds")
        if spec.kind == "reach" and (spec.unit is None or spec.count):
            rows.number(
                _("How many"), spec.count or 1, bench.setter(*place, "count", usual=1), GoalSpec, "count"
            )

    def _change_kind(self, spec: PartSpec, place: Place, side: str | None, kind: GoalKind) -> None:
        """Drop the keys that the new kind has no use for, and fill those it needs with a likely value."""
        if kind == spec.kind:
            return
        document = self.document
        side = match(side or "", self.bench.sides)
        units = document.reading.cast.units.items()
        fighter = next(((at, u) for at, u in units if (u.profile.side == side) == (kind == "escort")), None)
        likely: dict[str, Any] = {
            "zone": spec.zone or next(reversed(self.bench.zones), None),
            "unit": fighter and fighter[1].profile.id,
            "rounds": spec.rounds or (3 if kind == "hold" else 5),
            "parts": [_FIRST_PART],
        }
        if fighter and "unit" in NEEDS[kind]:
            edits.pin_id(document, fighter[0])
        document.put((*place, "kind"), kind)
        for key in dict.fromkeys((*likely, *MAY_HAVE["reach"])):
            document.put((*place, key), likely[key] if key in NEEDS[kind] else None)

    def _add(self) -> None:
        goals, sides = self.document.spec.goals, list(self.bench.sides) or ["heroes"]
        side = next((id for id in sides if not match(id, [goal.side or "" for goal in goals])), sides[0])
        free = [id for id in self.bench.zones if not match(id, [goal.zone or "" for goal in goals])]
        terms = {"kind": "reach", "zone": free[-1]} if free else _FIRST_PART
        if self.bench.edit(lambda: self.document.append("goals", {"side": side, **terms})):
            self._index = len(goals)

    def cycle(self, step: int) -> None:
        self._index = (self._index + step) % max(1, len(self.document.spec.goals))

    def show(self, place: Place) -> None:
        self._index = place[1] if len(place) > 1 and isinstance(place[1], int) else 0
