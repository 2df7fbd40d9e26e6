"""What a battle comes to: its pay, its cost in heart, and who is promoted."""

from collections.abc import Collection

from msgspec.structs import replace

from game.model.campaign import Promotion
from game.model.events import Event
from game.model.march.atlas import Atlas, WayKind
from game.model.march.run import ChronicleEntry, MarchRun, Result, RoadWay, Told
from game.model.people.company import Fate, Person
from game.model.state import State
from game.play.march import extras
from game.rules.people.aftermath import aftermath
from game.rules.people.growth import promotions_offered
from game.rules.story import ending


def heart_lost(kind: WayKind, result: Result) -> int:
    """A set piece costs one more, so that a camp cannot pay for trying it for ever."""
    return 0 if result == "won" else 1 + (result == "routed") + (kind == "set_piece")


def promotions_on(way: RoadWay) -> int:
    """How many a victory earns."""
    return 1 + (way.risk == "high")


def offered_to(atlas: Atlas, run: MarchRun, person: Person) -> list[Promotion]:
    return promotions_offered(person, atlas.lore, f"{run.seed} {len(person.promotions)}")


def _feats(fate: Fate) -> int:
    return 2 * fate.deeds.felled + fate.deeds.wards


def _merit(fate: Fate) -> tuple[float, int]:
    """Deeds count for less in one who has been promoted often, so that everyone's turn comes."""
    had = len(fate.person.promotions)
    return (2 + _feats(fate)) / (1 + had) ** 1.5, -had


def _kill(state: State, party: Collection[str]) -> tuple[str, str] | None:
    """The names of the one of the party who felled a quarry, and of that quarry."""
    goals = (goal for goal in state.scenario.goals if goal.kind == "slay")
    for quarry in filter(None, (state.fighters.get(goal.unit or "") for goal in goals)):
        if quarry.fallen and (by := quarry.health.felled_by) and by in party:
            return state.fighters[by].profile.name, quarry.profile.name
    return None


def reckoned(
    atlas: Atlas, run: MarchRun, state: State, happened: tuple[Event, ...], result: Result
) -> tuple[MarchRun, ChronicleEntry]:
    """The run after the battle on its way, and the line for its chronicle."""
    assert run.way
    way, won, stakes = run.way, result == "won", atlas.ranks[run.rank].stakes
    extra = bool(won and way.extra and extras.standing(way.extra, state, happened) == "met")
    pay, prizes = (way.pay + way.extra_pay * extra) * won, [way.prize] if won and way.prize else []
    after = aftermath(
        run.company, state, happened, atlas.lore, stakes, way.seed, won=won, pay=pay, prizes=prizes
    )
    best = [fate.person for fate in sorted(after.fates, key=_merit, reverse=True) if won and not fate.died]
    promoted = [person.id for person in best if offered_to(atlas, run, person)]
    most = max(1, *map(_feats, after.fates))
    foremost = [fate.person.name for fate in after.fates if won and _feats(fate) == most]
    who, quarry = (won and _kill(state, run.party)) or (foremost[0] if len(foremost) == 1 else "", "")
    words = ending(state) if state.ended else ""
    entry = ChronicleEntry(
        atlas.regions[run.regions[run.leg]].name,
        way.kind,
        way.place,
        what=atlas.bands[way.id].name if way.kind == "battle" else "",
        who=who,
        result=result,
        rounds=state.round.number,
        extra=extra,
        died=tuple(fate.person.name for fate in after.fates if fate.died),
        quarry=quarry,
        carried=tuple(fate.person.name for fate in after.fates if fate.fell and not fate.died),
    )
    run = replace(
        run,
        company=after.company,
        aftermath=after,
        heart=max(0, run.heart - heart_lost(way.kind, result)),
        owed=tuple(promoted[: promotions_on(way)]),
        told=(Told(state.scenario.name, words),) if words else (),
        flags=run.flags | state.flags,
    )
    return run, entry
