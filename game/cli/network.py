"""`atbay host` and `atbay join`."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from game.cli.arguments import Computers, Start
from game.cli.common import computers, one_of, open_start, reported
from game.storage.files import FileError

if TYPE_CHECKING:
    from game.model.questions import Answer
    from game.model.scenario import Scenario
    from game.model.state import State
    from game.play.referee import Report

REJOINING = 60.0
"""Seconds for which a guest with no window tries to find its host again."""

NoWindow = Annotated[bool, typer.Option("--no-window", help="Print the referee's JSON lines instead.")]
PlayerName = Annotated[str, typer.Option("--name", help="What the others call you.")]


@contextmanager
def _reported() -> Iterator[None]:
    from game.net.addresses import NetworkError

    with reported():
        try:
            yield
        except NetworkError as error:
            raise FileError(str(error)) from None


def _warn(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _print(reports: "Iterable[Report]", scenario: "Callable[[], Scenario]") -> None:
    from game.play.reports import json_lines

    word = None
    for report in reports:
        word = word or json_lines(scenario())
        for line in word(report):
            print(line, flush=True)


def _check_code(code: str | None) -> None:
    from game.net.addresses import plain_code
    from game.net.protocol import CODE_LIMIT

    if code is not None and not (plain_code(code) and len(code) <= CODE_LIMIT and code.isprintable()):
        raise FileError(f"--code: write from 1 to {CODE_LIMIT} letters or digits")


def host(
    scenario: Start,
    bind: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Listen only here, not on every address.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="0 is any that is free.")] = None,
    code: Annotated[str | None, typer.Option(metavar="WORD", help="What a guest must give.")] = None,
    seed: Annotated[int | None, typer.Option(help="For tests: a guest could work these dice out.")] = None,
    ai: Computers = None,
    clock: Annotated[
        int | None, typer.Option(min=0, max=3600, help="Seconds to answer in, before the computer does.")
    ] = None,
    wait: Annotated[
        float | None, typer.Option(min=0, help="Seconds before the computer plays for a guest who dropped.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from this battle's last hosted autosave, if it has one.")
    ] = False,
    name: PlayerName = "",
    no_window: NoWindow = False,
) -> None:
    """Host a scenario or a save. With no window, every side that --ai does not name waits for a guest."""
    from game.net.addresses import Address, parse_address, usual_bind
    from game.net.discovery import own_address
    from game.net.hosting.host import Host
    from game.net.hosting.keeping import hosted_in, last_hosted
    from game.net.hosting.lineup import usual_levels
    from game.net.hosting.server import Server
    from game.net.unattended import hosted_reports
    from game.play.saves import open_save
    from game.storage.saves import Save

    with _reported():
        _check_code(code)
        start = open_start(scenario)
        played = start.scenario if isinstance(start, Save) else start
        if resume and (path := last_hosted(played.name, code)):
            start = open_save(path)
            played = start.scenario
        hosted = isinstance(start, Save) and hosted_in(start.notes)
        levels = {} if no_window and not hosted else usual_levels(start)
        game = Host(start, levels | computers(played, ai), code, seed=seed, clock=clock, wait=wait)
        at = usual_bind()
        at = Address(at.host, game.earlier.port) if game.earlier else at
        if bind:
            at = parse_address(f"[{bind}]" if bind.count(":") > 1 and "[" not in bind else bind, at.port)
        server = Server(game, Address(at.host, at.port if port is None else port))
    if no_window:
        _warn(f"Hosting at {own_address(server.address)} with the code {game.door.code}")
        _print(hosted_reports(server, _warn), lambda: played)
        return

    from game.ui.app import run
    from game.ui.net.opening import own_lobby

    run(lambda app: own_lobby(app, server, name))


def join(
    address: Annotated[str, typer.Argument(metavar="HOST:PORT", help="As the host's screen shows it.")],
    code: Annotated[str, typer.Option(metavar="WORD", help="The host's code.")],
    side: Annotated[str | None, typer.Option(help="The side to play. With none, any that is free.")] = None,
    ai: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="With no window: random, recruit, veteran or master.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Take no seat.")] = False,
    name: PlayerName = "",
    no_window: NoWindow = False,
) -> None:
    """Join a hosted battle. Exits with 2 if turned away.

    With no window and no --ai, a --side is played from standard input, as by `referee --ask`.
    """
    import secrets
    from functools import partial

    from game.ai.levels import choose
    from game.model.components import Level
    from game.net.addresses import parse_address
    from game.net.joining.guest import Guest
    from game.net.joining.line import Dialler
    from game.net.unattended import joined_reports

    with _reported():
        _check_code(code)
        if ai and not no_window:
            raise FileError("--ai plays in place of a window, so it needs --no-window")
        if watch and (side or ai):
            raise FileError("--watch takes no seat, so it cannot go with --side or --ai")
        at, decide = parse_address(address), _ask if side else None
        if ai:
            level = one_of("--ai", "level", ai, get_args(Level))
            decide = partial(choose, level=level, seed=secrets.randbits(32))
        if no_window:
            guest = Guest(Dialler(at, 5, REJOINING), code, name or ai or "", side, watch=not decide)
            _print(joined_reports(guest, decide, _warn), lambda: guest.scenario)
            return
        guest = Guest(Dialler(at), code, name, side, watch)

    from game.ui.app import run
    from game.ui.net.lobby import LobbyScreen

    run(lambda app: LobbyScreen(app, guest))


def _ask(state: "State") -> "Answer":
    """Print the question, and read lines until one answers it."""
    from game.engine.battle import Battle, Refused
    from game.play.referee import Asking, Refusal, order_in
    from game.play.script import LONGEST_LINE, Command, Say, ScriptReader, Unreadable

    question, reader = state.question, ScriptReader(state.scenario)
    assert question
    while True:
        _print([Asking(state)], lambda: state.scenario)
        if not (text := sys.stdin.readline(LONGEST_LINE + 1)):
            raise FileError("<stdin>: ended before the battle did")
        try:
            line = reader.read(text)
            answer: Answer = order_in(state, line) if isinstance(line, Command) else ""
            if isinstance(line, Say) and (line.unit, line.question) == (question.unit, question.kind):
                answer = line.answer
            Battle(state).answer(answer)
        except Unreadable as fault:
            raise FileError(f"<stdin>: {fault}") from None
        except Refused as refused:
            _print([Refusal(0, refused.reason)], lambda: state.scenario)
        else:
            return answer
