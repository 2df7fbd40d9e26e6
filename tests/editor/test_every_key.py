"""The editor cannot fall behind the format: every key of a battle or a campaign is set through its forms."""

import pytest
from msgspec import inspect

from game.storage.campaign.editing import CampaignDraft
from game.storage.scenario import to_toml
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.slots import Slot
from game.storage.scenario.spec import LineSpec, PropSpec, ScenarioSpec
from game.storage.scenario.spec.campaign import CampaignSpec
from game.ui.editor.bench import Desk
from game.ui.editor.campaign.screen import TABS
from game.ui.editor.forms.choose import AskScreen, ChooseScreen
from game.ui.editor.forms.keys import LAYOUTS
from game.ui.editor.forms.keys.battle import STORY, TRIGGERS
from game.ui.editor.forms.keys.gear import ARMOURY
from game.ui.editor.forms.outline import Outline
from game.ui.kit.screen import Screen
from tests.ui.driver import Driver

TOPS = {ScenarioSpec: (*STORY, *TRIGGERS, ARMOURY), CampaignSpec: tuple(TABS.values())}
BY_HAND = {
    ScenarioSpec: {"format", "map", "props", "zones", "units", "sides", "goals", "rules"},
    CampaignSpec: {"format"},
    PropSpec: {"kind", "at"},
    LineSpec: {"speaker", "text"},
}
"""Those with a tab or a control of their own, which the other tests of the editor use."""
FOE = {"id": "ann", "type": "goblin", "side": "them", "at": "c1"}
BATTLE = {"format": 2, "map": "...\n...\n", "zones": {"gate": "a2"}}
CAMPAIGN = {"format": 2}


def keys_of(spec):
    return {id: key for group in (LAYOUTS | TOPS).get(spec, ()) for id, key in group.keys.items()}


def tables_in(kind, place=(), seen=None):
    """Each spec that a file can hold, with the first place where it can stand."""
    seen = {} if seen is None else seen
    if isinstance(kind, inspect.StructType) and kind.cls not in seen:
        seen[kind.cls] = place, kind
        for field in kind.fields:
            tables_in(field.type, (*place, field.encode_name), seen)
    elif isinstance(kind, inspect.ListType):
        tables_in(kind.item_type, (*place, 0), seen)
    elif isinstance(kind, inspect.DictType):
        tables_in(kind.value_type, (*place, "own"), seen)
    for inner in getattr(kind, "types", [kind.type] if isinstance(kind, inspect.Metadata) else ()):
        tables_in(inner, place, seen)
    return seen


SPECS = {
    spec: (top, *found)
    for top in (CampaignSpec, ScenarioSpec)
    for spec, found in tables_in(inspect.type_info(top)).items()
}


def test_every_key_has_a_place_in_a_form():
    assert len(SPECS) > 35
    for spec, (_top, _place, kind) in SPECS.items():
        keys = {field.encode_name for field in kind.fields}
        assert keys_of(spec).keys() | BY_HAND.get(spec, set()) == keys, spec.__name__


class FormOnly(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.outline = None

    def draw(self, gui):
        if self.outline:
            self.outline.draw(gui, gui.window.inset(400, 0), "form", self.first)


def file_with(top, place, table, folder):
    """The least file that has `table` at `place`, and something of each kind to name."""
    for step in reversed(place):
        table = [table] if step == 0 else {step: table}
    if top is ScenarioSpec:
        others = {
            "units": [FOE, FOE | {"id": "bob", "side": "us", "at": "a1"}],
            "triggers": [{"on": "round"}],
        }
    else:
        others = {"company": [{"id": "ann", "hp": 5}], "pages": [{"id": "end"}], "promotions": {"hardy": {}}}
    for key, value in others.items():
        table[key] = table.get(key, []) + value if isinstance(value, list) else table.get(key, {}) | value
    text = to_toml((BATTLE if top is ScenarioSpec else CAMPAIGN) | table)
    return (
        Document(text, folder / "a.toml") if top is ScenarioSpec else CampaignDraft(text, folder / "c.toml")
    )


def work(game, desk, slot):
    """Do whatever the form asks for next: take the last thing offered, type a word, or pick a square."""
    top, own = game.top, [it for it in game.top.focus.widgets if it.id.startswith(str(slot.place)[:-1])]
    if isinstance(top, ChooseScreen):
        top._take(next(id for id, _ in reversed(top.options) if id != str(top.value)))
    elif isinstance(top, AskScreen):
        top.value = "Word"
        top._accept()
    elif desk.pointing:
        desk.pointing.then("b2")
    elif typed := next((it for it in own if it.typed and not it.drag(it.box.center)), None):
        more = next((it for it in own if it.label.endswith(": more")), None)
        less = more and Slot.of(desk.document, slot.place).key == "critical_from"
        typed.key("left") if less else more.press() if more else typed.typed("5")
    elif controls := [it for it in own if it.press and not it.label.startswith("Remove")]:
        controls[0].press()
    else:
        more = next(it for it in top.focus.widgets if it.label == top.more)
        more.press()
        game.top._take(slot.key)
    game.app.draw()


FITTING = {"hp": {"on": "hurt"}, "order": {"on": "order"}, "unit": {"kind": "slay", "on": "fall"}}
FITTING |= {"zone": {"kind": "reach", "on": "fall"}, "count": {"kind": "reach"}, "rounds": {"kind": "hold"}}
FITTING |= {"parts": {"kind": "all"}}


@pytest.mark.parametrize("top", TOPS, ids=lambda top: top.__name__)
def test_every_key_can_be_set(top, tmp_path):
    (tmp_path / "face.png").write_bytes(b"")
    (tmp_path / "other.toml").write_text("map = '.'")
    game, tried = Driver(FormOnly, blind=True), set()
    screen = game.top
    for spec, (_top, place, _kind) in [each for each in SPECS.items() if each[1][0] is top]:
        layout = (LAYOUTS | TOPS).get(spec, ())
        for group, (id, key) in ((it, each) for it in layout for each in it.keys.items()):
            if (id, key.label, key.names, key.style) in tried:
                continue  # a type, a fighter and a member share most of their keys
            tried.add((id, key.label, key.names, key.style))
            start = {
                it: value for it, value in FITTING.get(id, {}).items() if key.fits and it in keys_of(spec)
            }
            desk = Desk(game.app, file_with(top, place, start, tmp_path))
            screen.outline, screen.more = Outline(desk), group.more
            screen.first = lambda rows, at=place, group=group: screen.outline.fields(rows, at, (group,))
            game.app.draw()
            slot = Slot.of(desk.document, (*place, id))
            for _step in range(6):
                work(game, desk, slot)
                now, opened = Slot.of(desk.document, slot.place), screen.outline.slot
                # A key that holds a table opens a form, whose own keys have their turn.
                if (now.is_set and now.value != slot.value) or (opened and opened.place == slot.place):
                    break
            else:
                pytest.fail(f"{spec.__name__} {id}: {game.app.toasts}")
            assert game.top is screen
