"""The ways on offer at a step. The battles follow from the seed alone, so a shared seed is a shared road."""

from random import Random
from typing import get_args

from game.model.march.atlas import Atlas, BattleKind, FoeBand, Region
from game.model.march.run import MarchRun, Risk, RoadWay
from game.play.march.battles import TERMS
from game.play.march.events import can_happen
from game.rules.people.market import rare_left

RISKS: dict[Risk, tuple[int, int]] = {"low": (85, 65), "fair": (100, 100), "high": (117, 150)}
"""The foes' points and the pay, in percent."""
_EXTRA_ODDS = 0.65
_EXTRA_PAY = 35
_PRIZE_ODDS = 0.3
"""That a high risk is paid mostly with a rare piece."""
_PRIZE_PAY = 40
_SET_PIECE_PAY = 130


def _round(crowns: float) -> int:
    return 5 * round(crowns / 5)


def ways_at(atlas: Atlas, run: MarchRun) -> tuple[RoadWay, ...]:
    region = atlas.regions[run.regions[run.leg]]
    step, seed = region.road[run.step], f"{run.seed} {run.leg} {run.step} {run.setbacks}"
    luck, before = Random(f"step {seed}"), [kind for kinds in region.road[: run.step] for kind in kinds]
    # Dealt from decks that last the whole region, so that nothing comes twice before all has come once.
    deck = Random(f"decks {run.seed} {run.leg}")
    places = deck.sample(region.places, len(region.places))
    bands = [band for band in atlas.bands.values() if region.id in band.regions]
    bands = deck.sample(bands, len(bands))
    kinds = [kind for kind in get_args(BattleKind) if any(kind in band.battles for band in bands)]
    deck.shuffle(kinds)
    risks = sorted(luck.sample(list(RISKS), step.count("battle")), key=list(RISKS).index)
    ways = list[RoadWay]()
    for number, kind in enumerate(step):
        so_far, own = [*before, *step[:number]], f"{seed} {number}"
        place = places[sum(each != "event" for each in so_far) % len(places)]
        if kind == "battle":
            battle = kinds[so_far.count(kind) % len(kinds)]
            fit = [band for band in bands if battle in band.battles]
            band = luck.choice([band for band in fit if all(way.id != band.id for way in ways)] or fit)
            ways.append(battle_way(atlas, run, band, battle, risks.pop(0), place, own))
        elif kind == "set_piece":
            ways += _set_piece(atlas, run, region, number, own)
        elif kind == "market":
            ways.append(RoadWay(kind, "", place, own))
        elif event := _event(atlas, run, kind == "camp", {way.id for way in ways}, own):
            ways.append(RoadWay(kind, event, place if kind == "camp" else atlas.events[event].name, own))
    urgent = [way for way in ways if way.kind == "event" and atlas.events[way.id].urgent]
    # A long road of an author's may use up every event.
    return tuple(urgent or ways) or (RoadWay("market", "", places[0], seed),)


def battle_way(
    atlas: Atlas, run: MarchRun, band: FoeBand, kind: BattleKind, risk: Risk, place: str, seed: str
) -> RoadWay:
    region, luck = atlas.regions[run.regions[run.leg]], Random(f"battle {seed}")
    (first, last), (danger, reward) = region.points, RISKS[risk]
    fights = [at for at, step in enumerate(region.road) if "battle" in step]
    along = min(1, max(0, run.step - fights[0]) / max(1, fights[-1] - fights[0])) if fights else 0
    points = round((first + (last - first) * along) * danger / 100 * TERMS[kind].weight / 100)
    extras = [extra for extra in TERMS[kind].extras if extra != "bounty" or band.leader]
    extra = luck.choice(extras) if luck.random() < _EXTRA_ODDS else None
    pay = region.pay * reward / 100 * luck.uniform(0.9, 1.1)
    rare = rare_left(run.company, atlas.lore)
    prize = luck.choice(rare) if risk == "high" and luck.random() < _PRIZE_ODDS and rare else None
    pay, extra_pay = pay * _PRIZE_PAY / 100 if prize else pay, region.pay * _EXTRA_PAY / 100 if extra else 0
    return RoadWay(
        "battle", band.id, place, seed, kind, points, risk, _round(pay), prize, extra, _round(extra_pay)
    )


def _set_piece(atlas: Atlas, run: MarchRun, region: Region, number: int, seed: str) -> list[RoadWay]:
    pieces = [piece for piece in atlas.set_pieces.values() if piece.region == region.id]
    Random(f"set pieces {run.seed} {run.leg}").shuffle(pieces)
    pay = _round(region.pay * _SET_PIECE_PAY / 100)
    return [
        RoadWay("set_piece", piece.id, piece.scenario.name, seed, risk="high", pay=pay)
        for piece in pieces[number : number + 1]
    ]


def _event(atlas: Atlas, run: MarchRun, camp: bool, taken: set[str], seed: str) -> str:
    """One that waits on an earlier choice comes first, so that a story which is begun is finished."""
    fit = [
        event
        for event in atlas.events.values()
        if event.camp == camp and event.id not in taken and (camp or event.id not in run.seen)
        and can_happen(event, run, seed)
    ]  # fmt: skip
    fit.sort(key=lambda event: Random(f"event {run.seed} {event.id}").random())
    fit.sort(
        key=lambda event: (
            run.seen.index(event.id) if event.id in run.seen else -1,
            not event.urgent,
            set(event.when.flags).isdisjoint(run.flags),
        )
    )
    return fit[0].id if fit else ""
