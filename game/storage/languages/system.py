"""The languages that the player's system is set to."""

import os
import re
import sys
from pathlib import Path

_CODE = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,4})*(?:[.@].*)?")


def language_code(name: str) -> str:
    """`es` for `es_MX.UTF-8` or `ES-mx`; nothing for what names no language."""
    found = _CODE.fullmatch(name.strip().lower())
    return found[1] if found else ""


def system_languages() -> list[str]:
    """The most wanted first."""
    names = {"win32": _of_windows, "darwin": _of_macos}.get(sys.platform, list)() or _of_environment()
    return list(filter(None, map(language_code, names)))


def _of_environment() -> list[str]:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    # As in gettext, the plain locale "C" overrules the list.
    return [] if locale in ("C", "POSIX") else [*os.environ.get("LANGUAGE", "").split(":"), locale]


def _of_windows() -> list[str]:
    import ctypes
    from locale import windows_locale

    return [windows_locale.get(vars(ctypes)["windll"].kernel32.GetUserDefaultUILanguage(), "")]


def _of_macos() -> list[str]:
    """A program that the Finder opens has no LANG."""
    import plistlib

    try:
        preferences = plistlib.loads(
            (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
        )
    except (OSError, ValueError):
        return []
    return list(map(str, preferences.get("AppleLanguages", ())))
