"""Translate the game. docs/languages.md says how.

python -m tools.languages CODE update [--same-meaning]   begin a language, or bring it in step with the source
python -m tools.languages CODE missing [SUBJECT ...]     list what is left, as numbered lines
python -m tools.languages CODE take FILE ...             take numbered lines of translation in
python -m tools.languages CODE show TEXT ...             list the messages that hold a text
python -m tools.languages CODE check                     name every fault, and fail if there is one
"""

import argparse
import sys
from pathlib import Path

from babel import UnknownLocaleError

from game.storage.files import FileError
from game.storage.languages.catalogues import LANGUAGES
from game.storage.languages.po import forms
from tools.languages.batches import Numbers, listing, take
from tools.languages.extract import ROOT, subjects
from tools.languages.language import Language, key_of


def _progress(language: Language) -> str:
    left = {
        subject: sum(bool(language.fault(key_of(each))) for each in messages)
        for subject, messages in language.source.items()
    }
    parts = ", ".join(f"{subject} {count}" for subject, count in left.items() if count)
    return f"# {sum(left.values())} of {len(language.english)} left" + f": {parts}" * bool(parts)


def _run(language: Language, options: argparse.Namespace) -> list[str]:
    """Returns the faults."""
    words, faults = options.words, list[str]()
    if options.command == "check":
        return list(language.faults())
    numbers = Numbers(ROOT / "build" / "languages" / f"{options.code}.json", language)
    language.update(options.same_meaning)
    if options.command == "take":
        for name in words:
            faults += take(language, numbers, Path(name).read_text(encoding="utf-8-sig"))
    if options.command in ("take", "update"):
        language.save()
    elif options.command == "missing":
        if unknown := set(words) - set(language.source):
            return [f"there is no subject {min(unknown)}; choose from {', '.join(language.source)}"]
        messages = [each for subject in words or language.source for each in language.source[subject]]
        left = [each for each in messages if language.fault(key_of(each))]
        print(*listing(language, numbers, left[: options.most]), sep="\n")
    else:
        found = []
        for key, english in language.english.items():
            texts = (
                *forms(english.id),
                *(forms(language.stored[key].string) if key in language.stored else ()),
            )
            found += [english] * any(word.casefold() in text.casefold() for word in words for text in texts)
        print(*listing(language, numbers, found[: options.most]), sep="\n")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("code", help="such as es")
    parser.add_argument("command", choices=("update", "missing", "take", "show", "check"))
    parser.add_argument("words", nargs="*")
    parser.add_argument("--most", type=int, help="list no more than this many")
    parser.add_argument("--same-meaning", action="store_true", help="reworded English keeps its translation")
    options = parser.parse_args()
    try:
        language = Language(LANGUAGES / options.code, subjects())
        faults = _run(language, options)
    except (FileError, OSError, ValueError, UnknownLocaleError) as error:
        sys.exit(str(error))
    print(*faults, _progress(language), sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
