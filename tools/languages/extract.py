"""Write the template that a translation starts from: all that a player reads, by subject.

python -m tools.languages.extract FILE.pot
"""

import argparse
import ast
import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from game import RULES_PAGE, SCENARIOS
from game.play.march import battles
from game.play.skirmish.writing import ZONES
from game.storage.company import stock_lore
from game.storage.languages.agreement import MANUAL, PATTERN, STOCK, STORY
from game.storage.languages.stories import passages, zone_words
from game.storage.march.atlas import stock_atlas
from game.storage.march.texts import texts_of
from game.storage.scenario import stock
from game.storage.scenario.read.arms.armoury import Armoury
from game.storage.scenario.spec import FORMAT
from game.storage.translating import as_written, works_in
from game.ui.screens.manual import read_sections
from game.words.glossary import TERMS
from game.words.terms import MODIFIERS
from game.words.vocabulary import VOCABULARIES, in_english
from game.workers import seldom_collecting

ROOT = SCENARIOS.parent
MARKS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}
"""How many of each mark's arguments are text."""
NOTE = re.compile(r"\s*# Translators: (.*)")
"""A comment that goes with the next message."""
CODE = {
    "game/words/": "rules",
    "game/ui/editor/": "editor",
    "game/storage/scenario/edit/": "editor",
    "game/ui/march/": "march",
    "game/play/march/": "march",
    "": "interface",
}
STORIES = {"lessons": ("lessons",), "battles": ("battles", "puzzles"), "campaign": ("campaign",)}
"""The subject of each folder of code, and the folders of each subject in `scenarios/`."""


def sources() -> Iterator[tuple[str, str]]:
    """The name and the text of each module that uses the marks."""
    for path in sorted((ROOT / "game").rglob("*.py")):
        if "words.translation" in (source := path.read_text(encoding="utf-8")):
            yield path.relative_to(ROOT).as_posix(), source


def marked(source: str, file: str) -> Iterator[Message]:
    """Babel's own reader would take the key in `_(TABLE["key"])` for text, and miss a mark in an f-string."""
    notes = [(n, found[1]) for n, line in enumerate(source.split("\n"), 1) if (found := NOTE.match(line))]
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        count = MARKS.get(mark := getattr(call.func, "id", ""), 0)
        texts = [str(each.value) for each in call.args[:count] if isinstance(each, ast.Constant)]
        if texts and len(texts) == count and texts[-1]:
            yield Message(
                tuple(texts) if mark == "ngettext" else texts[-1],
                locations=[(file, call.lineno)],
                auto_comments=[note for line, note in notes if line < call.lineno],
                context=texts[0] if mark == "pgettext" else None,
            )
            notes = [(line, note) for line, note in notes if line >= call.lineno]


def _stock(armoury: Armoury) -> Iterator[Message]:
    """As the reader makes them, since a name that is left out of the file comes from its id."""
    traits, types = armoury.traits.values(), armoury.types.values()
    texts = {
        "weapon": [text for each in armoury.weapons.values() for text in (each.name, each.description)],
        "armour": [each.name for each in armoury.armour.values()],
        "fighter": [text for each in types for text in (each.profile.title, each.description)],
        "part of a body": [name for each in armoury.bodies.values() for _part, name in each.parts],
        "trait": [text for each in traits for text in (each.name, each.description)],
        "cause of a bonus": [b.label for each in traits for b in each.bonuses if b.label not in MODIFIERS],
    }
    for kind, some in texts.items():
        yield from (Message(text, auto_comments=[kind], context="stock") for text in some if text)


def _lore() -> Iterator[Message]:
    lore = stock_lore()
    marks = (*lore.quirks.values(), *(each.mark for each in lore.injuries.values()))
    gifts = (item.gift.trait for item in lore.rare.values() if item.gift)
    taught = (trait for promotion in lore.promotions.values() for trait in promotion.own_traits)
    named = [(trait.name, trait.description) for trait in (*(mark.trait for mark in marks), *gifts, *taught)]
    named += [(promotion.name, promotion.description) for promotion in lore.promotions.values()]
    yield from (
        Message(text, auto_comments=["company"], context="stock") for both in named for text in both if text
    )
    yield from (Message(name, auto_comments=["a person's name"], context="stock") for name in lore.names)


def _march() -> Iterator[Message]:
    return (Message(text, auto_comments=["the March"], context=STOCK) for text in texts_of(stock_atlas()))


def _ids() -> Iterator[Message]:
    zones = (*ZONES, *battles.ZONES)
    yield from (Message(in_english(id), auto_comments=["zone"], context="stock") for id in zones)
    for kind, ids in VOCABULARIES.items():
        yield from (Message(in_english(id), context=kind) for id in ids)


def _patterns() -> Iterator[Message]:
    for term in TERMS:
        note = f"a regular expression for the forms of “{term.english}”"
        yield Message(term.pattern, auto_comments=[note], context=PATTERN)


def _manual() -> Iterator[Message]:
    for section in read_sections(RULES_PAGE.read_text(encoding="utf-8")):
        for text in (
            section.title,
            *(cell for block in section.blocks for row in block.rows for cell in row),
        ):
            if re.search("[A-Za-z]{2}", text):
                yield Message(text, auto_comments=[section.title], context=MANUAL)


def _stories(paths: list[Path], known: set[str]) -> Iterator[Message]:
    for path in paths:
        work = as_written(path)
        yield from (Message(zone, auto_comments=["zone"], context=STOCK) for zone in zone_words(work))
        for passage in passages(work):
            if not (passage.may_be_stock and passage.text in known):
                yield Message(passage.text, "", [(path.stem, 0)], auto_comments=[passage.note], context=STORY)


def _subject_of(file: str) -> str:
    return next(subject for folder, subject in CODE.items() if file.startswith(folder))


@cache
@seldom_collecting()
def subjects() -> dict[str, list[Message]]:
    """All the messages, in the order to translate them. One that is met twice stays where it is first met."""
    content = [*(each for format in range(1, FORMAT + 1) for each in _stock(stock(format))), *_lore()]
    found: dict[str, list[Message]] = {"content": [*content, *_ids()], "rules": [], "interface": []}
    known = {str(message.id) for message in content}
    for name, folders in STORIES.items():
        paths = [path for folder in folders for path in works_in(SCENARIOS / folder)]
        found[name] = list(_stories(paths, known))
    found |= {"manual": list(_manual()), "march": list(_march()), "editor": []}
    for file, source in sources():
        found[_subject_of(file)] += marked(source, file)
    found["rules"] += _patterns()
    whole = Catalog()
    for messages in found.values():
        for message in messages:
            # Babel takes "95% intervals" and "{if spared}" for formats. The tool checks fields itself.
            message.flags.clear()
            message.string = ("", "") if message.pluralizable else ""
            whole[message.id] = message
    first = set(map(id, whole))
    return {subject: [each for each in messages if id(each) in first] for subject, messages in found.items()}


def template() -> Catalog:
    catalogue = Catalog(project="At Bay", header_comment="")
    for message in chain.from_iterable(subjects().values()):
        catalogue[message.id] = message
    return catalogue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    with parser.parse_args().file.open("wb") as file:
        write_po(file, catalogue := template(), sort_by_file=True, include_lineno=False)
    print(f"{len(catalogue)} messages")


if __name__ == "__main__":
    main()
