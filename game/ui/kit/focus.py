"""What a screen remembers of its widgets between frames, and how input finds the widget it is meant for."""

from collections.abc import Callable

import pygame
from msgspec import Struct, field

from game.ui.kit.keys import chord
from game.ui.kit.layout import Box, Point

Press = Callable[[], object]
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
WHEEL_STEP = 56


class Scroll(Struct):
    box: Box = field(default_factory=Box)
    height: float = 0
    offset: float = 0

    @property
    def limit(self) -> float:
        return self.height - self.box.h if self.height > self.box.h + 1 else 0

    def move(self, distance: float) -> None:
        self.offset = max(0, min(self.limit, self.offset + distance))

    def reveal(self, box: Box) -> None:
        """Bring into view something that was last drawn at `box`."""
        self.move(min(box.top - self.box.top - 4, max(0, box.bottom - self.box.bottom + 4)))


class Widget(Struct):
    """Something on the screen that the mouse or keyboard can reach."""

    id: str
    label: str
    box: Box
    seen: Box
    """The part that is not scrolled out of view."""
    press: Press | None = None
    tip: str = ""
    disabled: str = ""
    action: str = ""
    default: bool = False
    focusable: bool = True
    scroll: Scroll | None = None
    drag: Callable[[Point], object] | None = None
    """Told where the mouse is, from the moment its button goes down until it comes up."""
    key: Callable[[str], bool] | None = None
    """Offered each key while focused; says whether it took it."""
    typed: Callable[[str], object] | None = None
    double: Press | None = None
    browse: Press | None = None
    """Called when an arrow lands on it, in a list whose choice follows the focus."""
    chosen: bool = False
    hover: bool = False
    focused: bool = False
    held: bool = False

    @property
    def hot(self) -> bool:
        """Whether the mouse or the keyboard is on it."""
        return self.hover or self.focused


class Focus:
    def __init__(self) -> None:
        self.widgets: list[Widget] = []
        self.grounds: list[Box] = []
        self.scrolling: list[Scroll] = []
        """All three as last drawn."""
        self.scrolls: dict[str, Scroll] = {}
        self.id: str | None = None
        self.held: str | None = None
        self.caret = 0
        self.selected = False
        """Whether the focused field's whole text is selected, so that typing replaces it."""
        self.draft: str | None = None
        """The digits typed so far in the focused number field."""
        self._last_box: Box | None = None

    def find(self, widget_id: str | None) -> Widget | None:
        return next((widget for widget in self.widgets if widget.id == widget_id), None)

    @property
    def widget(self) -> Widget | None:
        return self.find(self.id)

    def at(self, point: Point) -> Widget | None:
        return next((widget for widget in reversed(self.widgets) if widget.seen.collidepoint(point)), None)

    def control_at(self, point: Point) -> Widget | None:
        """As `at`, but looking through tips."""
        controls = (w for w in reversed(self.widgets) if w.press or w.drag or w.disabled)
        return next((widget for widget in controls if widget.seen.collidepoint(point)), None)

    def covers(self, point: Point) -> bool:
        """Whether a widget or panel lies between the mouse and the board."""
        return bool(self.at(point)) or any(ground.collidepoint(point) for ground in self.grounds)

    def give(self, widget: Widget | None) -> None:
        self.id, self._last_box = (widget.id, widget.box) if widget else (None, None)
        self.caret, self.selected, self.draft = 10**9, True, None
        if widget and widget.scroll:
            widget.scroll.reveal(widget.box)

    def settle(self) -> bool:
        """If the focused widget has gone, focus what is nearest to where it was. Says whether it had gone."""
        if self.id is None or self.widget:
            return False
        was = pygame.Vector2((self._last_box or Box()).center)
        near = (widget for widget in self.widgets if widget.focusable and widget.seen and not widget.typed)
        self.give(min(near, key=lambda widget: was.distance_to(widget.box.center), default=None))
        return True

    def tab(self, step: int) -> None:
        stops, now = [widget for widget in self.widgets if widget.focusable], self.widget
        if now and now.focusable:
            self.give(stops[(stops.index(now) + step) % len(stops)])
        elif stops:
            self.give(stops[min(step, 0)])

    def arrow(self, key: str) -> None:
        """Move to the nearest widget that way; past the last one in a scrolling area, scroll it."""
        chosen = next((widget for widget in self.widgets if widget.browse and widget.chosen), None)
        now, (across, down) = self.widget or chosen, ARROWS[key]
        stops = [widget for widget in self.widgets if widget.focusable and widget is not now]
        if not now:
            self.give(next((widget for widget in stops if widget.default), stops[0] if stops else None))
            return
        ahead = [(cost, w) for w in stops if (cost := _distance(now.box, w.box, across, down)) is not None]
        within = [(cost, w) for cost, w in ahead if down and now.scroll and w.scroll is now.scroll]
        if choices := within or [(cost, widget) for cost, widget in ahead if widget.seen]:
            nearest = min(choices, key=lambda choice: choice[0])[1]
            self.give(chosen if across and chosen and nearest.browse else nearest)
        elif down and now.browse:
            self.give(now)
        elif down:
            self.tab(down)
        if (landed := self.widget) and landed.browse and down:
            landed.browse()

    def scroll_at(self, point: Point) -> Scroll | None:
        return next((scroll for scroll in reversed(self.scrolling) if scroll.box.collidepoint(point)), None)

    def page(self, step: int) -> bool:
        """Turn a page of the area that holds the focus, or else of the last that has more to show."""
        now = self.widget
        areas = [*self.scrolling, *([now.scroll] if now and now.scroll else [])]
        scroll = next((scroll for scroll in reversed(areas) if scroll.limit), None)
        if scroll:
            scroll.move(step * scroll.box.h * 0.85)
        return bool(scroll)

    def offer(self, event: pygame.Event) -> bool:
        """Offer a key press, or typed text, to the focused widget."""
        now = self.widget
        if not now or now.disabled:
            return False
        if event.type == pygame.TEXTINPUT and now.typed:
            now.typed(event.text)
            return True
        return event.type == pygame.KEYDOWN and bool(now.key and now.key(chord(event)))


def _distance(start: Box, end: Box, across: int, down: int) -> float | None:
    """How far `end` lies in a direction, with sideways distance counting for more; None if it is behind."""
    gap_x = max(end.left - start.right, start.left - end.right)
    gap_y = max(end.top - start.bottom, start.top - end.bottom)
    along, aside = (gap_x, gap_y) if across else (gap_y, gap_x)
    if along < -2 or (end.centerx - start.centerx) * across + (end.centery - start.centery) * down <= 0:
        return None
    drift = abs(end.top - start.top) if across else abs(end.left - start.left)
    return along + (200 + 2 * aside if aside >= 0 else 0) + drift * 0.01
