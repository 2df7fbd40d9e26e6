"""Opening a screen by its name. It is imported only then, so that the title appears at once."""

from pkgutil import resolve_name

from game.ui.kit.screen import Shell


def enter(app: Shell, opens: str, *arguments: object) -> None:
    """`opens` is `module:name`, under `game.ui`, of what takes the app and returns a screen, or None."""
    if screen := resolve_name(f"game.ui.{opens}")(app, *arguments):
        app.push(screen)
