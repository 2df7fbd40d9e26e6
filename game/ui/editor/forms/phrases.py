"""Ready-made phrases for the keys that are typed: conditions, flags, fixed dice and allowed orders."""

from game.model.story.memory import flag_name
from game.rules.orders import ORDERS
from game.storage.campaign.editing import CampaignDraft
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.draft import FileDraft
from game.storage.scenario.edit.mentions import names_in
from game.storage.scenario.edit.slots import Slot
from game.storage.scenario.faults import ScenarioError
from game.ui.editor.forms.offers import offered


def flags_of(draft: FileDraft) -> list[str]:
    """All that are set or tested in it, or anywhere in its campaign."""
    files, campaign = [draft.tables], draft
    if isinstance(draft, Document) and (home := draft.reading.home):
        try:
            files.append((campaign := CampaignDraft.open(home.path)).tables)
        except ScenarioError:
            campaign = draft
    if isinstance(campaign, CampaignDraft):
        files += map(campaign.tables_of, campaign.spec.battles)
    return sorted({flag_name(name): name for tables in files for name in names_in(tables, "flag")}.values())


def phrases_for(slot: Slot, names: str) -> list[str]:
    people = offered(slot, "fighter" if isinstance(slot.draft, Document) else "member").labels
    match names:
        case "mark":
            tests = phrases_for(slot, "test") or ["flag"]
            return [f"{{if {test}}}…{{else}}…{{end}}" for test in tests] + [
                f"{{count {flag}}}" for flag in flags_of(slot.draft)
            ]
        case "test":
            tests = [test for flag in flags_of(slot.draft) for test in (flag, f"not {flag}", f"{flag} >= 2")]
            return tests + [f"{id} is {what}" for id in people for what in ("here", "dead")]
        case "set":
            return [change for flag in flags_of(slot.draft) for change in (flag, f"not {flag}")]
        case "add":
            return [f"{flag} 1" for flag in flags_of(slot.draft)]
        case "dice":
            return [
                f"{id} {kind} 20" for id in people for kind in ("initiative", "attack", "ward", "engagement")
            ]
        case "permit":
            return [*ORDERS, *(f"attack {id}" for id in people)]
    return []
