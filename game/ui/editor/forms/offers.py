"""What a picker offers for each kind of name."""

from collections import ChainMap
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, get_args

from msgspec import inspect

from game.model.gear import Opening
from game.model.grid import TERRAIN
from game.model.looks import WEAPON_LOOKS
from game.rules.orders import ADDED_KINDS, MANOEUVRES, ORDERS
from game.storage.campaign.editing import CampaignDraft
from game.storage.campaign.members import battle_id, member_id
from game.storage.company import items_in, stock_lore
from game.storage.scenario.edit import edits
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.slots import Slot
from game.storage.scenario.names import as_id, as_name, match
from game.storage.scenario.read.arms.armoury import stock as stock_armoury
from game.storage.scenario.read.arms.traits import IMMUNITIES, PRICED
from game.storage.scenario.read.listing import scenario_files
from game.storage.scenario.spec import FORMAT, ChoiceSpec, GoalSpec, parts_of_story
from game.ui.editor.forms.vocabulary import CUES, NOTES, WORDS
from game.words.fighters import SHIELDS, trait_text
from game.words.order_words import words_of
from game.words.terms import PARTS, capitalised, weapon_dice
from game.words.translation import _, pgettext, stock, translated
from game.words.vocabulary import VOCABULARIES, labels_for

MOST_PICTURES = 500


class Offering(NamedTuple):
    labels: Mapping[str, str]
    notes: Mapping[str, str] | None = None
    pin: Callable[[str], object] | None = None
    """Writes down the id of what is taken, before anything comes to depend on it."""

    def label(self, id: str) -> str:
        return self.labels.get(match(id, self.labels) or "") or id


def offered(slot: Slot, names: str) -> Offering:
    draft = slot.draft
    if names == "send":
        names = "zone" if "move" in slot.place else "side"
    found = _of_gear(slot, names) or _of_words(slot, names)
    if found is None and isinstance(draft, Document):
        found = _of_battle(slot, draft, names)
    if found is None and isinstance(draft, CampaignDraft):
        found = _of_campaign(slot, draft, names)
    found = found or Offering({})
    if literal := slot.kind(inspect.LiteralType):
        return found._replace(labels={id: it for id, it in found.labels.items() if id in literal.values})
    return found


def _orders(kinds: Iterable[str]) -> dict[str, str]:
    return {kind: _(words_of(kind).name) for kind in kinds if kind in ORDERS}


def _of_words(slot: Slot, names: str) -> Offering | None:
    match names:
        case "part":
            return Offering({part: capitalised(PARTS[part]) for part in get_args(Opening)})
        case "terrain":
            return Offering({name: labels_for("terrain")[name] for name, _ground in TERRAIN.values()})
        case "order" | "added_order":
            return Offering(
                _orders(PRICED if "costs" in slot.place else ORDERS if names == "order" else ADDED_KINDS)
            )
        case "immunity" | "figure":
            return Offering(
                translated(WORDS[names]) | _orders(IMMUNITIES if names == "immunity" else MANOEUVRES)
            )
        case "goal":
            nested = slot.parent is None or slot.parent.spec is not GoalSpec
            kinds = {id: it for id, it in translated(WORDS[names]).items() if id != "all" or not nested}
            return Offering(kinds, translated(NOTES[names]))
        case "reach":
            feet = {str(far): _("{feet} ft").format(feet=far) for far in range(5, 65, 5)}
            return Offering({"false": _("No reach"), "true": _("Twice natural reach")} | feet)
    if names in WORDS:
        return Offering(translated(WORDS[names]))
    return Offering(labels_for(names)) if names in VOCABULARIES else None


def _named(things: Mapping[str, Any], note: Callable[[Any], str]) -> Offering:
    """The author's own, which come last in the armoury, are offered first."""
    ids = sorted(things, key=lambda id: id in _stock_ids())
    return Offering({id: stock(things[id].name) for id in ids}, {id: note(things[id]) for id in ids})


def _stock_ids() -> Collection[str]:
    usual = stock_armoury(FORMAT)
    return ChainMap[str, Any](usual.weapons, usual.armour, usual.traits, usual.types)


