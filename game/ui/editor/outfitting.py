"""The form for one fighter: who it is, its gear, its figures and how the computer plays it."""

from functools import partial
from typing import get_args

from game.model.components import Temper
from game.model.gear import SIZES
from game.model.looks import LOOKS
from game.storage.scenario import FighterType, match
from game.storage.scenario.edit import edits
from game.storage.scenario.names import as_name
from game.storage.scenario.spec import BehaviourSpec, UnitSpec
from game.ui.editor.bench import Bench
from game.ui.editor.form import Form

_FIGURES = {
    "Hit points": ("hp", "max_hp"),
    "Base attack": ("bab", "bab"),
    "Strength": ("str", "strength"),
    "Dexterity": ("dex", "dexterity"),
    "Will": ("will", "will"),
    "Speed": ("speed", "speed"),
    "Attack bonus": ("attack_bonus", "attack_bonus"),
    "Natural armour": ("natural_armour", "natural_armour"),
}
_OPTIONAL = {
    "acrobatics": ("acrobatics", "Used in place of Dex in engagement checks, if higher."),
    "bluff": ("bluff", "Used in place of base attack in a disarm, if higher."),
    "reach": ("natural_reach", "Natural reach in feet, in place of its size's."),
    "initiative": ("initiative", "A fixed total, in place of a roll."),
}


def _named(ids: tuple[str, ...] | list[str]) -> dict[str, str]:
    return {id: id.replace("_", " ").capitalize() for id in ids}


def outfit(bench: Bench, form: Form, index: int) -> None:
    """A value that is its type's own is left out of the file, so the fighter goes on following its type."""
    document, place = bench.document, ("units", index)
    spec, armoury = document.spec.units[index], document.reading.armoury
    made, unit = edits.fighter_as_written(document, index), document.reading.cast.units.get(place)
    base = armoury.types.get(match(spec.type or "", armoury.types) or "")

    def rename(name: str) -> None:
        edits.pin_id(document, place)
        document.put((*place, "name"), name or None)

    hint = unit.profile.name if unit else ""
    form.text("Name", spec.name, lambda name: bench.edit(partial(rename, name), (place, "name")), hint)
    titles = {id: kind.profile.title for id, kind in armoury.types.items()}
    notes = {id: kind.description for id, kind in armoury.types.items()}
    form.pick("Type", titles, spec.type, bench.setter(*place, "type"), notes)
    form.choice("Side", bench.sides, spec.side, bench.setter(*place, "side"))
    _gear(bench, form, index, made, base)
    _figures(bench, form, index, made, base)
    _conduct(bench, form, index, made)
    id = document.reading.cast.ids.get(place) or spec.id
    form.note(
        f"It costs {made.profile.cost} points." + (f" Triggers and scripts call it {id}." if id else "")
    )


def _gear(bench: Bench, form: Form, index: int, made: FighterType, base: FighterType | None) -> None:
    armoury, profile = bench.document.reading.armoury, made.profile
    carried = [weapon.id for weapon in made.weapons]
    put = bench.setter(
        "units", index, "weapons", usual=[weapon.id for weapon in base.weapons] if base else []
    )
    names = {"": "Nothing"} | {id: weapon.name for id, weapon in armoury.weapons.items() if not weapon.bare}
    notes = {
        id: "{}d{}, length {}. {}".format(*weapon.dice(profile.size), weapon.length, weapon.description)
        for id, weapon in armoury.weapons.items()
    }

    def arm(slot: int, id: str) -> None:
        put([each for each in (*carried[:slot], id, *carried[slot + 1 :]) if each])

    form.heading("Gear")
    for slot in range(max(min(len(carried) + 1, 3), len(carried))):
        label = ("In hand", "Sidearm", "Spare")[min(slot, 2)]
        form.pick(label, names, carried[slot] if slot < len(carried) else "", partial(arm, slot), notes)
    suits = {"none": "None"} | {id: suit.name for id, suit in armoury.armour.items()}
    notes = {
        id: f"+{suit.bonus} AC, and at most +{suit.dex_cap} from Dex" for id, suit in armoury.armour.items()
    }
    usual = base.profile.armour.id if base and base.profile.armour else "none"
    worn = profile.armour.id if profile.armour else "none"
    form.pick("Armour", suits, worn, bench.setter("units", index, "armour", usual=usual), notes)
    shield = bench.setter("units", index, "shield", usual=(base and base.profile.shield) or "none")
    form.choice("Shield", _named(("none", "light", "heavy")), profile.shield or "none", shield)
    look = bench.setter("units", index, "look", usual=base.profile.look if base else "")
    form.choice("Look", {"": "By its gear"} | _named(LOOKS), profile.look, look)


def _figures(bench: Bench, form: Form, index: int, made: FighterType, base: FighterType | None) -> None:
    profile = made.profile
    form.heading("Figures")
    for label, (key, field) in _FIGURES.items():
        put = bench.setter("units", index, key, usual=getattr(base.profile, field) if base else None)
        form.number(label, getattr(profile, field), put, UnitSpec, key)
    size = bench.setter("units", index, "size", usual=base.profile.size if base else "medium")
    form.choice("Size", _named(list(SIZES)), profile.size, size)
    for key, (field, tip) in _OPTIONAL.items():
        value, usual = getattr(profile, field), base and getattr(base.profile, field)
        put = bench.setter("units", index, key, usual=usual)
        if usual is None:
            form.optional(as_name(key), value, put, UnitSpec, key, tip)
        else:  # a file can change its type's value, but not take it away
            form.number(as_name(key), value, put, UnitSpec, key, tip)
    form.heading("Traits")
    put = bench.setter("units", index, "feats", usual=list(base.profile.feats) if base else [])

    def train(feat: str, on: bool) -> None:
        put([each for each in profile.feats if each != feat] + [feat] * on)

    for trait in bench.document.reading.armoury.traits.values():
        form.toggle(trait.name, trait.id in profile.feats, partial(train, trait.id), trait.description)


def _conduct(bench: Bench, form: Form, index: int, made: FighterType) -> None:
    spec, place = bench.document.spec.units[index], ("units", index)
    orders, me = spec.behaviour or BehaviourSpec(), bench.document.reading.cast.ids.get(place)
    form.heading("When the computer plays it")
    form.choice("Temper", _named(get_args(Temper)), made.profile.temper, bench.setter(*place, "temper"))
    form.pick("Holds", {"": "No zone"} | bench.zones, orders.hold, bench.setter(*place, "behaviour", "hold"))
    others = {"": "No one"} | {id: name for id, name in bench.fighters.items() if id != me}
    form.pick("Guards", others, orders.guard, bench.fighter_setter(*place, "behaviour", "guard"))
    wait = bench.setter(*place, "behaviour", "wait_until", usual=1)
    form.number(
        "Waits until",
        orders.wait_until or 1,
        wait,
        BehaviourSpec,
        "wait_until",
        "The round in which it starts to move.",
    )
    form.heading("In a campaign")
    tip = "One of the company takes this place. Played alone, this fighter stands in."
    form.toggle("A place for the company", spec.company, bench.setter(*place, "company", usual=False), tip)
