"""Which widget is explaining itself."""

from game.ui.kit.focus import Focus, Widget
from game.ui.routing import Router

DELAY = 0.3


class Tips:
    def __init__(self, router: Router) -> None:
        self._router = router
        self._hovered: tuple[str | None, float] = (None, 0)
        self._hushed_at: tuple[int, int] | None = None

    def _pointed_at(self, focus: Focus) -> Widget | None:
        """The widget with something to explain that the mouse, or else the keyboard, is on."""
        router, point = self._router, self._router.point
        widget = focus.at(point) if point else focus.widget if router.keyboard else None
        return widget if widget and widget.seen and (widget.tip or widget.disabled) else None

    def hush(self, focus: Focus) -> None:
        """Until the mouse moves to another widget: a tip would cover what a click or key has just done."""
        if point := self._router.point:
            widget = focus.at(point)
            self._hovered, self._hushed_at = (
                (widget.id if widget else None, float("-inf")),
                self._router.mouse,
            )

    def age(self, focus: Focus, seconds: float) -> bool:
        """Says whether a tip has just come due."""
        if self._router.point and self._router.mouse == self._hushed_at:
            return False
        widget, (was, waited) = self._pointed_at(focus), self._hovered
        waited = waited if widget and widget.id == was else 0
        self._hovered, self._hushed_at = (widget.id if widget else None, waited + seconds), None
        return bool(widget) and waited < DELAY <= waited + seconds

    def showing(self, focus: Focus) -> Widget | None:
        widget, (was, waited) = self._pointed_at(focus), self._hovered
        return widget if widget and widget.id == was and waited >= DELAY else None
