"""The form for one fighter: who it is, its gear, its figures and how the computer plays it."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from game.model.gear import Opening
from game.rules.bodies import bare_parts
from game.storage.scenario import FighterType, match
from game.storage.scenario.edit import edits
from game.storage.scenario.names import as_name
from game.storage.scenario.spec import BehaviourSpec, UnitSpec
from game.ui.editor.bench import Bench
from game.ui.editor.forms.form import Form
from game.words.terms import weapon_dice
from game.words.translation import N_, _, ngettext, pgettext, stock
from game.words.vocabulary import labels_for

_FIGURES = {
    N_("Hit points"): ("hp", "max_hp"),
    N_("Base attack"): ("bab", "bab"),
    N_("Strength"): ("str", "strength"),
    N_("Dexterity"): ("dex", "dexterity"),
    N_("Will"): ("will", "will"),
    N_("Speed"): ("speed", "speed"),
    N_("Attack bonus"): ("attack_bonus", "attack_bonus"),
    N_("Natural armour"): ("natural_armour", "natural_armour"),
}
_OPTIONAL = {
    "acrobatics": (
        "acrobatics",
        N_("Acrobatics"),
        N_("Used in place of Dex in engagement checks, if higher."),
    ),
    "bluff": ("bluff", N_("Bluff"), N_("Used in place of base attack in a disarm, if higher.")),
    "reach": ("natural_reach", N_("Reach"), N_("Natural reach in feet, in place of its size's.")),
    "initiative": ("initiative", N_("Initiative"), N_("A fixed total, in place of a roll.")),
}

_COVERED = {
    "head": N_("Head covered"),
    "torso": N_("Torso covered"),
    "arms": N_("Arms covered"),
    "legs": N_("Legs covered"),
}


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
    form.text(_("Name"), spec.name, lambda name: bench.edit(partial(rename, name), (place, "name")), hint)
    titles = {id: stock(kind.profile.title) for id, kind in armoury.types.items()}
    notes = {id: stock(kind.description) for id, kind in armoury.types.items()}
    form.pick(_("Type"), titles, spec.type, bench.setter(*place, "type"), notes)
    form.choice(_("Side"), bench.sides, spec.side, bench.setter(*place, "side"))
    _gear(bench, form, index, made, base)
    if made.profile.body:
        _body(bench, form, index, made, base)
    _figures(bench, form, index, made, base)
    _conduct(bench, form, index, made)
    id = document.reading.cast.ids.get(place) or spec.id
    cost = ngettext("It costs {count} point.", "It costs {count} points.", made.profile.cost).format(
        count=made.profile.cost
    )
    form.note(f"{cost} " + _("Triggers and scripts call it {id}.").format(id=id) if id else cost)


def _gear(bench: Bench, form: Form, index: int, made: FighterType, base: FighterType | None) -> None:
    armoury, profile = bench.document.reading.armoury, made.profile
    carried = [weapon.id for weapon in made.weapons]
    put = bench.setter(
        "units", index, "weapons", usual=[weapon.id for weapon in base.weapons] if base else []
    )
    names = {"": _("Nothing")} | {
        id: stock(weapon.name) for id, weapon in armoury.weapons.items() if not weapon.bare
    }
    notes = {
        id: _("{dice}, length {length}. {description}").format(
            dice=weapon_dice(weapon, profile.size),
            length=weapon.length,
            description=stock(weapon.description),
        )
        for id, weapon in armoury.weapons.items()
    }

    def arm(slot: int, id: str) -> None:
        put([each for each in (*carried[:slot], id, *carried[slot + 1 :]) if each])

    form.heading(_("Gear"))
    for slot in range(max(min(len(carried) + 1, 3), len(carried))):
        label = (_("In hand"), _("Sidearm"), _("Spare"))[min(slot, 2)]
        offered = {
            id: name for id, name in names.items() if slot or not (id and armoury.weapons[id].secondary)
        }
        form.pick(label, offered, carried[slot] if slot < len(carried) else "", partial(arm, slot), notes)
    suits = {"none": pgettext("armour", "None")} | {
        id: stock(suit.name) for id, suit in armoury.armour.items()
    }
    notes = {
        id: _("+{bonus} AC, and at most +{dex_cap} from Dex").format(bonus=suit.bonus, dex_cap=suit.dex_cap)
        for id, suit in armoury.armour.items()
    }
    usual = base.profile.armour.id if base and base.profile.armour else "none"
    worn = profile.armour.id if profile.armour else "none"
    form.pick(_("Armour"), suits, worn, bench.setter("units", index, "armour", usual=usual), notes)
    shield = bench.setter("units", index, "shield", usual=(base and base.profile.shield) or "none")
    form.choice(_("Shield"), labels_for("shield"), profile.shield or "none", shield)
    look = bench.setter("units", index, "look", usual=base.profile.look if base else "")
    form.choice(_("Look"), {"": _("By its gear")} | labels_for("look"), profile.look, look)


def _body(bench: Bench, form: Form, index: int, made: FighterType, base: FighterType | None) -> None:
    profile, place = made.profile, ("units", index)
    bodies = {id: labels_for("body").get(id, as_name(id)) for id in bench.document.reading.armoury.bodies}
    form.heading(_("Body"))
    written = bench.document.spec.units[index].body
    form.choice(_("Body"), {"": _("The usual")} | bodies, written, bench.setter(*place, "body"))
    usual = base.profile.covered if base else ()

    def cover(part: Opening, on: bool) -> None:
        parts = [each for each in get_args(Opening) if (on if each == part else each in profile.covered)]
        bench.setter(*place, "covered", usual=None)(None if set(parts) == set(usual) else parts)

    for part in bare_parts(replace(profile, covered=())):
        tip = _("Its armour leaves this part bare, unless something else covers it.")
        form.toggle(_(_COVERED[part]), part in profile.covered, partial(cover, part), tip)


def _figures(bench: Bench, form: Form, index: int, made: FighterType, base: FighterType | None) -> None:
    profile = made.profile
    form.heading(_("Figures"))
    for label, (key, field) in _FIGURES.items():
        put = bench.setter("units", index, key, usual=getattr(base.profile, field) if base else None)
        form.number(_(label), getattr(profile, field), put, UnitSpec, key)
    size = bench.setter("units", index, "size", usual=base.profile.size if base else "medium")
    form.choice(_("Size"), labels_for("size"), profile.size, size)
    for key, (field, label, tip) in _OPTIONAL.items():
        value, usual = getattr(profile, field), base and getattr(base.profile, field)
        put = bench.setter("units", index, key, usual=usual)
        if usual is None:
            form.optional(_(label), value, put, UnitSpec, key, _(tip))
        else:  # a file can change its type's value, but not take it away
            form.number(_(label), value, put, UnitSpec, key, _(tip))
    form.heading(_("Traits"))
    put = bench.setter("units", index, "feats", usual=list(base.profile.feats) if base else [])

    def train(feat: str, on: bool) -> None:
        put([each for each in profile.feats if each != feat] + [feat] * on)

    for trait in bench.document.reading.armoury.traits.values():
        form.toggle(
            stock(trait.name), trait.id in profile.feats, partial(train, trait.id), stock(trait.description)
        )


def _conduct(bench: Bench, form: Form, index: int, made: FighterType) -> None:
    spec, place = bench.document.spec.units[index], ("units", index)
    orders, me = spec.behaviour or BehaviourSpec(), bench.document.reading.cast.ids.get(place)
    form.heading(_("When the computer plays it"))
    form.choice(_("Temper"), labels_for("temper"), made.profile.temper, bench.setter(*place, "temper"))
    form.pick(
        _("Holds"), {"": _("No zone")} | bench.zones, orders.hold, bench.setter(*place, "behaviour", "hold")
    )
    others = {"": _("No one")} | {id: name for id, name in bench.fighters.items() if id != me}
    form.pick(_("Guards"), others, orders.guard, bench.fighter_setter(*place, "behaviour", "guard"))
    wait = bench.setter(*place, "behaviour", "wait_until", usual=1)
    form.number(
        _("Waits until"),
        orders.wait_until or 1,
        wait,
        BehaviourSpec,
        "wait_until",
        _("The round in which it starts to move."),
    )
    form.heading(_("In a campaign"))
    tip = _("One of the company takes this place. Played alone, this fighter stands in.")
    form.toggle(_("A place for the company"), spec.company, bench.setter(*place, "company", usual=False), tip)
