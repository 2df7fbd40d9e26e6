"""After an unexpected error: a log, a rescue save, and a message that says where they are."""

import platform
import time
import traceback
from collections.abc import Iterable

import pygame

from game.storage.files import FileError, write_whole
from game.storage.folders import data_folder
from game.ui.kit.screen import Screen
from game.words.translation import _


def report(error: Exception, screens: Iterable[Screen]) -> str:
    """Write what can be written, and return what to tell the player."""
    log = [f"Python {platform.python_version()}, pygame-ce {pygame.version.ver}, {platform.platform()}\n"]
    log += traceback.format_exception(error)
    told = [_("At Bay has run into an error of its own.")]
    for screen in screens:
        try:
            if saved := screen.rescue():
                told.append(_("Your game was saved to:\n{path}").format(path=saved))
        except Exception as failure:  # the screen that failed may be past saving; the others are not
            log += traceback.format_exception(failure, chain=False)
            told.append(_("The rescue save failed: {cause}").format(cause=failure))
    path = data_folder() / "logs" / time.strftime("error-%Y-%m-%d-%H%M%S.log")
    try:
        write_whole(path, "".join(log).encode(errors="backslashreplace"))
        told.append(_("A log to send with a bug report is in:\n{path}").format(path=path))
    except FileError as failure:
        told.append(f"{failure}\n{error!r}")
    return "\n\n".join(told)