def _of_gear(slot: Slot, names: str) -> Offering | None:
    armoury = slot.draft.armoury
    match names:
        case "type":
            ids = list(armoury.types)
            if slot.place[0] == "types" and len(slot.place) > 1:  # it can be made only from an earlier one
                own = list(slot.draft.spec.types)
                later = own[own.index(match(str(slot.place[1]), own) or own[0]) :]
                ids = [id for id in ids if id in _stock_ids() or not match(id, later)]
            ids.sort(key=lambda id: id in _stock_ids())
            titles = {id: stock(armoury.types[id].profile.title) for id in ids}
            return Offering(titles, {id: stock(armoury.types[id].description) for id in ids})
        case "weapon" | "stopper":
            words = _("{dice}, length {length}. {description}")
            weapons = _named(
                armoury.weapons,
                lambda it: words.format(
                    dice=weapon_dice(it, "medium"), length=it.length, description=stock(it.description)
                ),
            )
            return (
                weapons
                if names == "weapon"
                else weapons._replace(labels={"fire": _("Fire"), **weapons.labels})
            )
        case "weapon_look":
            return Offering({id: stock(stock_armoury(FORMAT).weapons[id].name) for id in WEAPON_LOOKS})
        case "armour":
            words = _("+{bonus} AC, and at most +{dex_cap} from Dex")
            suits = _named(armoury.armour, lambda it: words.format(bonus=it.bonus, dex_cap=it.dex_cap))
            bare = {"none": pgettext("armour", "None")} if slot.parent and slot.parent.get("type") else {}
            return suits._replace(labels={**bare, **suits.labels})
        case "trait":
            return _named(armoury.traits, trait_text)
        case "body":
            return Offering({id: labels_for("body").get(id, as_name(id)) for id in armoury.bodies})
    return None


def fighters_of(document: Document) -> Offering:
    cast = document.reading.cast
    labels = {unit.profile.id: unit.profile.name for unit in cast.units.values()}
    notes = {
        unit.profile.id: f"{stock(unit.profile.title)} · {cast.sides[unit.profile.side].name}"
        for unit in cast.units.values()
    }

    def pin(id: str) -> None:
        for place in [place for place, each in cast.ids.items() if each == id]:
            edits.pin_id(document, place)

    return Offering(labels | {id: as_name(id) for id in sorted(cast.absent)}, notes, pin)


def _of_battle(slot: Slot, document: Document, names: str) -> Offering | None:
    match names:
        case "fighter":
            return fighters_of(document)
        case "side":
            own = str(slot.place[1]) if slot.place[0] == "sides" else ""
            return Offering(
                {id: name for id, name in edits.side_names(document).items() if not match(id, [own])}
            )
        case "zone":
            return Offering({as_id(id): id.replace("_", " ") for id in document.spec.zones})
        case "trigger":
            return _triggers(slot, document)
    return None


def _triggers(slot: Slot, document: Document) -> Offering:
    parts = [each for each in parts_of_story(document.spec) if each[0][:2] != slot.place[:2]]
    taken = [part.id for _place, _trigger, part in parts_of_story(document.spec) if part.id]
    labels, unnamed = {}, {}
    for place, trigger, part in parts:
        id = as_id(part.id or "")
        if not id:
            stem = "answer" if isinstance(part, ChoiceSpec) else trigger.on or "trigger"
            taken.append(id := edits.unused(stem, [*taken, str(slot.value)]))
            unnamed[id] = (*place, "id")
        what = part.text if isinstance(part, ChoiceSpec) else _(CUES[trigger.on or "round"])
        labels[id] = f"{int(place[1]) + 1}. {what}"

    def pin(id: str) -> None:
        if id in unnamed:
            document.put(unnamed[id], id)

    return Offering(labels, None, pin)


def _of_campaign(slot: Slot, draft: CampaignDraft, names: str) -> Offering | None:
    spec = draft.spec
    match names:
        case "stop":
            battles = [battle_id(each) for each in spec.battles]
            return Offering(
                draft.stops, {id: _("A battle") if id in battles else _("A page") for id in draft.stops}
            )
        case "joining":
            return Offering(
                {"start": _("The start")} | {battle_id(it): draft.title_of(it) for it in spec.battles}
            )
        case "member":
            return Offering({member_id(it): it.name or as_name(member_id(it)) for it in spec.company})
        case "promotion":
            return Offering({id: it.name or as_name(id) for id, it in spec.promotions.items()})
        case "battle_file":
            folder = draft.path.parent
            return Offering(
                {(name := path.relative_to(folder).as_posix()): name for path in scenario_files(folder)}
            )
        case "item":
            gear: dict[str, Any] = {**draft.armoury.weapons, **draft.armoury.armour}
            items = {
                id: capitalised(SHIELDS[item.shield]) if item.shield else stock(gear[id].name)
                for id, item in items_in(draft.armoury).items()
            }
            rare = {id: it.name or as_name(id) for id, it in spec.rare.items()}
            rare |= {
                id: stock(it.gift.trait.name)
                for id, it in stock_lore().rare.items()
                if it.gift and id not in rare
            }
            return Offering(items if slot.place[0] == "wares" else items | rare)
    return None


def pictures_beside(path: Path) -> list[str]:
    """In the file's folder, and in the folders of that."""
    files = islice(chain(path.parent.glob("*"), path.parent.glob("*/*")), 20 * MOST_PICTURES)
    found = (file for file in files if file.suffix.lower() in (".png", ".jpg", ".jpeg"))
    return sorted(file.relative_to(path.parent).as_posix() for file in found)[:MOST_PICTURES]
