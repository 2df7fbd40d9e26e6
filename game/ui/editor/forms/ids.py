"""Asking for a name, and giving an entry another id."""

from collections.abc import Callable

from game.storage.campaign.editing import CampaignDraft
from game.storage.campaign.members import battle_id, member_id
from game.storage.scenario import spec as specs
from game.storage.scenario.edit import edits, renaming
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.in_place import EditError
from game.storage.scenario.edit.mentions import Kind
from game.storage.scenario.edit.slots import Slot
from game.storage.scenario.spec.campaign import BattleSpec, MemberSpec, PageSpec
from game.ui.editor.bench import AnyDesk
from game.ui.editor.forms.choose import AskScreen, ChooseScreen
from game.ui.editor.forms.phrases import flags_of
from game.words.translation import _, ngettext

_KINDS: dict[str, Kind] = {
    "types": "type", "weapons": "weapon", "armour": "armour", "traits": "trait", "bodies": "body",
    "sides": "side", "promotions": "promotion", "rare": "rare",
}  # fmt: skip


def ask_name(
    desk: AnyDesk, title: str, then: Callable[[str], object], value: str = "", verb: str = ""
) -> None:
    def note(name: str) -> str:
        id = renaming.id_from(name)
        return _("Its id will be {id}.").format(id=id) if id else _("Type its name.")

    desk.app.push(AskScreen(desk.app, title, value, verb or _("Add"), then, note, specs.MAX_KEY))


def identity(slot: Slot) -> tuple[Kind | None, str, list[str]]:
    """What kind of thing an entry is, its id, and the ids of all its like."""
    value, draft = slot.value, slot.draft
    if isinstance(draft, CampaignDraft):
        if isinstance(value, MemberSpec):
            return "member", member_id(value), [member_id(each) for each in draft.spec.company]
        if isinstance(value, BattleSpec | PageSpec):
            return (
                "stop",
                battle_id(value) if isinstance(value, BattleSpec) else value.id or "",
                list(draft.stops),
            )
    if isinstance(draft, Document):
        if isinstance(value, specs.UnitSpec):
            return (
                "fighter",
                draft.reading.cast.ids.get(slot.place) or value.id or "",
                edits.fighter_ids(draft),
            )
        if isinstance(value, specs.EffectsSpec):
            return "trigger", value.id or "", [it[2].id or "" for it in specs.parts_of_story(draft.spec)]
        if slot.place[0] == "sides":
            return "side", slot.key, edits.side_ids(draft)
    table = str(slot.place[0])
    own = list(getattr(draft.spec, table))
    return _KINDS.get(table), slot.key, [*own, *getattr(draft.armoury, table, ())]


def ask_id(desk: AnyDesk, slot: Slot, then: Callable[[str], object]) -> None:
    kind, old, taken = identity(slot)

    def change(new: str) -> None:
        renaming.rename(desk.document, kind, slot.place, old, new)

    ask_name(
        desk,
        _("Change the id"),
        lambda name: _rename(desk, kind, old, name, taken, change, then),
        old,
        _("Rename"),
    )


def rename_flag(desk: AnyDesk) -> None:
    draft, flags = desk.document, flags_of(desk.document)

    def ask(old: str) -> None:
        def take(name: str) -> None:
            _rename(desk, "flag", old, name, flags, lambda new: edits.reword(draft, "flag", old, new), len)

        ask_name(desk, _("Rename a flag"), take, old, _("Rename"))

    if isinstance(draft, Document) and draft.reading.home:
        desk.app.toast(_("This battle shares its flags with a campaign. Rename them there."))
    elif flags:
        desk.app.push(ChooseScreen(desk.app, _("Rename a flag"), {it: it for it in flags}, None, ask))
    else:
        desk.app.toast(_("There is no flag yet."))


def _rename(
    desk: AnyDesk,
    kind: Kind | None,
    old: str,
    name: str,
    taken: list[str],
    change: Callable[[str], object],
    then: Callable[[str], object],
) -> None:
    draft = desk.document
    try:
        new = renaming.free_id(draft, kind, name, taken, old)
        battles = draft.battles_renamed(kind, old, new) if isinstance(draft, CampaignDraft) and kind else []
    except EditError as error:
        desk.refuse(str(error))
        return

    def go_on() -> None:
        if desk.edit(lambda: change(new)):
            then(new)
            if battles and isinstance(draft, CampaignDraft):
                desk.edit(lambda: draft.save_with(battles))

    if battles:
        message = ngettext(
            "{count} battle names {id} too. It and the campaign will be changed and saved.",
            "{count} battles name {id} too. They and the campaign will be changed and saved.",
            len(battles),
        ).format(count=len(battles), id=old)
        desk.app.confirm(_("Rename it everywhere?"), message, _("Rename"), go_on)
    else:
        go_on()
