from game.ui.screens.manual import Block, Section, inline, read_sections

PAGE = r"""# Rules
Welcome.

## First
> Quoted
> words.

## Second
3. Numbered
   - Nested

| Sign | Means |
|---|---|
| a \| b | **or** |
"""


def test_a_page_is_read_into_sections():
    first = [
        Block("text", [["Welcome."]]),
        Block("heading", [["First"]]),
        Block("text", [["Quoted words."]]),
    ]
    second = [
        Block("item", [["3.", "Numbered"]]),
        Block("item", [["•", "Nested"]]),
        Block("table", [["Sign", "Means"], ["a | b", "**or**"]]),
    ]
    assert read_sections(PAGE) == [Section("Rules", first), Section("Second", second)]


def test_emphasis_becomes_a_face_and_other_signs_stay_text():
    spans = inline("**Ward** _it_`x`[see](a.md) 2 * 3 * 4 <b> \\*")
    assert [(span.text, span.face) for span in spans if span.text.strip()] == [
        ("Ward", "bold"),
        ("it", "italic"),
        ("x", "semi"),
        ("see", "semi"),
        (" 2 * 3 * 4 <b> *", inline("plain")[0].face),
    ]
