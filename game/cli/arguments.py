"""The arguments and options that subcommands share."""

from typing import Annotated

import typer

ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A file, or a scenario's name.")]
Start = Annotated[str, typer.Argument(metavar="SCENARIO", help="A file, a scenario's name, or a save.")]
Computers = Annotated[
    list[str] | None,
    typer.Option("--ai", metavar="SIDE=LEVEL", help="Give a side to random, recruit, veteran or master."),
]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.")]

_PANEL = "In a campaign"
At = Annotated[
    str | None,
    typer.Option(metavar="BATTLE", help="Start there, with a plausible company.", rich_help_panel=_PANEL),
]
WithCompany = Annotated[
    bool,
    typer.Option("--company", help="The same, when SCENARIO is one of its battles.", rich_help_panel=_PANEL),
]
Hardness = Annotated[
    str | None, typer.Option("--difficulty", help="easy, normal or hard.", rich_help_panel=_PANEL)
]
Flags = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="FLAG",
        help='Start with it so: spared, gold=3, "tom is dead".',
        rich_help_panel=_PANEL,
    ),
]
