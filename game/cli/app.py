"""The table of subcommands."""

from typing import Annotated

import typer

from game.cli import authoring, packs, tiled
from game.cli.common import prepare
from game.cli.march import march
from game.cli.network import host, join
from game.cli.play import play
from game.cli.referee import referee
from game.cli.simulate import simulate

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(play)
app.command()(referee)
app.command()(simulate)
app.command()(march)
app.command()(host)
app.command()(join)
authoring.register(app)
tiled.register(app)
packs.register(app)


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """At Bay, a tactics game about distance. With no command, it opens at the menu."""
    prepare()
    if version:
        from game import VERSION

        print(f"At Bay {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from game.ui.app import run

        run()
