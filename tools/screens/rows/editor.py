"""The editor's screens."""

from game.play.campaign import shelved_campaigns
from game.storage.campaign.editing import CampaignDraft, copy_campaign
from game.storage.folders import scenario_folder
from game.storage.scenario.edit.document import Document
from game.ui.app import App
from game.ui.editor.campaign.screen import CampaignEditorScreen
from game.ui.editor.screen import EditorScreen
from game.ui.editor.trial import TrialScreen
from tools.screens.rows import row
from tools.screens.rows.samples import LONG_NAME, scenario, scenario_text


def _editor(app: App, awkward: bool, tab: int) -> EditorScreen:
    text = scenario_text(awkward)
    if awkward:
        text = text.replace('"glaive"', '"longspeer"').replace('"m4"', '"h1"').replace("s = 5", "s = 99")
    app.push(screen := EditorScreen(app, Document(text)))
    screen.turn_to(screen.tabs[tab])
    return screen


@row
def editor_blank(app: App, awkward: bool) -> None:
    app.push(EditorScreen(app))


@row
def editor_goals(app: App, awkward: bool) -> None:
    _editor(app, awkward, 4)


@row
def editor_outfit(app: App, awkward: bool) -> None:
    _editor(app, awkward, 1).fighters.show(("units", 1))


def _story_editor(app: App, awkward: bool, tab: int, place: tuple[str | int, ...] = ()) -> EditorScreen:
    first = next(iter(Document(text := scenario_text(awkward)).reading.cast.ids.values()))
    document = Document(text)
    words = LONG_NAME if awkward else "…"
    choices = [{"text": words, "remove": True}, {"text": words, "harm": "1d6", "if": "x"}]
    document.append("triggers", {"on": "hurt", "unit": first, "say": f"{first}: {words}", "set": "x"})
    document.put(("triggers", len(document.spec.triggers) - 1, "choices"), choices)
    document.swap(("triggers", 0), len(document.spec.triggers) - 1)
    document.put(("types", "x"), {"title": words, "hp": 63, "ac": 16, "weapons": ["greatclub"]})
    app.push(screen := EditorScreen(app, document))
    screen.turn_to(screen.tabs[tab])
    screen.tab.show(place)
    return screen


@row
def editor_trigger(app: App, awkward: bool) -> None:
    _story_editor(app, awkward, 7, ("triggers", 0))


@row
def editor_type(app: App, awkward: bool) -> None:
    _story_editor(app, awkward, 8, ("types", "x"))


@row
def editor_ruler(app: App, awkward: bool) -> None:
    screen = _editor(app, awkward, 0)
    screen.turn_to(screen.ruler)
    screen.ruler.apply([unit.at for unit in screen.document.reading.scenario.units])


@row
def editor_selection(app: App, awkward: bool) -> None:
    screen = _editor(app, awkward, 0)
    screen.turn_to(screen.select)
    screen.select.apply([(1, 1), (4, 3)])


@row
def editor_campaign(app: App, awkward: bool) -> None:
    # A copy, since adding a battle writes to the folder; and not where the game would list it.
    copy = copy_campaign(shelved_campaigns()["game/campaign"], scenario_folder().with_name("edited"))
    draft = CampaignDraft.open(copy)
    if awkward:
        draft.append("pages", {"id": "x", "name": LONG_NAME, "choices": [{"text": LONG_NAME, "next": "x"}]})
    app.push(CampaignEditorScreen(app, draft))


@row
def editor_playtest(app: App, awkward: bool) -> None:
    app.push(screen := EditorScreen(app, Document(scenario_text(awkward))))
    screen.playtest()


@row
def editor_trial(app: App, awkward: bool) -> None:
    _editor(app, awkward, 0)
    app.push(TrialScreen(app, scenario(awkward)))
