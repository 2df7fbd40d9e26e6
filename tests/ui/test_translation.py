"""All that a player reads comes through the catalogue, which holds it."""

import ast
import re
import tomllib
from functools import cache
from gettext import NullTranslations
from string import Formatter, ascii_letters

import pytest
from babel.messages.pofile import read_po

from game import ASSETS, SCENARIOS
from game.model.story.memory import Memory
from game.model.story.phrasing import told
from game.play.campaign.trial import flags_asked_about
from game.storage.company import stock_lore
from game.storage.scenario.names import as_name
from game.ui.kit.canvas import Canvas
from game.ui.kit.pane import Pane
from game.ui.kit.rich import spans_of
from game.words import translation
from tests.ui.driver import Driver, leave_unpainted
from tools.languages import extract
from tools.screens import table
from tools.screens.rows.battle import YARD

FOREIGN = str.maketrans(ascii_letters, "абвгдежзийклмнопрстуфхцчшщАБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩ")
template = cache(extract.template)
PATH = r"\S*[/\\]\S*[/\\]\S*|\S+\.(toml|json)"
TYPED = {
    **dict.fromkeys(("net_lobby", "net_guest_lobby", "net_battle", "net_players"), ("K7MPQ4", "Ready?")),
    "battle_choice": ("Will you yield?", "Stand fast", "Yield"),
    "result": ["Fight again", "Done"],
    "settings": ["ATBAY_LANGUAGE", "docs/languages.md"],
    "save": ["Before the bridge", "Holding on"],
    "load": ["Before the bridge", "Holding on"],
    "campaigns": ["broken"],
    "campaign_road": ["Normal"],
    "editor_blank": ["Heroes", "Foes"],
}
"""What a row of the table itself gives to its screen."""


class Pseudo(NullTranslations):
    """Puts the template's messages, and no others, into another alphabet."""

    def pgettext(self, context, text):
        return self._disguised(text) if template().get(text, context) else text

    def gettext(self, text):
        return self.pgettext(None, text)

    def ngettext(self, one, many, count):
        return self._disguised(one if count == 1 else many) if template().get(one) else one

    def _disguised(self, text):
        """Fields stay, and so does the syntax of the glossary's patterns."""
        pieces = r"\{.*?\}|\(\?-?i|\\.|([A-Za-z]+)"
        return re.sub(pieces, lambda m: m[1].translate(FOREIGN) if m[1] else m[0], text)


@pytest.fixture
def read(monkeypatch):
    """Each text that is drawn, whole, before it is wrapped or cut."""
    texts = []

    def listen(owner, name):
        draw = getattr(owner, name)

        def heard(gui, box, words, *rest, **named):
            texts.extend(span.text for span in spans_of(words))
            return draw(gui, box, words, *rest, **named)

        monkeypatch.setattr(owner, name, heard)

    listen(Canvas, "text")
    listen(Pane, "paragraph")
    leave_unpainted(monkeypatch)
    # These are kept for other tests, so they are made in English.
    table.session(False)
    table.journey(False, 0)
    template()
    translation.use(Pseudo())
    yield texts
    translation.use(NullTranslations())


def _written(value, key=""):
    """The names and the prose in a scenario's tables, without its keywords."""
    if isinstance(value, dict):
        for name, each in value.items():
            if key in ("sides", "zones", "promotions"):
                yield from (name.replace("_", " "), as_name(name))
            yield from _written(each, name)
    elif isinstance(value, list):
        for each in value:
            yield from _written(each, key)
    elif key == "id":
        yield from (value, as_name(value))
    elif isinstance(value, str) and key != "map" and (" " in value or not value.islower()):
        yield re.sub(r"^\w+: ", "", value) if key == "say" else value


def _flat(text):
    return " ".join(text.split())


@cache
def _authors_texts():
    files = [ASSETS / "starter.toml", YARD, *SCENARIOS.rglob("*.toml")]
    texts = {_flat(text) for file in files for text in _written(tomllib.loads(file.read_text("utf-8")))}
    return (
        texts
        | {unit.profile.name for unit in table.scenario(False).units}
        | {"At Bay", "English", *stock_lore().names}
    )


def unmarked(texts, own=()):
    """Those with a word of English that is not an author's. Lone letters are keys, dice and squares."""
    own, found = sorted({*map(_flat, own), *_authors_texts()} - {""}, key=len, reverse=True), set()
    for text in set(texts):
        rest = re.sub(PATH, "", _flat(text))
        if rest.endswith("…") and any(each.startswith(rest[:-1]) for each in own):
            continue
        for each in own if re.search("[A-Za-z]{2}", rest) else ():
            # A sentence may take the capital from a name, and the full stop from a goal.
            for form in (each.rstrip("."), each[:1].lower() + each[1:].rstrip(".")):
                if form in rest and (" " in form or form == each.rstrip(".")):
                    rest = re.sub(rf"(?<![A-Za-z]){re.escape(form)}(?![A-Za-z])", "", rest)
        if re.search("[A-Za-z]{2}", rest):
            found.add(text)
    return found


