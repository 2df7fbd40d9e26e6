import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ui.kit import rich, text
from game.ui.kit.layout import Box
from game.ui.kit.rich import Span
from game.ui.kit.screen import Screen
from game.words.glossary import term, terms, terms_in
from tests.ui.driver import Driver
from tests.ui.gallery import Gallery

AWKWARD = [
    "",
    "\0",
    "a\x1b[31mb",
    "\u200b",
    "\ud800",
    "😀 中文",
    "e" + "\u0301" * 500,
    "W" * 10**6,
    "\n" * 10**5,
]


@pytest.fixture
def game():
    return Driver(Gallery, size=(1600, 900), blind=True)


def showing(draw):
    return Driver(type("Sketch", (Screen,), {"draw": staticmethod(draw)}), blind=True)


@pytest.mark.parametrize("words", AWKWARD, ids=range(len(AWKWARD)))
def test_any_text_is_drawn_within_its_room(words):
    shown, size = text.fit(words, 16, 120)
    assert text.render(shown, size, "#000000").width <= 120
    assert all(text.width(line, 16) <= 120 for line in text.wrap(words, 16, 120, most=5))
    assert showing(lambda gui: gui.paragraph(gui.paper(Box(50, 50, 300, 200)), words)).faults() == []


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(["ward", "é", "Ωμέγα", "x" * 30, " ", " ", ",", "\n"]), max_size=30),
    st.integers(60, 300),
)
def test_wrapping_keeps_every_letter_and_the_width(parts, room):
    words = "".join(parts)
    lines = rich.flow((Span(words),), 16, room, "sans", True)
    assert all(run.x + run.width <= room for line in lines for run in line)
    for kept in ([run.span.text for line in lines for run in line], text.wrap(words, 16, room)):
        assert "".join("".join(kept).split()) == "".join(words.split())


def test_a_long_name_shrinks_before_it_is_cut():
    wide = text.width("Bartholomew", 20)
    assert text.fit("Bartholomew", 20, wide - 5) in [("Bartholomew", 18), ("Bartholomew", 19)]
    assert text.fit("Bartholomew", 20, wide / 2)[0].endswith("…")


def test_buttons_by_mouse_key_and_hotkey(game):
    game.click("Fight")
    game.tab_to("Play")
    game.press("return", "space", "f11")
    assert game.top.pressed == ["Fight", "Play", "Play", "Attack"]


def test_a_held_hotkey_acts_once(game):
    for _ in range(3):
        game.post(pygame.KEYDOWN, key=pygame.K_F11, mod=0)
    game.step()
    assert game.top.pressed == ["Attack"]


def test_a_press_dragged_off_a_button_is_cancelled(game):
    game.drag("Fight", "Play")
    assert game.top.pressed == []


def test_a_disabled_button_says_why(game):
    assert game.hover("Ward") == "Needs a reach weapon"
    game.click("Ward")
    assert (game.top.pressed, list(game.app.toasts)) == ([], ["Needs a reach weapon"])


def test_tips_show_on_hover_and_on_focus(game):
    meaning = term("attack of opportunity", game.app.gui.rules).meaning
    assert game.hover("Attack of opportunity").endswith(meaning)
    game.tab_to("Fight")
    assert game.tip() == "Fight\nBegin the battle."


def test_a_click_puts_a_tip_away_until_the_pointer_comes_back(game):
    assert game.hover("Ward")
    game.click("Ward")
    assert not game.tip()
    game.move("Fight")
    assert game.hover("Ward")


def test_every_term_is_found_by_its_name_and_only_whole():
    for each in terms():
        name = {"Step": "5-ft step"}.get(each.name, each.name)
        assert [found for _, _, found in terms_in(f"a {name}.")] == [each]
    assert list(terms_in("The Warden will go toward the backward coverlet.")) == []


def test_values_by_keyboard(game):
    game.tab_to("Warding")
    game.press("space", "down", "right", "down", "left", "left", "left", "down", "end")
    assert [game.top.values[name] for name in ("on", "pace", "count", "share")] == [False, 2, 3, 1]


def test_a_typed_number_may_pass_through_values_out_of_range(game):
    game.click("Count")
    seen = []
    for digit in "12x99":
        game.type(digit)
        seen.append(game.top.values["count"])
    assert seen == [3, 12, 12, 128, 128]


def test_a_slider_follows_a_drag(game):
    game.drag("Share", (0, 0))
    assert game.top.values["share"] == 0


def test_editing_text(game):
    game.tab_to("Name")
    game.type("Жанна\0d")
    game.press("left", "backspace", "home", "delete", "end")
    game.type("’Arc" + "!" * 50)
    assert game.top.values["name"] == "аннаd’Arc" + "!" * 31
    game.click("Notes")
    game.type("one")
    game.press("return")
    game.type("two")
    game.press("up", "home")
    game.type("1 ")
    assert game.top.values["notes"] == "1 one\ntwo"


def test_typing_is_not_taken_for_hotkeys(game):
    game.app.keys.bind("full_screen", "f")
    game.click("Name")
    game.press("f")
    assert game.top.pressed == []


def test_lists_scroll_by_arrow_wheel_and_bar(game):
    game.tab_to("Row 0")
    game.press(*["down"] * 39, "return")
    assert game.top.pressed == [39]
    assert game.widget("Row 39").seen.h == pytest.approx(34)
    game.move("Row 39")
    game.wheel(100)
    assert "Row 0" in game.labels()
    game.drag("Scroll rows", (0, 899))
    assert "Row 0" not in game.labels()


def test_a_dialog_is_modal_and_a_held_key_does_not_answer_it(game):
    gallery, place = game.top, game.app.gui.real(game.widget("Play").box).center
    game.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    game.step()
    game.app.confirm("Delete?", "For ever.", "Delete", lambda: gallery.pressed.append("deleted"))
    game.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    game.post(pygame.KEYUP, key=pygame.K_RETURN, mod=0)
    game.click(place)
    assert gallery.pressed == []
    game.press("return")
    assert (gallery.pressed, game.top) == (["deleted"], gallery)


def test_the_audit_finds_each_kind_of_fault():
    def draw(gui):
        gui.paper(Box(100, 100, 200, 200))
        gui.button(Box(250, 120, 100, 40), "Astride", print)
        gui.button(Box(1250, 10, 100, 40), "Outside", print)
        gui.text(Box(500, 500, 200, 20), "Under")
        gui.text(Box(510, 504, 200, 20), "Over")

    assert {
        "control 'Astride' crosses an edge",
        "control 'Outside' is clipped",
        "text 'Under' overlaps text 'Over'",
    } <= set(showing(draw).faults())
