"""The controls. A screen describes itself afresh, from its own data, whenever it is drawn:

    def draw(self, gui: Gui) -> None:
        room = gui.paper(gui.window.centred(480, 300))
        gui.text(room.cut_top(40, gap=8), "Muster", 26, face="title")
        gui.toggle(room.cut_top(36), "Warding", self.warding, self.set_warding)
        gui.button(room.cut_bottom(40), "Fight", self.fight, primary=True, disabled=self.why_not())

Lengths are logical units, in `Box`es. Callbacks run between frames, never during `draw`. Tab, the arrows,
Enter, hotkeys, tips and the focus ring need no code in the screen. Colours are `#rrggbb`, or the name of a
`skins.Tone`, which suits itself to paper or to the dark. `Gui` also has everything in `Pane` and `Canvas`.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from game.ui.art.paint import CREAM, GOLD, INK, SIDE_COLOURS, mix
from game.ui.kit import fields, text
from game.ui.kit.focus import Press, Widget
from game.ui.kit.layout import Box, Point
from game.ui.kit.pane import Pane
from game.ui.kit.skins import ON_PAPER

T = TypeVar("T")
BLUE = SIDE_COLOURS["blue"]


class Gui(Pane):
    def face(self, widget: Widget, selected: bool = False, primary: bool = False) -> str:
        """Draw the plate of a button. Returns the colour for whatever goes on it."""
        on_paper = self.tone(widget.seen.center if widget.seen else widget.box.center) is ON_PAPER
        if widget.disabled:
            fill, edge, ink = (
                ("#e2d5b5", "#c9b891", "#8f7d62") if on_paper else ("#282220", "#3a312b", "#7d7161")
            )
        elif selected:
            fill, edge, ink = GOLD, "#8a6520" if on_paper else "#f7dd94", INK
        elif primary:
            fill, edge, ink = BLUE.dark, INK if on_paper else BLUE.light, CREAM
        else:
            fill, edge, ink = ("#e3d2a8", "#8d7650", INK) if on_paper else ("#382e28", "#6b563e", CREAM)
        if widget.hot and not widget.disabled:
            lit = 0.5 if ink == INK else 0.13
            fill = mix(fill, INK, 0.15) if widget.held else mix(fill, "#fff8e2", lit)
        self.plate(widget.box, fill, edge, 2 if selected else 1.2)
        return ink

    def button(
        self,
        box: Box,
        label: str,
        press: Press,
        *,
        icon: str = "",
        action: str = "",
        disabled: str = "",
        tip: str = "",
        selected: bool = False,
        primary: bool = False,
        default: bool = False,
        size: float = 17,
        key: str = "",
    ) -> Widget:
        """A button; see `area` for the options. Its shape decides how an icon is shown.

        From 52 high the icon is above the label; else under 52 wide it is alone, with the label as its tip.
        """
        stacked = bool(icon) and box.h >= 52 and box.w >= 40
        alone = bool(icon) and box.w < 52 and not stacked
        tip = tip or (label if alone else "")
        widget = self.area(
            box, label, press, tip=tip, disabled=disabled, action=action, default=default, key=key
        )
        ink, hotkey = self.face(widget, selected, primary), self.keys.name(action) if action else ""
        key_ink = GOLD if ink == CREAM else ink
        if alone:
            self.icon(box.centred(min(box.size) * 0.55, box.h), icon, ink)
        elif stacked:
            room = box.inset(3)
            self.text(
                room.cut_bottom(self.label_height(label, room.w, 19)),
                label,
                min(size, 14),
                ink,
                "semi",
                "centre",
            )
            self.icon(room.centred(min(30, room.h - 8), room.h).move(2 * bool(hotkey), 2), icon, ink)
            self.text(Box(box.x + 4, box.y + 2, box.w - 8, 14), hotkey, 12, key_ink, "bold")
        else:
            room = box.inset(8 if box.w > 60 else 3, 0)
            if (
                hotkey
                and (wide := self.measure(hotkey, 12, "bold")) + self.measure(label, size) < room.w - 34
            ):
                self.text(room.cut_right(wide, 6), hotkey, 12, key_ink, "bold")
            if icon:
                room = room.centred(min(room.w, self.measure(label, size, "semi") + 26), room.h)
                self.icon(room.cut_left(19, 7), icon, ink)
            self.text(room, label, size, ink, "semi", "centre")
        return widget

    def item(
        self, box: Box, label: str, press: Press, *, selected: bool = False, note: str = "", tip: str = ""
    ) -> Widget:
        """A row of a list, with a quiet note under its label if it is tall enough, or else beside it."""
        widget = self.area(box, label, press, tip=tip)
        widget.chosen = selected
        ink = self.face(widget, selected) if selected or widget.hot else "ink"
        room, quiet = box.inset(10, 3), "#4a3a24" if selected else "quiet"
        if selected:
            self.icon(room.cut_right(14, 4), "right", ink)
        if note and box.h >= 44:
            aside = room.cut_bottom(room.h * 0.45)
            note = text.ellipsis(note, self.px(14), aside.w * self.scale)
        else:
            aside = room.cut_right(min(room.w / 2, self.measure(note, 14)), 8 * bool(note))
        self.text(room, label, 17, ink, "semi")
        self.text(aside, note, 14, quiet)
        return widget

    def toggle(
        self,
        box: Box,
        label: str,
        value: bool,
        change: Callable[[bool], object],
        tip: str = "",
        disabled: str = "",
    ) -> Widget:
        widget = self.area(box, label, lambda: change(not value), tip=tip, disabled=disabled)
        room = box.inset(2, 0)
        tick = room.cut_left(22, 10).centred(22, 22)
        self.plate(tick, GOLD if value else "well", "accent" if widget.hot else "quiet", 1.6, 4)
        if value:
            self.icon(tick.inset(3), "tick", INK)
        self.text(room, label, 17, "quiet" if disabled else "ink")
        return widget

    def _stepper(
        self, box: Box, label: str, step: Callable[[int], object], tip: str, signs: str, name: str = ""
    ) -> Widget:
        """A well between two small buttons, which are one stop for the keyboard."""

        def key(pressed: str) -> bool:
            if pressed in ("left", "right"):
                step(1 if pressed == "right" else -1)
            return pressed in ("left", "right")

        room = box.copy()
        ends = (room.cut_left(min(30, box.w / 4), 2), room.cut_right(min(30, box.w / 4), 2))
        for end, sign, way, word in zip(ends, signs.split(), (-1, 1), ("less", "more"), strict=True):
            arrow = self.area(end, f"{label}: {word}", partial(step, way), focusable=False)
            self.icon(end.centred(14, 14), sign, self.face(arrow))
        widget = self.area(room, label, tip=tip, key=name)
        widget.key = key
        self.plate(room, "well", "accent" if widget.hot else "line")
        return widget

    def choice(
        self,
        box: Box,
        label: str,
        options: Mapping[T, str],
        value: T,
        change: Callable[[T], object],
        tip: str = "",
        key: str = "",
    ) -> Widget:
        """One of several values, each with its name, stepped through in a ring. `label` is not drawn."""
        values = list(options)

        def step(way: int) -> None:
            if values:
                change(values[(values.index(value) + way) % len(values) if value in options else 0])

        widget = self._stepper(box, label, step, tip, "left right", key)
        widget.press = partial(step, 1)
        self.text(widget.box.inset(4, 0), options.get(value, str(value)), 16, face="semi", align="centre")
        return widget

    def number(
        self,
        box: Box,
        label: str,
        value: int,
        change: Callable[[int], object],
        low: int,
        high: int,
        step: int = 1,
        tip: str = "",
    ) -> Widget:
        """A whole number, stepped or typed. `change` only hears values in range. `label` is not drawn."""
        focus = self.focus

        def put(number: int, draft: str | None = None) -> None:
            focus.draft = draft
            if (bounded := max(low, min(high, number))) != value:
                change(bounded)

        def retype(draft: str) -> None:
            if draft.removeprefix("-").isdecimal() and len(draft) < 12:
                put(int(draft), draft if int(draft) <= high else str(high))
            elif draft in ("", "-"):
                focus.draft = draft

        def key(pressed: str) -> bool:
            if pressed == "backspace":
                retype((str(value) if focus.draft is None else focus.draft)[:-1])
            return pressed == "backspace" or fields.is_typing(pressed) or bool(stepping and stepping(pressed))

        widget = self._stepper(box, label, lambda way: put(value + way * step), tip, "minus plus")
        stepping, widget.key, widget.drag = widget.key, key, lambda _: None
        widget.typed = lambda digit: retype((focus.draft or "") + digit)
        shown = focus.draft if widget.focused and focus.draft is not None else str(value)
        place = self.text(widget.box.inset(3, 0), shown, 16, face="semi", align="centre")
        if widget.focused:
            self.fill(Box(place.right + 1, place.y + 2, 1.5, place.h - 3), "accent")
        return widget

    def slider(
        self,
        box: Box,
        label: str,
        value: float,
        change: Callable[[float], object],
        steps: int = 20,
        tip: str = "",
    ) -> Widget:
        """A share from 0 to 1. `label` is not drawn."""
        track = box.inset(10, 0).centred(box.w - 20, 6)

        def put(share: float) -> None:
            if (snapped := max(0, min(steps, round(share * steps))) / steps) != value:
                change(snapped)

        def key(pressed: str) -> bool:
            moves = {"left": -1 / steps, "right": 1 / steps, "home": -1, "end": 1}
            if pressed in moves:
                put(value + moves[pressed])
            return pressed in moves

        widget = self.area(box, label, tip=tip)
        widget.key, widget.drag = key, lambda point: put((point[0] - track.x) / track.w)
        self.plate(track, "line", radius=3)
        self.fill(Box(track.x + 2, track.y + 1, (track.w - 4) * value, 4), "accent")
        knob = Box(track.x + track.w * value - 9, track.centery - 9, 18, 18)
        self.plate(knob, CREAM if widget.hot else GOLD, INK, 1.6, 9)
        return widget

    def tabs(self, box: Box, options: Mapping[T, str], value: T, change: Callable[[T], object]) -> None:
        self.fill(Box(box.x, box.bottom - 1, box.w, 1))
        shares = [self.measure(name, 17, "semi") + 24 for name in options.values()]
        if max(shares) * len(shares) < box.w:
            shares = [1] * len(shares)
        for (option, name), place in zip(options.items(), box.columns(shares, 4), strict=True):
            widget = self.area(place, name, partial(change, option))
            if option == value or widget.hot:
                self.fill(place.copy().cut_bottom(4 if option == value else 2), "accent")
            colour = "accent" if option == value else "ink" if widget.hot else "quiet"
            self.text(place.inset(4, 0), name, 17, colour, "semi", "centre")

    def field(
        self,
        box: Box,
        label: str,
        value: str,
        change: Callable[[str], object],
        *,
        limit: int = 80,
        multiline: bool = False,
        hint: str = "",
        tip: str = "",
        default: bool = False,
    ) -> Widget:
        """Text to type in. `change` hears every edit; `hint` shows if it is empty. `label` is not drawn."""
        widget, size, room = self.area(box, label, tip=tip, default=default), self.px(16), box.inset(8, 4)
        pitch = text.line_height(size) / self.scale
        starts = fields.line_starts(value, size, self.px(room.w - 4)) if multiline else [0]
        editing = fields.Editing(value, change, self.focus, limit, starts, size, multiline)
        # The text slides just far enough to keep the caret in view.
        row, x = (editing.row, editing.x / self.scale) if widget.focused else (0, 0)
        left = room.x - (0 if multiline else max(0, x - room.w + 4))
        first = max(0, row + 1 - max(1, int(room.h / pitch)))
        top = room.y - first * pitch if multiline else room.centery - pitch / 2

        def point_at(point: Point) -> None:
            editing.place(int((point[1] - top) // pitch), (point[0] - left) * self.scale)

        widget.key, widget.typed, widget.drag = editing.key, editing.type, point_at
        self.plate(box, "well", "accent" if widget.hot else "line", 2 if widget.focused else 1.2)
        if not value:
            self.text(Box(room.x + 3, top, room.w - 3, pitch), hint, 16, "quiet", "italic")
        with self.clipped(box.inset(4, 2)):
            for number in range(first, min(len(starts), first + max(1, int(room.h / pitch)))):
                line, chosen = editing.line(number), widget.focused and self.focus.selected
                place = Box(left, top + number * pitch, self.measure(line), pitch)
                if chosen and line:
                    self.fill(place, GOLD)
                colour = INK if chosen else self.colour("ink", box.center)
                self.surface.blit(text.render(line, size, colour), self.real(place))
            if widget.focused:
                self.fill(Box(left + x, top + row * pitch + 1, 1.5, pitch - 1), "accent")
        return widget

    def labelled(self, box: Box, label: str, share: float = 0.45) -> Box:
        """Write a label in the left of a row. Returns the rest, for its control."""
        room = box.copy()
        self.text(room.cut_left(box.w * share, 8), label, 17)
        return room
