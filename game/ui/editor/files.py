"""Opening and saving in the editor, which never drops work or overwrites a file without asking."""

import re
from functools import partial
from os.path import lexists
from pathlib import Path
from pkgutil import resolve_name

from game import SCENARIOS
from game.storage.campaign.editing import CampaignDraft, copy_campaign
from game.storage.campaign.reader import campaign_files
from game.storage.files import FileError
from game.storage.folders import scenario_folder
from game.storage.scenario import scenario_files
from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.draft import FileDraft
from game.storage.scenario.edit.in_place import EditError
from game.storage.scenario.edit.starter import blank
from game.storage.scenario.read.home import CAMPAIGN_FILE
from game.storage.scenario.read.listing import kind_of
from game.ui.editor.bench import AnyDesk
from game.ui.editor.forms.choose import AskScreen, ChooseScreen
from game.ui.editor.letters import lacking
from game.ui.kit.dialogs import Dialog
from game.ui.kit.focus import Press
from game.ui.kit.screen import Screen, Shell
from game.words.translation import _


def new_document() -> Document:
    return Document(blank(), None, lacking)


def open_document(app: Shell, path: Path) -> Document | None:
    try:
        return Document.open(path, lacking)
    except FileError as error:
        app.tell(_("This file must be fixed in a text editor"), str(error))
        return None


def open_draft(app: Shell, path: Path) -> FileDraft | None:
    if kind_of(path) != CAMPAIGN_FILE:
        return open_document(app, path)
    try:
        return open_campaign(path)
    except FileError as error:
        app.tell(_("This file must be fixed in a text editor"), str(error))
        return None


def open_campaign(path: Path) -> CampaignDraft:
    """One that ships with the game is copied to the player's folder first. Raises FileError."""
    return CampaignDraft.open(copy_campaign(path, scenario_folder()) if _ships(path) else path, lacking)


def editor_of(app: Shell, draft: FileDraft | None) -> Screen:
    opens = (
        "campaign.screen:CampaignEditorScreen" if isinstance(draft, CampaignDraft) else "screen:EditorScreen"
    )
    screen: Screen = resolve_name(f"game.ui.editor.{opens}")(app, draft)
    return screen


class Files:
    def __init__(self, bench: AnyDesk) -> None:
        self._bench, self._app = bench, bench.app

    @property
    def movable(self) -> bool:
        """A campaign's file stays with its battles."""
        return isinstance(self._bench.document, Document)

    def keep_work(self, proceed: Press) -> None:
        """Call `proceed` once any changes are saved or given up."""
        if not self._bench.document.dirty:
            proceed()
            return
        name = self._bench.document.name
        answers = {_("Cancel"): None, _("Discard"): proceed, _("Save"): partial(self.save, proceed)}
        self._app.push(
            Dialog(
                self._app,
                _("Save your changes?"),
                _("“{name}” has changes that are not saved.").format(name=name),
                answers,
            )
        )

    def _take(self, draft: FileDraft | None) -> None:
        """One battle gives way to another on the same screen, which keeps what was copied."""
        if isinstance(draft, Document) and self.movable:
            self._bench.document, self._bench.pointing = draft, None
        elif draft:
            self._app.replace(editor_of(self._app, draft))

    def ask_new(self) -> None:
        names = {"battle": _("A battle"), "campaign": _("A campaign")}
        notes = {
            "battle": _("An empty field."),
            "campaign": _("A company, and battles that are linked by a story."),
        }

        def take(kind: str) -> None:
            self.new() if kind == "battle" else self.keep_work(self._name_campaign)

        self._app.push(ChooseScreen(self._app, _("New"), names, None, take, notes))

    def new(self) -> None:
        self.keep_work(lambda: self._take(new_document()))

    def _name_campaign(self) -> None:
        def start(name: str) -> None:
            try:
                self._take(CampaignDraft.start(name, scenario_folder(), lacking))
            except (FileError, EditError) as error:
                self._app.tell(_("It was not saved"), str(error))

        note = _("It gets a folder of its own in {folder}.").format(folder=scenario_folder())
        self._app.push(
            AskScreen(self._app, _("A new campaign"), "", _("Begin"), start, lambda _name: note, 80)
        )

    def open(self, path: Path) -> None:
        self.keep_work(lambda: self._take(open_draft(self._app, path)))

    def choose(self) -> None:
        names, notes = {"": _("Another file…")}, {"": _("Type its path")}
        for whose, folder in ((_("Yours"), scenario_folder()), (_("Ships with the game"), SCENARIOS)):
            for path in (*campaign_files(folder), *scenario_files(folder)):
                campaign = _("{name} (a campaign)").format(name=path.parent.name)
                names[str(path)], notes[str(path)] = (
                    campaign if kind_of(path) == CAMPAIGN_FILE else path.stem,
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
            }
            answers |= {_("Save a copy"): partial(self.save_as, then)} if self.movable else {}
            self._app.push(Dialog(self._app, _("The file has changed"), message, answers))
        else:
            self._write(path, then)

    def save_as(self, then: Press | None = None) -> None:
        """A bare name goes beside the file, or else in the player's scenario folder."""
        document = self._bench.document
        folder = document.path.parent if document.path and not _ships(document.path) else scenario_folder()
        stem = re.sub(r"\W+", "_", document.name.lower()).strip("_")[:60] or "battle"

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
