"""Write the template that a translation starts from: all marked text, and the names of the stock content.

python -m tools.languages.extract FILE.pot
"""

import argparse
import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

import game
from game.storage.scenario import stock
from game.words.vocabulary import VOCABULARIES, in_english

ROOT = Path(game.__file__).parent.parent
MARKS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}
"""How many of each mark's arguments are text."""


def marked(source: str, file: str) -> Iterator[Message]:
    """Babel's own reader would take the key in `_(TABLE["key"])` for text, and miss a mark in an f-string."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in MARKS:
            mark, place = node.func.id, [(file, node.lineno)]
            texts = [str(each.value) for each in node.args[: MARKS[mark]] if isinstance(each, ast.Constant)]
            if len(texts) == MARKS[mark] and texts[-1]:
                context = texts.pop(0) if mark == "pgettext" else None
                yield Message(
                    tuple(texts) if mark == "ngettext" else texts[0], locations=place, context=context
                )


def _stock() -> Iterator[Message]:
    """As the reader makes them, since a name that is left out of the file comes from its id."""
    armoury = stock()
    texts = {
        "weapon": [text for each in armoury.weapons.values() for text in (each.name, each.description)],
        "armour": [each.name for each in armoury.armour.values()],
        "fighter": [
            text for each in armoury.types.values() for text in (each.profile.title, each.description)
        ],
        "trait": [text for each in armoury.traits.values() for text in (each.name, each.description)],
    }
    for kind, some in texts.items():
        yield from (Message(text, auto_comments=[f"Stock {kind}"]) for text in some if text)
    for kind, ids in VOCABULARIES.items():
        yield from (Message(in_english(id), context=kind) for id in ids)


def template() -> Catalog:
    catalogue = Catalog(project="At Bay", header_comment="")
    messages = list(_stock())
    for path in sorted((ROOT / "game").rglob("*.py")):
        if "words.translation" in (source := path.read_text(encoding="utf-8")):
            messages += marked(source, path.relative_to(ROOT).as_posix())
    for message in messages:
        # Babel takes "95% intervals" for a format, and nothing here is one of that kind.
        message.flags.discard("python-format")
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