# The row `error` shows nothing but what the table gives it.
@pytest.mark.parametrize("name", [name for name in table.SCREENS if name != "error"])
def test_no_screen_shows_unmarked_text(name, read):
    game = Driver(blind=True)
    table.SCREENS[name](game.app, False)
    game.step(3)
    if name == "rules":
        game.top.chosen = -1  # the glossary
        game.app.draw()
    assert read
    read += [text for widget in game.top.focus.widgets for text in (widget.tip, widget.disabled)]
    own = list(TYPED.get(name, ()))
    if name.startswith("campaign_muster"):
        own += [unit.profile.name for unit in game.top.chapter.scenarios["normal"].units]
    if "campaign" in name:  # its story is told a piece at a time, and the editor shows its flags
        own += [piece for text in _authors_texts() if "{if " in text for piece in re.split(r"\{.*?\}", text)]
        own += flags_asked_about(table.journey(False, 0).campaign)
    if name in ("picker_faults", "editor_blank"):  # the checker speaks to authors, in English
        report = game.top.chosen if name == "picker_faults" else game.top.document.report
        own += [text for fault in report.faults for text in (fault.message, fault.quote)]
    assert not (found := unmarked(read, own)), "\n".join(found)


@pytest.mark.parametrize("tab", range(9))
def test_every_tab_of_the_editor_is_marked_and_keeps_its_key(tab, read):
    game = Driver(blind=True)
    table.SCREENS["editor_goals"](game.app, False)
    game.step()
    game.press(str(tab + 1))
    assert game.top.tab is game.top.tabs[tab]
    read += [text for widget in game.top.focus.widgets for text in (widget.tip, widget.disabled)]
    written = [game.top.document.spec.briefing, game.top.document.spec.draw_ending]
    assert not (found := unmarked(read, written)), found


def test_unmarked_text_is_found(read):
    texts = [translation._("Back"), translation._("Never extracted"), "Marta is here", "Marta: 1d8+3, b4"]
    assert unmarked(texts) == {"Never extracted", "Marta is here"}


def _marks():
    """Each call of a mark, with its place, and whether it waits inside a function."""

    def walk(node, waits):
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.Call) and getattr(child.func, "id", "") in extract.MARKS:
                yield child, waits
            body = (
                getattr(node, "body", None)
                if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
                else []
            )
            yield from walk(child, waits or child is body or (isinstance(body, list) and child in body))

    for path, tree in _trees():
        yield from ((f"{path}:{call.lineno}", call, waits) for call, waits in walk(tree, False))


@cache
def _trees():
    return [(file, ast.parse(source)) for file, source in extract.sources()]


def test_nothing_is_translated_on_import_or_after_it_is_filled_in():
    marks = list(_marks())
    assert [place for place, call, waits in marks if not waits and call.func.id != "N_"] == []
    assert [place for place, call, _ in marks if any(isinstance(a, ast.JoinedStr) for a in call.args)] == []


def _fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_every_field_is_named_and_given():
    forms = [form for each in template() for form in (each.id if each.pluralizable else [each.id])]
    forms = [told(form, Memory()) for form in forms]  # a story's {if} is a mark, and no field
    assert [form for form in forms if not all(map(str.isidentifier, _fields(form)))] == []
    for path, tree in _trees():
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Attribute(ast.Call(ast.Name(mark), texts), "format"), [], given):
                    if mark in extract.MARKS and all(each.arg for each in given):
                        wanted = {
                            f for t in texts if isinstance(t, ast.Constant) for f in _fields(str(t.value))
                        }
                        assert wanted <= {each.arg for each in given}, f"{path}:{node.lineno}"


def test_the_template_holds_plurals_senses_and_stock(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.argv", ["extract", str(tmp_path / "atbay.pot")])
    monkeypatch.setattr(extract, "template", template)
    extract.main()
    with (tmp_path / "atbay.pot").open("rb") as file:
        written = read_po(file)
    assert written["{count} battle"].id == ("{count} battle", "{count} battles")
    assert written.get("low wall", "terrain") and written.get("Play", "replay")
    assert all(
        written.get(name, "stock") for name in ("Longspear", "Chain shirt", "Town guard", "Spear drill")
    )
    places = next(each for each in written if "Alder Barley" in each.id)
    assert "one word from this list" in " ".join(places.auto_comments)
