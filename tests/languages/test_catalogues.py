"""The game's own languages are whole, and the tool that keeps them so."""

import pytest
from babel.messages import Message

from game.storage.languages.agreement import disagreement
from game.storage.languages.catalogues import LANGUAGES, shipped_languages
from tools.languages.batches import Numbers, listing, take
from tools.languages.extract import subjects
from tools.languages.language import Language


@pytest.mark.parametrize("code", shipped_languages())
def test_each_language_has_every_message_and_no_other(code):
    if code == "en":  # or no translation of it could be taken
        source = [
            (each, each.id if each.pluralizable else (each.id,))
            for some in subjects().values()
            for each in some
        ]
        faults = [texts for each, texts in source if disagreement(each.context, texts, texts)]
    else:
        faults = list(Language(LANGUAGES / code, subjects()).faults())
    assert not faults[:20], f"{len(faults)} faults; see docs/languages.md"


@pytest.mark.parametrize(
    ("context", "english", "text", "fault"),
    [
        (None, "{a} hits {b}", "{b}: {a}", ""),
        (None, "{a} hits {b}", "{a}", "lacks {b}"),
        (None, "{a} hits", "{а} бьёт", "has {а}"),
        (None, "{a} hits", "{a.__class__}", "has {a.__class__}"),
        (None, "{a} hits", "{a:d}", "has {a:d}"),
        (None, "{a} hits", "{a} {}", "has {}"),
        (None, "{a} hits", "{a} }", "no field"),
        (None, "Hint\nShow it", "Pista", "line breaks"),
        ("pattern", "wards?", r"отпор\w*", ""),
        ("pattern", "wards?", "(a|b)", "capturing"),
        ("pattern", "wards?", "a)|(?:b", "not a regular"),
        ("pattern", "wards?", "a|", "empty"),
        ("manual", "A **ward**", "Un **freno", "**"),
        ("story", "{if spared}Hi{end} {count gold}", "{count gold} {if spared}Hola{else}Eh{end}", ""),
        ("story", "{if spared}Hi{end}", "{if perdonado}Hola{end}", "untranslated"),
        ("story", "{if spared}Hi{end}", "{if spared}Hola{fin}", "no {end}"),
        ("stock", "{name} goes", "Se va", "lacks {name}"),
        ("story", "Hi", "x" * 121, "longer"),
    ],
)
def test_a_translation_must_agree_with_its_english(context, english, text, fault):
    found = disagreement(context, (english,), (text,))
    assert fault in found and bool(found) == bool(fault)


def source(first="{name} holds the foe"):
    at = [("game/words/terms.py", 1)]
    texts = [
        Message(first, "", at),
        Message(("{count} day", "{count} days"), ("", ""), at),
        Message("Line: ", "", at),
    ]
    return {"interface": texts}


def test_a_language_is_begun_filled_and_kept_in_step(tmp_path):
    folder, kept = tmp_path / "ru", tmp_path / "numbers.json"
    russian = Language(folder, source())
    numbers = Numbers(kept, russian)
    assert list(listing(russian, numbers, source()["interface"]))[1:3] == [
        "1 {name} holds the foe",
        "2 {count} day || {count} days",
    ]
    refused = take(russian, numbers, "1 {имя} держит\n2 {count} день || {count} дня\n9 x\nhello\n3 Строка:")
    assert [line[:9] for line in refused] == ["1: it has", "2: it nee", "not a mes", "not a mes"]
    batch = "1 {name} держит\r\n2 {count} день || {count} дня || {count} дней"
    assert list(take(russian, numbers, batch)) == []
    russian.save()
    assert list(Language(folder, source()).faults()) == []
    assert 'msgstr "Строка: "' in (written := (folder / "interface.po").read_text("utf-8"))
    assert "log.py" not in written

    reworded = source("{name} holds the enemy")
    assert len(list(Language(folder, reworded).faults())) == 2
    for same, left in ((False, ["its English has changed: '{name} holds the enemy'"]), (True, [])):
        russian = Language(folder, reworded)
        russian.update(same)
        assert list(russian.faults()) == left
    assert Numbers(kept, russian).of[None, "Line: "] == 3
