"""Small positions for tests: a map, some fighters, a script."""

from game.model.grid import parse_square
from game.play.referee import Referee, Refusal
from game.storage.scenario import parse_scenario

FIELD = "\n".join(["." * 10] * 5)


def fighter(name, side, at, weapon="longsword", more="hp = 30"):
    return f'{{ id = "{name}", side = "{side}", at = "{at}", weapons = ["{weapon}"], {more} }}'


def scenario(*fighters, board=FIELD, more="", format=1):
    """With even dice, fighters act in the order given."""
    return parse_scenario(
        f"format = {format}\nmap = '''\n{board}\n'''\nunits = [{', '.join(fighters)}]\n{more}"
    )


def played(start, script=""):
    """The session after a script in which nothing is refused."""
    referee = Referee(start, {}, even=True)
    assert [report for report in referee.play(script.split(";")) if isinstance(report, Refusal)] == []
    session = referee.finished()
    session.notes.clear()
    for side in session.seats:
        session.seat(side, "human")
    return session


def refusals(start, script):
    reports = Referee(start, {}, even=True).play(script.split(";"))
    return [report.reason for report in reports if isinstance(report, Refusal)]


def squares(names):
    return tuple(parse_square(name) for name in names.split())
