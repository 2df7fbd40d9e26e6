"""The game's own languages. Only their .po files are shipped: each is compiled when it is first wanted."""

import io
import os
import re
import zlib
from contextlib import suppress
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from game import ASSETS, VERSION
from game.storage import settings
from game.storage.files import FileError, read_bounded, write_whole
from game.storage.folders import cache_folder
from game.storage.languages.system import language_code, system_languages
from game.storage.records import read_record
from game.words import translation

LANGUAGES = ASSETS / "languages"
ENGLISH = translation.ENGLISH
VARIABLE = "ATBAY_LANGUAGE"
NAME_HEADER = "X-Language-Name"
_MAX_COMPILED = 16 * 2**20


def files_of(code: str) -> list[Path]:
    return sorted((LANGUAGES / code).glob("*.po"))


def shipped_languages() -> dict[str, str]:
    """Each one's name for itself, by its code."""
    names = {ENGLISH: "English"}
    for path in sorted(LANGUAGES.glob("*/interface.po")):
        with path.open(encoding="utf-8", errors="replace") as file:
            stated = re.search(rf"{NAME_HEADER}: *(.+?)\\n", file.read(2000))
        names[path.parent.name] = stated[1] if stated else path.parent.name
    return names


def overruling_language() -> str:
    return language_code(os.environ.get(VARIABLE, ""))


def wanted_language(setting: str) -> str:
    """It may be one that the game lacks, and a pack has."""
    if chosen := overruling_language() or language_code(setting):
        return chosen
    wanted = system_languages()
    return next((code for code in wanted if code == ENGLISH or files_of(code)), (*wanted, ENGLISH)[0])


def speak(setting: str | None = None) -> None:
    """Put the wanted language in use. With no `setting`, it is the stored one."""
    if setting is None:
        setting = ""
        with suppress(FileError):  # the window tells of that
            stored = read_record(settings.settings_path(), settings.Settings, settings.VERSION)
            setting = stored.language if stored else ""
    if (code := wanted_language(setting)) != translation.language():
        translation.use(catalogue_for(code), code)


def catalogue_for(code: str) -> NullTranslations:
    if code == ENGLISH or not (files := files_of(code)):
        return NullTranslations()
    kept, sources = cache_folder() / "languages" / f"{code}.mo", zlib.crc32(VERSION.encode())
    for path in files:
        sources = zlib.crc32(path.read_bytes(), sources)

    def seal(compiled: bytes) -> bytes:
        """It follows the compiled file, and fits only if that is whole and made of these sources."""
        return zlib.crc32(compiled, sources).to_bytes(4)

    content = b""
    with suppress(FileError):
        content = read_bounded(kept, _MAX_COMPILED)
    if content[-4:] != seal(content[:-4]):
        content = _compiled(files)
        content += seal(content)
        with suppress(FileError):
            write_whole(kept, content)
    try:
        return GNUTranslations(io.BytesIO(content))
    except (ValueError, IndexError):  # its rule for plurals cannot be read
        return NullTranslations()


def _compiled(files: list[Path]) -> bytes:
    """A file or a message with a fault stays English. `tools.languages` names the fault."""
    from game.storage.languages.po import PoError, PoFile, read_po_file, usable

    whole = PoFile()
    for path in files:
        with suppress(PoError):
            file = read_po_file(path)
            whole.headers |= file.headers
            for message in usable(file):
                whole[message.id] = message
    return whole.as_mo()
