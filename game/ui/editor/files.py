"""Opening and saving in the editor, which never drops work or overwrites a file without asking."""

import re
from functools import partial
from os.path import lexists
from pathlib import Path

from game import SCENARIOS
from game.storage.files import FileError
from game.storage.folders import scenario_folder
from game.storage.scenario import scenario_files
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.starter import blank
from game.ui.editor.bench import Bench
from game.ui.editor.forms.choose import AskScreen, ChooseScreen
from game.ui.editor.letters import lacking
from game.ui.kit.dialogs import Dialog
from game.ui.kit.focus import Press
from game.ui.kit.screen import Shell
from game.words.translation import _


def new_document() -> Document:
    return Document(blank(), None, lacking)


def open_document(app: Shell, path: Path) -> Document | None:
    try:
        return Document.open(path, lacking)
    except FileError as error:
        app.tell(_("This file must be mended in a text editor"), str(error))
        return None


class Files:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._app = bench, bench.app

    def keep_work(self, proceed: Press) -> None:
        """Call `proceed` once any changes are saved or given up."""
        if not self._bench.document.dirty:
            proceed()
            return
        name = self._bench.document.reading.scenario.name
        answers = {_("Cancel"): None, _("Discard"): proceed, _("Save"): partial(self.save, proceed)}
        self._app.push(
            Dialog(
                self._app,
                _("Save your changes?"),
                _("“{name}” has changes that are not saved.").format(name=name),
                answers,
            )
        )

    def new(self) -> None:
        self.keep_work(lambda: setattr(self._bench, "document", new_document()))

    def open(self, path: Path) -> None:
        def replace() -> None:
            self._bench.document = open_document(self._app, path) or self._bench.document

        self.keep_work(replace)

    def choose(self) -> None:
        names, notes = {"": _("Another file…")}, {"": _("Type its path")}
        for whose, folder in ((_("Yours"), scenario_folder()), (_("Ships with the game"), SCENARIOS)):
            for path in scenario_files(folder):
                names[str(path)], notes[str(path)] = (
                    path.stem,
                    f"{whose} · {path.relative_to(folder).as_posix()}",
                )
        self._app.push(ChooseScreen(self._app, _("Open"), names, None, self._chosen, notes))

    def _chosen(self, path: str) -> None:
        if path:
            self.open(Path(path))
        else:
            self._app.push(
                AskScreen(
                    self._app,
                    _("Open"),
                    "",
                    _("Open"),
                    self._chosen,
                    lambda _typed: _("The file's whole path."),
                    400,
                )
            )

    def save(self, then: Press | None = None) -> None:
        document = self._bench.document
        if (path := document.path) is None or _ships(path):
            self.save_as(then)
        elif document.changed_elsewhere:
            message = _("{path} was changed by another program while it was open here.").format(path=path)
            answers = {
                _("Cancel"): None,
                _("Overwrite"): partial(self._write, path, then),
                _("Save a copy"): partial(self.save_as, then),
            }
            self._app.push(Dialog(self._app, _("The file has changed"), message, answers))
        else:
            self._write(path, then)

    def save_as(self, then: Press | None = None) -> None:
        """A bare name goes beside the file, or else in the player's scenario folder."""
        document = self._bench.document
        folder = document.path.parent if document.path and not _ships(document.path) else scenario_folder()
        stem = re.sub(r"\W+", "_", document.reading.scenario.name.lower()).strip("_")[:60] or "battle"

        def path_of(name: str) -> Path:
            return (folder / (name if name.lower().endswith(".toml") else f"{name}.toml")).absolute()

        def accept(name: str) -> None:
            write = partial(self._write, path_of(name), then)
            if lexists(path_of(name)):
                self._app.confirm(
                    _("Replace this file?"),
                    _("{path} already exists.").format(path=path_of(name)),
                    _("Replace"),
                    write,
                )
            else:
                write()

        self._app.push(
            AskScreen(self._app, _("Save as"), stem, _("Save"), accept, lambda name: str(path_of(name)), 240)
        )

    def _write(self, path: Path, then: Press | None) -> None:
        try:
            self._bench.document.save(path)
        except FileError as error:
            answers = {_("Cancel"): None, _("Save elsewhere"): partial(self.save_as, then)}
            self._app.push(Dialog(self._app, _("It was not saved"), str(error), answers))
            return
        self._app.toast(_("Saved {name}").format(name=path.name))
        if then:
            then()


def _ships(path: Path) -> bool:
    """The game's own files are never written over: a changed one is saved as the player's."""
    return path.resolve().is_relative_to(SCENARIOS.resolve())
