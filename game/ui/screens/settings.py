"""The settings: display, sound, how questions are answered, and keys. Every change applies at once."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pygame

from game.storage.languages.catalogues import VARIABLE, overruling_language, shipped_languages
from game.storage.settings import POLICIES, Policy
from game.ui.kit import keys
from game.ui.kit.dialogs import SHEET_EXTRA, sheet
from game.ui.kit.gui import Gui
from game.ui.kit.keys import ACTIONS
from game.ui.kit.layout import Box
from game.ui.kit.parts import heading, page
from game.ui.kit.screen import Screen, Shell
from game.ui.window import SMALLEST, largest_scale, ui_scale
from game.words.glossary import term
from game.words.terms import listed
from game.words.translation import N_, _, pgettext, translated

WINDOWS = ((1280, 720), (1600, 900), (1920, 1080), (2560, 1440), (3840, 2160))
SPEEDS = {0.5: N_("Slow"), 1.0: N_("Normal"), 1.5: N_("Quick"), 2.0: N_("Fast"), 4.0: N_("Very fast")}
VOLUMES = {"master_volume": N_("All sound"), "effects_volume": N_("Effects"), "music_volume": N_("Music")}
# Each kind of question: its label, the term that explains it, and its name for the standing answer.
QUESTIONS = {
    "opportunity": (N_("Take an attack of opportunity"), N_("Attack of opportunity"), ""),
    "ward": (N_("Ward off an enemy who comes near"), N_("Ward"), ""),
    "blow": (N_("Take the blow to pass a ward"), N_("Taking the blow"), ""),
    "open": (N_("Which part to leave open"), N_("Opening"), N_("My default opening")),
    "aim": (N_("Where to aim"), N_("Aim"), N_("Whatever is open")),
}
POLICY_NAMES = {
    "ask": N_("Ask me"),
    "always": N_("Always"),
    "never": N_("Never"),
    "best": N_("Best choice"),
    "always_ask": N_("Always ask"),
}
ROW = 36


class SettingsScreen(Screen):
    def __init__(self, app: Shell, tab: str = "general") -> None:
        super().__init__(app)
        self.tab = tab
        self.languages = shipped_languages()

    def draw(self, gui: Gui) -> None:
        room = gui.paper(page(gui, self, _("Settings")), 28)
        tabs = {"general": _("Display and sound"), "play": pgettext("settings", "Play"), "keys": _("Keys")}
        gui.tabs(room.cut_top(38, 20), tabs, self.tab, partial(setattr, self, "tab"))
        if self.tab == "keys":
            self._keys(gui, room)
        else:
            left, right = room.columns(2, 56)
            first, second = (
                (self._display, self._sound) if self.tab == "general" else (self._questions, self._battle)
            )
            first(gui, left)
            second(gui, right)

    def _setter(self, name: str) -> Callable[[object], None]:
        return lambda value: self.app.change_settings(**{name: value})

    def _toggle(self, gui: Gui, room: Box, label: str, name: str, note: str = "") -> None:
        gui.toggle(room.cut_top(ROW), label, getattr(self.app.settings, name), self._setter(name))
        below = room.copy()
        below.cut_left(34)
        room.cut_top(gui.paragraph(below, note, 15, "quiet", terms=False) if note else 0, 12)

    def _choice(self, gui: Gui, room: Box, label: str, name: str, options: Mapping[Any, str]) -> None:
        box = gui.labelled(room.cut_top(ROW, 12), label)
        gui.choice(box, label, options, getattr(self.app.settings, name), self._setter(name), key=name)

    def _display(self, gui: Gui, room: Box) -> None:
        heading(gui, room, _("Display"))
        settings, size = self.app.settings, self.app.size
        self._toggle(gui, room, _("Full screen"), "full_screen")
        across, down = pygame.display.get_desktop_sizes()[0]
        now = settings.window or size
        fitting = {SMALLEST, now, *(each for each in WINDOWS if each[0] <= across and each[1] <= down)}
        sizes = {each: f"{each[0]} × {each[1]}" for each in sorted(fitting)}
        gui.choice(
            gui.labelled(room.cut_top(ROW, 12), _("Window size")),
            _("Window size"),
            sizes,
            now,
            self._setter("window"),
        )

        scales: dict[float | None, str] = {None: _("Automatic")}
        scales |= {n / 4: f"{n / 4:.0%}" for n in range(4, max(4, int(largest_scale(size) * 4)) + 1)}
        if settings.ui_scale not in scales:
            scales[settings.ui_scale] = _("{scale} (all that fits)").format(
                scale=f"{ui_scale(size, settings.ui_scale):.0%}"
            )
        self._choice(gui, room, _("Interface size"), "ui_scale", scales)
        gui.paragraph(room, _("A larger window allows a larger interface."), 15, "quiet")
        room.cut_top(44)
        self._language(gui, room)

    def _language(self, gui: Gui, room: Box) -> None:
        heading(gui, room, _("Language"))
        if overruling_language():
            note = _("{variable} has set the language.").format(variable=VARIABLE)
            room.cut_top(gui.paragraph(room.copy(), note, 17, terms=False), 12)
        else:
            chosen = self.app.settings.language
            options = {"": _("System language"), **({chosen: chosen} if chosen else {}), **self.languages}
            self._choice(gui, room, _("Language"), "language", options)
        note = _(
            "The translations were made by a language model, and may have mistakes. "
            "To correct one or add another, see {page} in the game's source."
        )
        gui.paragraph(room, note.format(page="docs/languages.md"), 15, "quiet", terms=False)

    def _sound(self, gui: Gui, room: Box) -> None:
        heading(gui, room, _("Sound"))
        for name, label in translated(VOLUMES).items():
            box, volume = gui.labelled(room.cut_top(ROW, 12), label, 0.3), getattr(self.app.settings, name)
            gui.text(box.cut_right(52), f"{volume:.0%}" if volume else _("Off"), 16, "quiet", align="right")
            gui.slider(box, label, volume, partial(self._set_volume, name))
        room.cut_top(16)
        heading(gui, room, _("Motion"))
        speed, speeds = self.app.settings.animation_speed, translated(SPEEDS)
        self._choice(
            gui,
            room,
            _("Animation speed"),
            "animation_speed",
            {speed: f"× {speed:g}"} | speeds if speed not in speeds else speeds,
        )
        self._toggle(
            gui, room, _("Reduced motion"), "reduced_motion", _("No shaking, flashing or gliding camera.")
        )

    def _set_volume(self, name: str, volume: float) -> None:
        self._setter(name)(volume)
        if name != "music_volume":
            self.app.sounds.play("click")

    def _questions(self, gui: Gui, room: Box) -> None:
        heading(gui, room, _("When the rules ask"))
        for kind, (label, word, standing) in QUESTIONS.items():
            box = gui.labelled(room.cut_top(ROW, 12), _(label), 0.52)
            options = {policy: _(POLICY_NAMES.get(policy, standing)) for policy in POLICIES[kind]}
            policy, tip = (
                self.app.settings.policy(kind),
                f"{term(word).name}\n{term(word, gui.rules).meaning}",
            )
            gui.choice(box, _(label), options, policy, partial(self._set_policy, kind), tip)
        gui.paragraph(
            room,
            _(
                "“Best choice” lets the computer weigh the chances and answer for you. “Ask me” skips a "
                "question whose answers all have the same result, and spends a ward when nobody else can "
                "come."
            ),
            15,
            "quiet",
        )

    def _set_policy(self, kind: str, policy: Policy) -> None:
        self.app.change_settings(policies=self.app.settings.policies | {kind: policy})

    def _battle(self, gui: Gui, room: Box) -> None:
        heading(gui, room, _("Undo and turns"))
        note = _(
            "You can always undo an order that rolled no die and asked nobody else. This lets you take back "
            "whole turns too. The same orders then meet the same dice."
        )
        self._toggle(gui, room, _("Allow rewinding turns"), "allow_rewind", note)
        note = _("When not even a step is left. Undo still takes the last order back, until a die is rolled.")
        self._toggle(gui, room, _("End a spent turn by itself"), "auto_end_turn", note)

    def _keys(self, gui: Gui, room: Box) -> None:
        foot = room.cut_bottom(38, 12)
        reset = partial(self.app.change_settings, keys={})
        ask = partial(
            self.app.confirm,
            _("Reset the keys?"),
            _("Every key goes back to its default."),
            _("Reset"),
            reset,
        )
        gui.button(
            foot.cut_right(190, 12),
            _("Reset all keys"),
            ask,
            disabled="" if self.app.settings.keys else _("No key has been changed."),
        )
        gui.text(
            foot, _("Tab, the arrows, Enter and Esc work every menu, and stay as they are."), 15, "quiet"
        )
        # A line is a scope's heading, or up to three of its actions.
        lines: list[tuple[str, list[str]]] = []
        for scope, actions in ACTIONS.items():
            ids = list(actions)
            lines += [(scope, [])] * bool(ids) + [(scope, ids[n : n + 3]) for n in range(0, len(ids), 3)]
        with gui.scroll(room, "keys", len(lines) * (ROW + 2)) as content:
            for scope, ids in lines:
                row = content.cut_top(ROW + 2).inset(0, 2)
                if not ids:
                    gui.text(row, _(scope), 19, face="title")
                    gui.fill(row.cut_bottom(1))
                for action, box in zip(ids, row.columns(3, 32), strict=False):
                    key, label = self.app.keys.name(action), _label(action)
                    press = partial(self._rebind, action)
                    gui.button(
                        box.cut_right(112, 8), key or pgettext("key", "none"), press, size=15, key=action
                    ).label = label
                    gui.text(box, label, 16)

    def _rebind(self, action: str) -> None:
        self.app.push(KeyPrompt(self.app, action))


def _label(action: str) -> str:
    return _(ACTIONS[keys.scope_of(action)][action].label)


class KeyPrompt(Screen):
    """Waits for the key that an action is to have."""

    overlay = True

    def __init__(self, app: Shell, action: str) -> None:
        super().__init__(app)
        self.action = action

    def draw(self, gui: Gui) -> None:
        room = sheet(gui, _label(self.action), 480, 112 + SHEET_EXTRA)
        cancel, clear = room.cut_bottom(42, 12).columns(2, 10)
        gui.paragraph(room, _("Press the new key, with Ctrl, Alt or Shift if you like."), 17)
        gui.button(cancel, _("Cancel"), self.back)
        gui.button(clear, _("No key"), partial(self._choose, ""))

    def intercept(self, event: pygame.Event) -> bool:
        key = keys.chord(event) if event.type == pygame.KEYDOWN else ""
        if key and key not in keys.RESERVED:
            self._choose(key)
            return True
        return False

    def _choose(self, key: str) -> None:
        def bind() -> None:
            self.app.keys.bind(self.action, key)
            self.app.change_settings()

        self.app.pop()
        if clashes := self.app.keys.clashes(self.action, key):
            names = listed([_("“{name}”").format(name=_label(other)) for other in clashes])
            message = _("{key} is the key for {names}, which would be left without one.").format(
                key=keys.spoken(key), names=names
            )
            self.app.confirm(_("That key is taken"), message, _("Use it anyway"), bind)
        else:
            bind()
