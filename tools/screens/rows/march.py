"""The screens of the March, some way along the road. No battle is played to get there."""

from msgspec.structs import replace

from game.model.march.atlas import WayKind
from game.model.march.run import ChronicleEntry
from game.model.orders import END
from game.play.march.keeping import Keeper
from game.play.march.road import ways_at
from game.play.march.run import March
from game.storage.march.atlas import stock_atlas
from game.storage.march.record import read_honours
from game.ui.app import App
from game.ui.march.annals import AnnalsScreen
from game.ui.march.battle import MarchBattle
from game.ui.march.outset import OutsetScreen
from game.ui.march.trek import Trek
from game.ui.march.withdrawal import WithdrawalScreen
from tools.screens.rows import row
from tools.screens.rows.company import veterans


def marched(awkward: bool, leg: int, kind: WayKind, **changes: object) -> March:
    """At the last step of a region that offers a way of this kind."""
    atlas, company = stock_atlas(), veterans(awkward)
    run = March.begin(atlas, next(iter(atlas.starts)), 4711).run
    regions, dead = [atlas.regions[id] for id in run.regions], (company.dead[0].person.name,)
    step = max(at for at, kinds in enumerate(regions[leg].road) if kind in kinds)
    chronicle = tuple(
        ChronicleEntry(
            region.name,
            kinds[0],
            region.places[at % len(region.places)],
            result="won" if kinds[0] in ("battle", "set_piece") else None,
            rounds=4,
            died=dead * ((number, at) == (0, 2)),
            leg=number,
            step=at,
        )
        for number, region in enumerate(regions)
        for at, kinds in enumerate(region.road)
        if (number, at) < (leg, step)
    )
    company = replace(company, people=company.people[:7])
    run = replace(run, company=company, leg=leg, step=step, heart=2, told=(), chronicle=chronicle)
    return March(atlas, replace(run, ways=ways_at(atlas, run), **changes))


def taken(march: March, kind: WayKind) -> March:
    return march.choose(max(at for at, way in enumerate(march.run.ways) if way.kind == kind))


def show(app: App, march: March) -> Trek:
    trek = Trek(app, Keeper(), march)
    trek.keeper.begin(march)
    trek.show()
    return trek


@row
def march_outset(app: App, awkward: bool) -> None:
    if awkward:
        march_ending(app, awkward)
        march_road(app, awkward)
    app.push(screen := OutsetScreen(app))
    screen.type_seed("4711")


@row
def march_opening(app: App, awkward: bool) -> None:
    show(app, March.begin(stock_atlas(), "hedgers", 4711, 0 if awkward else 1))


@row
def march_road(app: App, awkward: bool) -> None:
    show(app, marched(awkward, 1, "set_piece" if awkward else "battle"))


@row
def march_event(app: App, awkward: bool) -> None:
    kind: WayKind = "camp" if awkward else "event"
    show(app, taken(marched(awkward, 1, kind), kind))


@row
def march_growth(app: App, awkward: bool) -> None:
    show(app, marched(awkward, 2, "battle", owed=(veterans(awkward).people[0].id,)))


@row
def march_muster(app: App, awkward: bool) -> None:
    show(app, taken(marched(awkward, 2, "battle"), "battle"))


@row
def march_battle(app: App, awkward: bool) -> None:
    march = taken(marched(awkward, 0, "battle"), "battle")
    march, keeper = march.set_out(march.scenario()), Keeper()
    keeper.begin(march)
    session = keeper.session(march)
    while (question := session.state.question) and not march.can_withdraw(session.state):
        session.answer(question.options[0] if question.options else END)
    keeper.note(session)
    Trek(app, keeper, march).show()


@row
def march_withdrawal(app: App, awkward: bool) -> None:
    march_battle(app, awkward)
    battle = app.top
    assert isinstance(battle, MarchBattle)
    app.push(WithdrawalScreen(battle.trek, battle.session))


@row
def march_ending(app: App, awkward: bool) -> None:
    march = marched(awkward, 2, "set_piece")
    march = March(march.atlas, replace(march.run, heart=0) if awkward else replace(march.run, leg=3, step=0))
    show(app, march).keep(march)


@row
def march_annals(app: App, awkward: bool) -> None:
    march_ending(app, awkward)
    app.push(AnnalsScreen(app, stock_atlas(), read_honours().finished))
