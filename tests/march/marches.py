"""Marches put where a test wants them."""

from msgspec.structs import replace

from game.model.components import Position
from game.model.march.run import RoadWay
from game.model.questions import AskOrder
from game.play.march.road import battle_way
from game.play.march.run import March
from game.storage.march.atlas import stock_atlas

ATLAS = stock_atlas()


def on_the_road(seed=1, start="gate_guard", atlas=ATLAS, rank=1, **changes):
    march = March.begin(atlas, start, seed, rank)
    return March(atlas, replace(march.run, **{"told": ()} | changes))


def taking(way, **changes):
    return on_the_road(way=way, ways=(), **changes)


def at_battle(kind="hill", band="footpads", seed="1", extra=None, **changes):
    march = on_the_road(**changes)
    way = battle_way(ATLAS, march.run, ATLAS.bands[band], kind, "fair", "Here", seed)
    return taking(replace(way, extra=extra, extra_pay=20 * bool(extra)), **changes)


def at_event(id, seed="1", **changes):
    return taking(RoadWay("event", id, "Here", seed), **changes)


def begun(march):
    return march.set_out(march.scenario())


def to_our_turn(session):
    while not (
        isinstance(session.state.question, AskOrder) and session.is_human(session.state.question.unit)
    ):
        session.poll() or session.answer(session.state.question.options[0])
    return session


def changed(session, down=(), at=None, **parts):
    """The battle with some fighters down or moved."""
    state = session.state
    fighters = [replace(f := state.fighters[id], health=replace(f.health, hp=0)) for id in down]
    fighters += [replace(state.fighters[id], position=Position(to)) for id, to in (at or {}).items()]
    session.battle.restore(replace(state.imagine(*fighters), **parts))
    return session
