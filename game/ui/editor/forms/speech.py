"""A line of dialogue: who says it, and the words."""

from functools import partial

from game.storage.scenario.edit.document import Document
from game.storage.scenario.edit.slots import Slot
from game.storage.scenario.names import match
from game.storage.scenario.spec import LineSpec
from game.ui.editor.bench import AnyDesk
from game.ui.editor.forms.additions import choose
from game.ui.editor.forms.choose import AskScreen
from game.ui.editor.forms.controls import draw_marker, opener, tip_of
from game.ui.editor.forms.form import Form
from game.ui.editor.forms.keys.key import Key
from game.ui.editor.forms.offers import fighters_of
from game.ui.kit.focus import Widget
from game.ui.kit.layout import Box
from game.words.translation import _

_VOICE = "#"
"""No fighter's id has this sign."""


def draw_line(desk: AnyDesk, rows: Form, head: Box, slot: Slot, key: Key) -> Widget:
    """`head` is the row for its speaker. Returns the field of its words."""
    assert isinstance(desk.document, Document)
    cast = fighters_of(desk.document)
    if isinstance(slot.value, LineSpec):
        speaker, words = slot.value.speaker or "", slot.value.text
    else:
        speaker, colon, words = (slot.value or "").partition(":")
        spoken = colon and match(speaker, cast.labels)
        speaker, words = (speaker, words.removeprefix(" ")) if spoken else ("", slot.value or "")

    def put(who: str, text: str) -> None:
        if cast.pin and match(who, cast.labels):
            cast.pin(who)
        if who and isinstance(slot.value, LineSpec) and who == speaker:
            slot["text"].put(text)
        elif who and not match(who, cast.labels):
            slot.put({"speaker": who, "text": text})
        else:
            slot.put(f"{who}: {text}" if who else text)

    def say(who: str) -> None:
        if who == _VOICE:
            note = _("Someone who is not on the map.")
            desk.app.push(AskScreen(desk.app, _("Who speaks?"), "", _("Done"), say, lambda _name: note, 80))
        else:
            desk.edit(lambda: put(who, words))

    draw_marker(desk, rows.gui, head, slot, words, partial(put, speaker))
    voices = {"": _("The narrator"), **cast.labels} | ({_VOICE: _("Another voice…")} if slot.spec else {})
    speakers = cast._replace(labels=voices)
    shown = speakers.label(speaker) if speaker else voices[""]
    opener(
        rows.gui, head, _("Speaker"), shown, lambda: choose(desk, _("Who speaks?"), speakers, say, speaker)
    )
    return rows.gui.field(
        rows.text_box(words, 2),
        _(key.label),
        words,
        lambda text: desk.edit(lambda: put(speaker, text), slot.place),
        limit=550,
        multiline=True,
        tip="" if words else tip_of(key),
    )
