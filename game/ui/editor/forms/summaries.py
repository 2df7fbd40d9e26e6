"""One entry of a file in a line or two, for a list."""

from msgspec import Struct

from game.model.grid import Grid
from game.model.scenario import Scenario, Side, Unit
from game.rules.bonuses import armour_class
from game.rules.setup.muster import opening_state
from game.storage.campaign.editing import CampaignDraft
from game.storage.campaign.members import member_id
from game.storage.scenario import spec as specs
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.slots import Slot
from game.storage.scenario.faults import Findings
from game.storage.scenario.names import as_name, match
from game.storage.scenario.read.arms.armoury import FighterType
from game.storage.scenario.spec.campaign import BattleSpec, LinkSpec, MemberSpec, PageChoiceSpec, PageSpec
from game.ui.editor.forms.keys import LAYOUTS
from game.ui.editor.forms.keys.key import Key
from game.ui.editor.forms.offers import offered
from game.ui.editor.forms.vocabulary import GOALS
from game.words.fighters import blow_text, reach_text
from game.words.goals import goal_text
from game.words.translation import _, ngettext, stock


def keys_of(slot: Slot) -> dict[str, Key]:
    return {id: key for group in LAYOUTS.get(slot.spec or Struct, ()) for id, key in group.keys.items()}


def made(slot: Slot) -> FighterType:
    """A type, a fighter or a member, with all that it takes from its type."""
    armoury = slot.draft.armoury
    if slot.place[0] == "types" and (id := match(str(slot.place[1]), armoury.types)):
        return armoury.types[id]
    return armoury.fighter(slot.value, (), Findings())


def figures(kind: FighterType) -> str:
    """As its card in a battle would give them."""
    side = Side(kind.profile.side, "", kind.profile.team, "blue", "human")
    state = opening_state(
        Scenario("", Grid(("...",) * 3), (side,), (Unit(kind.profile, (0, 0), kind.weapons),))
    )
    (fighter,) = state.fighters.values()
    ac, cost = sum(value for _cause, value in armour_class(state, fighter)), kind.profile.cost
    first = _("{hp} hp · AC {ac}").format(hp=kind.profile.max_hp, ac=ac)
    points = ngettext("{count} point", "{count} points", cost).format(count=cost)
    return f"{first} · {points}\n{blow_text(fighter)} · {reach_text(fighter)}"


def _said(slot: Slot, key: Key) -> str:
    values = slot.value if isinstance(slot.value, list) else [slot.value]
    if values and all(type(each) in (str, int) for each in values) and key.style != "speech":
        return ", ".join(offered(slot, key.names).label(str(each)) for each in values)
    return _(key.label)


def settings_of(slot: Slot, ids: list[str]) -> list[str]:
    """A few words for each of these keys that is set."""
    keys = keys_of(slot)
    return [_said(slot[id], keys[id]) for id in ids if slot[id].is_set]


def _effects(slot: Slot) -> str:
    groups = LAYOUTS[slot.spec or Struct][1:]
    return ", ".join(
        _(key.label) for it in groups for id, key in it.keys.items() if slot[id].is_set and id != "choices"
    )


def summary(slot: Slot) -> tuple[str, str]:
    """Its title, and a note."""
    value, draft = slot.value, slot.draft
    match value:
        case specs.TriggerSpec():
            filters = settings_of(slot, ["on", "unit", "side", "zone", "order", "hp", "if"])
            if value.round:
                filters[: value.on == "round"] = [_("Round {round}").format(round=value.round)]
            return f"{int(slot.place[-1]) + 1}. " + " · ".join(filters), _effects(slot) or _("No effect yet")
        case specs.ChoiceSpec():
            return value.text or _("An answer"), _effects(slot)
        case PageChoiceSpec():
            return value.text or _("A choice"), ", ".join(summary(link)[0] for link in slot["next"].items)
        case specs.PartSpec():
            goal = draft.reading.plot.goals.get(slot.place) if isinstance(draft, Document) else None
            if goal and isinstance(draft, Document):
                return goal_text(draft.reading.scenario, goal), ""
            return _(GOALS[value.kind or "survive"]), " · ".join(
                settings_of(slot, ["unit", "zone", "rounds"])
            )
        case MemberSpec():
            return value.name or as_name(member_id(value)), stock(made(slot).profile.title)
        case specs.UnitSpec():
            return value.name or stock(made(slot).profile.title), " · ".join(
                settings_of(slot, ["side", "at"])
            )
        case specs.TypeSpec():
            return stock(made(slot).profile.title), figures(made(slot)).replace("\n", " · ")
        case BattleSpec() if isinstance(draft, CampaignDraft):
            return draft.title_of(value), value.file or ""
        case PageSpec():
            return value.name or as_name(value.id or ""), " ".join(value.text.split())[:80]
        case LinkSpec():
            test = _("if {condition}").format(condition=", ".join(value.when)) if value.when else ""
            return " ".join(settings_of(slot, ["to"])) or _("Choose…"), test
        case specs.WhomSpec():
            whom = settings_of(slot, ["unit", "side", "zone"]) or [_("Whoever set it off")]
            rest = [id for id in keys_of(slot) if id not in ("unit", "side", "zone")]
            return " · ".join(whom), " · ".join(settings_of(slot, rest))
    if slot.parent and isinstance(slot.parent.value, dict):
        return getattr(value, "name", "") or as_name(slot.key), getattr(value, "description", "") or ""
    return " · ".join(settings_of(slot, list(keys_of(slot)))), ""
