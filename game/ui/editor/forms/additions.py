"""What a new entry starts as, and what else must change when a key does."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import inspect

from game import SCENARIOS
from game.storage.campaign.editing import CampaignDraft
from game.storage.campaign.members import member_id
from game.storage.files import FileError
from game.storage.folders import scenario_folder
from game.storage.scenario import spec as specs
from game.storage.scenario.edit import edits, renaming
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.in_place import EditError
from game.storage.scenario.edit.slots import Slot
from game.storage.scenario.faults import Place
from game.storage.scenario.names import match
from game.storage.scenario.read.listing import scenario_files, stem_of
from game.storage.scenario.read.story.goals import MAY_HAVE, NEEDS
from game.storage.scenario.spec.campaign import BattleSpec, LinkSpec, MemberSpec, PageSpec
from game.ui.editor.bench import AnyDesk
from game.ui.editor.forms.choose import ChooseScreen
from game.ui.editor.forms.ids import ask_name, identity
from game.ui.editor.forms.keys.key import Key
from game.ui.editor.forms.offers import Offering, offered
from game.ui.editor.forms.summaries import keys_of
from game.words.translation import _

Opener = Callable[[Place], object]
HOLD_OUT = {"kind": "survive", "rounds": 5}
_FIRST: dict[str, dict[str, Any]] = {
    "parts": HOLD_OUT,
    "bonuses": {"on": "attack", "add": 1},
    "choices": {"text": ""},
    "weapons": {"base": "longsword"},
    "armour": {"bonus": 3},
    "bodies": {"parts": ["torso", "head", "legs"]},
    "injuries": {"part": "arms"},
    "rare": {"weapon": "longsword"},
}
_STAT_BLOCK = {"hp": 20, "ac": 13, "attacks": ["bite +4 (1d6+2)"]}


def choose(
    desk: AnyDesk, title: str, offer: Offering, then: Callable[[str], object], value: object = None
) -> None:
    chosen = match(str(value), offer.labels) if value is not None else None
    desk.app.push(ChooseScreen(desk.app, title, offer.labels, chosen, then, offer.notes))


def add_entry(desk: AnyDesk, slot: Slot, key: Key, opened: Opener) -> None:
    """Ask what must be known, add a table to the list at `slot`, and open it."""
    draft, spec, place = desk.document, slot.item.spec, (*slot.place, len(slot.value or ()))

    def add(make: Callable[[], Any], show: bool = True) -> None:
        if desk.edit(lambda: slot.add(make())) and show:
            opened(place)

    if spec is specs.TriggerSpec:
        first: dict[str, dict[str, Any]] = {"round": {"round": 1}, "hurt": {"hp": "50%"}}
        choose(
            desk, _("When"), offered(slot, "cue"), lambda cue: add(lambda: {"on": cue, **first.get(cue, {})})
        )
    elif spec is specs.UnitSpec and isinstance(draft, Document):
        foe = next((id for id in edits.side_names(draft) if id != draft.reading.cast.player), "foes")

        def place_one(kind: str) -> None:
            id = edits.new_name(draft, "fighter", kind[:30], edits.fighter_ids(draft))
            desk.pick(lambda at: add(lambda: {"id": id, "type": kind, "side": foe, "at": at}, False), False)

        choose(desk, _(key.label), offered(slot, "type"), place_one)
    elif spec is specs.PaintSpec:
        desk.pick(lambda at: add(lambda: {"at": at, "to": "rubble"}), True)
    elif spec is specs.GoalSpec and isinstance(draft, Document):
        add(lambda: {"side": draft.reading.cast.player or "heroes", **HOLD_OUT})
    elif isinstance(draft, CampaignDraft) and spec is LinkSpec:
        choose_stop(desk, draft, slot, _(key.label), slot.add)
    elif isinstance(draft, CampaignDraft) and spec is BattleSpec:
        _add_battle(desk, draft, lambda: opened(place))
    elif isinstance(draft, CampaignDraft) and spec is PageSpec:
        ask_name(desk, _("A new page"), lambda name: add(lambda: _page(draft, name)))
    elif isinstance(draft, CampaignDraft) and spec is MemberSpec:
        taken = [member_id(each) for each in draft.spec.company]

        def member(name: str) -> dict[str, str]:
            return {"id": renaming.free_id(draft, None, name, taken), "name": name, "type": "town_guard"}

        ask_name(desk, _("A new member"), lambda name: add(lambda: member(name)))
    else:
        add(lambda: key.start or _FIRST.get(slot.key, {}))


def add_named(desk: AnyDesk, slot: Slot, key: Key, opened: Opener) -> None:
    """As `add_entry`, for a table whose keys are ids. One of the game's ids changes the game's own."""

    def add(name: str, first: dict[str, Any]) -> None:
        named = {} if slot.key == "bodies" else {"title" if slot.key == "types" else "name": name}

        def write() -> None:
            slot[renaming.free_id(desk.document, None, name, list(slot.value))].put(named | first)

        if desk.edit(write):
            opened((*slot.place, renaming.id_from(name)))

    def named(name: str) -> None:
        if match(name, getattr(desk.document.armoury, slot.key, ())) and slot.key != "bodies":
            add(name, {})
        elif slot.key == "types":
            types = offered(slot, "type")
            labels, notes = (
                {"": _("A stat block")},
                {"": _("Type its hit points, armour class and attacks as printed.")},
            )
            starts = Offering(labels | dict(types.labels), notes | dict(types.notes or {}))
            choose(
                desk, _("Made from"), starts, lambda base: add(name, {"type": base} if base else _STAT_BLOCK)
            )
        else:
            add(name, _FIRST.get(slot.key, {}))

    ask_name(desk, _(key.label), named)


def _page(draft: CampaignDraft, name: str) -> dict[str, str]:
    return {"id": renaming.free_id(draft, None, name, list(draft.stops)), "name": name}


def choose_stop(
    desk: AnyDesk, draft: CampaignDraft, slot: Slot, title: str, put: Callable[[str], object]
) -> None:
    def new_page(name: str) -> None:
        draft.append("pages", page := _page(draft, name))
        put(page["id"])

    def take(id: str) -> None:
        if id:
            desk.edit(lambda: put(id))
        else:
            ask_name(desk, _("A new page"), lambda name: desk.edit(lambda: new_page(name)))

    stops = offered(slot, "stop")
    choose(desk, title, stops._replace(labels={"": _("A new page…"), **stops.labels}), take, slot.value)


def _add_battle(desk: AnyDesk, draft: CampaignDraft, then: Callable[[], object]) -> None:
    folder, listed = draft.path.parent, [draft.file_of(each) for each in draft.spec.battles]
    labels, notes = {"": _("A new battle…")}, {"": _("An empty field, with places for the company.")}
    for where in (folder, scenario_folder(), SCENARIOS):
        for path in (each for each in scenario_files(where) if each.resolve() not in listed):
            labels.setdefault(str(path), stem_of(path))
            notes.setdefault(
                str(path), _("In this campaign's folder") if where == folder else _("A copy is made here")
            )

    def bring(path: Path) -> None:
        if path.is_relative_to(folder):
            draft.append("battles", {"file": path.relative_to(folder).as_posix()})
            return
        try:
            draft.add_battle(stem_of(path), Document.open(path).content)
        except FileError as error:
            raise EditError(str(error)) from error

    def take(path: str) -> None:
        if not path:
            ask_name(
                desk, _("A new battle"), lambda name: desk.edit(lambda: draft.add_battle(name)) and then()
            )
        elif desk.edit(lambda: bring(Path(path))):
            then()

    choose(desk, _("Add a battle"), Offering(labels, notes), take)


def first_value(slot: Slot, key: Key) -> Any:
    """For a switch or a number that is being added."""
    if slot.kind(inspect.BoolType):
        return True
    if key.start is None and (number := slot.kind(inspect.IntType)):
        return max(number.ge or 0, number.multiple_of or 1)
    return key.start


def change(slot: Slot, value: Any) -> None:
    """Set a key, and whatever hangs on it. Call it inside `FileDraft.step`."""
    draft, owner = slot.draft, slot.parent
    if owner and isinstance(draft, Document) and slot.key == "name" and owner.spec is specs.UnitSpec:
        renaming.name_fighter(draft, owner.place, value or "")
        return
    if (
        owner
        and (owner.spec, slot.key) in ((MemberSpec, "name"), (BattleSpec, "file"))
        and not owner.value.id
    ):
        owner["id"].put(identity(owner)[1] or None)  # it came from this key, and links may hang on it
    slot.put(value)
    if owner and isinstance(draft, Document) and slot.key == "kind" and value:
        _fill_goal(draft, Slot.of(draft, owner.place))
    elif owner and slot.key == "on" and owner.spec is specs.TriggerSpec:
        trigger = Slot.of(draft, owner.place)
        for id, key in keys_of(trigger).items():
            if key.fits and not key.fits(trigger.value):
                trigger[id].put(None)


def _fill_goal(document: Document, goal: Slot) -> None:
    """Drop the keys that its new kind has no use for, and give those that it needs a likely value."""
    spec, whole = goal.value, goal if goal.spec is specs.GoalSpec else Slot.of(document, goal.place[:-2])
    kind, side = spec.kind, match(whole.value.side or "", edits.side_names(document))
    units = document.reading.cast.units.items()
    fighter = next(((at, u) for at, u in units if (u.profile.side == side) == (kind == "escort")), None)
    likely: dict[str, Any] = {
        "zone": spec.zone or next(reversed(document.spec.zones), None),
        "unit": fighter and fighter[1].profile.id,
        "rounds": spec.rounds or (3 if kind == "hold" else 5),
        "parts": [HOLD_OUT],
    }
    if fighter and "unit" in NEEDS[kind]:
        edits.pin_id(document, fighter[0])
    for key in dict.fromkeys((*likely, *MAY_HAVE["reach"])):
        document.put((*goal.place, key), likely[key] if key in NEEDS[kind] else None)
