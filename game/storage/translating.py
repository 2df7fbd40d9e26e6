"""For an author who translates a pack: its template, and the faults of its .po files."""

from collections.abc import Iterator
from os.path import exists
from pathlib import Path
from typing import NamedTuple

from game.model.campaign import Campaign
from game.model.scenario import Scenario
from game.storage.campaign import campaign_files, check_campaign
from game.storage.company import stock_lore
from game.storage.files import FileError, write_whole
from game.storage.languages.own import languages_of
from game.storage.languages.po import PoError, PoFile, as_story, fault_in, forms, is_done, read_po_file
from game.storage.languages.stories import passages, zone_words
from game.storage.languages.system import language_code
from game.storage.march.atlas import added_texts, march_files
from game.storage.scenario import Fault, ScenarioError, scenario_files, stock
from game.storage.scenario.faults import MAX_FAULTS, shorten
from game.storage.scenario.read.home import is_in_campaign
from game.storage.scenario.read.listing import CAMPAIGN_FILE, is_march_file, kind_of
from game.storage.scenario.read.scenario import load_as_written
from game.storage.scenario.spec import FORMAT


def works_in(folder: Path) -> list[Path]:
    """Its campaigns, and the battles that are in none."""
    return [*campaign_files(folder), *(path for path in scenario_files(folder) if not is_in_campaign(path))]


def as_written(path: Path) -> Scenario | Campaign:
    """Raises ScenarioError."""
    if kind_of(path) != CAMPAIGN_FILE:
        return load_as_written(path)
    entry = check_campaign(path, warn=False)
    if entry.campaign is None:
        raise ScenarioError(entry.faults)
    return entry.campaign


def check_translation(path: Path) -> tuple[Fault, ...]:
    try:
        story = as_story(read_po_file(path))
    except PoError as error:
        return (Fault(str(path), error.line, error.cause),)
    faults = [
        Fault(str(path), each.lineno or 1, f"the translation of `{shorten(str(each.id))}` is wrong", cause)
        for each in story.entries
        if is_done(each) and (cause := shorten(fault_in(each), 200))
    ]
    if not languages_of(path):
        advice = "name it by its language's code, as in es.po"
        faults.insert(0, Fault(str(path), 1, "no player will see this translation", advice, warning=True))
    return tuple(faults[:MAX_FAULTS])


def _texts(paths: list[Path]) -> Iterator[tuple[str, str]]:
    """Each with a note on where it stands. The game translates its own content."""
    armouries = tuple(stock(format) for format in range(1, FORMAT + 1))
    known = {passage.text for passage in passages((*armouries, stock_lore()))}
    for path in paths:
        if is_march_file(path):
            yield from ((text, path.name) for text in added_texts(path))
            continue
        work = as_written(path)
        for each in passages(work):
            if not (each.may_be_stock and each.text in known):
                yield each.text, f"{path.name}: {each.note}"
        yield from ((zone, f"{path.name}: zone") for zone in zone_words(work))


class Template(NamedTuple):
    path: Path
    texts: int
    untranslated: int
    unused: int


def write_translation(source: Path, language: str) -> Template:
    """For a folder or one file. What is already translated there is kept. Raises FileError."""
    if not exists(source):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        raise FileError(f"{shorten(str(source), 1000)}: there is no such file or folder")
    if not (code := language_code(language)):
        raise FileError(f"`{shorten(language)}` is not a language's code; write one such as es or ru")
    whole = source.is_dir() or kind_of(source) == CAMPAIGN_FILE
    folder = source if source.is_dir() else source.parent
    if not (paths := [*works_in(folder), *march_files(folder)] if whole else [source]):
        raise FileError(f"{source}: there is no battle or campaign in this folder")
    target = folder / (f"{code}.po" if whole else f"{source.stem}.{code}.po")
    file = read_po_file(target) if target.exists() else PoFile()
    old = {forms(each.id)[0]: each for each in file.entries}
    file = PoFile({**file.headers, "Language": code}.items(), file.header_comment)
    for text, note in _texts(paths):
        if text not in file:
            before = old.pop(text, None)
            added = file.add(text, before.string if before else "", auto_comments=[shorten(note, 200)])
            added.flags = {"fuzzy"} if before and before.fuzzy else set()
            added.user_comments = before.user_comments if before else []
    texts, untranslated = len(file), sum(not is_done(each) for each in file.entries)
    for each in old.values():
        if any(forms(each.string)):
            each.auto_comments = ["no longer in the text"]
            file[each.id] = each
    write_whole(target, file.as_po())
    return Template(target, texts, untranslated, len(file) - texts)
