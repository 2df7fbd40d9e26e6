"""A battle of the road: a site, a band of foes, and the goals that make it a question of distance."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from math import dist
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from game.model.campaign import Member
from game.model.components import Behaviour
from game.model.gear import SIZES
from game.model.grid import Grid, Prop, Square, space
from game.model.march.atlas import Atlas, BattleKind, Region
from game.model.march.run import Extra, RoadWay
from game.model.scenario import Goal, Line, Scenario, Side, Trigger, Unit
from game.play.march.foes import band_on
from game.play.march.sites import Post, Site, draw
from game.rules.ground import has_room, joined_to
from game.storage.scenario import usual_rules
from game.storage.scenario.names import as_name
from game.storage.scenario.spec import FORMAT
from game.words.translation import N_, _, ngettext, stock

OURS, THEIRS = "company", "foes"
CHEST = "strongbox"
"""The zone of that second goal."""
LATE_ROUND = 2
_THROUGH = 2
"""The fewest foes in the yard that lose a gate. Against a crowd, it takes half of them."""
_ACROSS = 3
_HELD = 3
_LAST = -10
"""An initiative below any that is rolled."""
_UNFIT = "*+|D"


class BattleTerms(NamedTuple):
    name: str
    question: str
    rounds: int | None
    """A hunt has no limit, or a hurt beast would win by running away."""
    weight: int
    """Its foes' points, in percent of a plain fight's."""
    extras: tuple[Extra, ...]
    zone: str = ""
    held: bool = False
    """The foes start with their wards ready. The company does wherever it deploys."""


_HOLDING: tuple[Extra, ...] = ("chest", "bounty", "unhurt", "wards")
_PRESSING: tuple[Extra, ...] = ("chest", "bounty", "unhurt", "swift")
TERMS: dict[BattleKind, BattleTerms] = {
    "gate": BattleTerms(
        N_("Hold the gate"),
        N_("The wall has a wide way through it and a poor one. Who can be spared for the second?"),
        5, 102, _HOLDING, "yard",
    ),
    "ford": BattleTerms(
        N_("Force the crossing"),
        N_("The bridge is quick and narrow, and the other way is wide and slow. They hold both."),
        6, 87, _PRESSING, "far_road", held=True,
    ),
    "ambush": BattleTerms(
        N_("Ambush"),
        N_("You are strung out, and they want the carter. You move first: close up before they close in."),
        5, 105, _HOLDING,
    ),
    "retreat": BattleTerms(
        N_("Guard the rear"),
        N_("You have a wounded stranger, who cannot be hurried. Where the road narrows, turn and ward."),
        6, 98, _HOLDING, "safe_road",
    ),
    "beast": BattleTerms(
        N_("Hunt the beast"),
        N_("The beast is most dangerous at one distance. Read its card, and keep nearer or farther."),
        None, 103, ("chest", "unhurt", "swift"),
    ),
    "line": BattleTerms(
        N_("Break the line"),
        N_("Their leader is behind a ready line. Draw out a ward, take a blow, or go round."),
        6, 104, ("chest", "unhurt", "swift"), "knoll", held=True,
    ),
    "hill": BattleTerms(
        N_("Take the hill"),
        N_("Whoever is on the top first can ward the other off it. Whoever is second must shove."),
        6, 100, _HOLDING, "hilltop",
    ),
    "den": BattleTerms(
        N_("Raid the den"),
        N_("Indoors there is little room for a spear, and less for a bow. One of them stands on the hoard."),
        6, 105, _PRESSING, "hoard",
    ),
}  # fmt: skip
ZONES = tuple(terms.zone for terms in TERMS.values() if terms.zone)
"""For the catalogue."""


def forwardness(member: Member) -> int:
    """How many squares ahead of its post it would stand: shooters behind, then the second rank."""
    held = member.weapons[0] if member.weapons else None
    if held and held.range and not held.thrown:
        return -2
    return -1 if held and held.reach and (held.farthest > 10 or held.hooks) else 0


class _Field:
    """Puts fighters on a site, one at a time."""

    def __init__(self, grid: Grid, site: Site, taken: set[Square]) -> None:
        self._grid, self._taken, self._count = grid, taken, Counter[str]()
        self.open = joined_to(grid, 1, [square for square in site.camp if square in grid.walkable][:1])

    def is_fit(self, square: Square) -> bool:
        return square in self.open and self._grid.rows[square[1]][square[0]] not in _UNFIT

    def post(self, member: Member, post: Post, side: str, ground: set[Square], forward: int) -> Unit:
        span, (dx, dy) = SIZES[member.profile.size].span, post.facing

        def misfit(at: Square) -> tuple[float, Square]:
            x, y = (at[axis] + (span - 1) / 2 - post.at[axis] for axis in (0, 1))
            return 5 * (x * dx + y * dy - forward) ** 2 + (x * dy - y * dx) ** 2, at

        free = {square for square in ground - self._taken if self.is_fit(square)}
        at = min((at for at in free if free.issuperset(space(at, span))), key=misfit)
        self._taken |= set(space(at, span))
        return Unit(replace(member.profile, side=side, team=side), at, member.weapons)

    def named(self, member: Member, alone: bool) -> Member:
        kind, title = member.profile.type, stock(member.profile.title) or as_name(member.profile.type)
        self._count[kind] += 1
        number = self._count[kind]
        name = title if alone else f"{title} {number}"
        return replace(member, profile=replace(member.profile, id=f"{kind}_{number}", name=name))


def battle_on(atlas: Atlas, region: Region, way: RoadWay, party: Sequence[Member]) -> Scenario:
    """The ground and the foes depend on the way alone, and not on who goes."""
    assert way.battle
    kind, terms, band, foes = way.battle, TERMS[way.battle], atlas.bands[way.id], band_on(atlas, way)
    wide = max(SIZES[foe.profile.size].span for foe in foes)
    grid, site = draw(kind, region.country, wide, Random(f"site {way.seed}"))
    chest = min(
        (s for s in grid.walkable if has_room(grid, s, 1) and s not in site.prize and s not in grid.fences),
        key=lambda square: (dist(square, site.chest), square),
    )
    field = _Field(grid, site, {chest})
    camp = {square for square in site.camp if field.is_fit(square)}
    ours, key = list[Unit](), ""
    if (charge := atlas.charges.get(kind)) and site.key:
        # The road's foes grow, and one blow of theirs must not end the battle.
        charge = replace(
            charge, profile=replace(charge.profile, max_hp=charge.profile.max_hp + way.points // 3)
        )
        ours.append(field.post(field.named(charge, True), site.key, OURS, camp, 0))
        key, camp = ours[0].profile.id, camp - {ours[0].at}
    early, late = _drawn_up(field, site, foes, kind, keyed=bool(site.key and not charge))
    for member, post in zip(sorted(party, key=forwardness, reverse=True), cycle(site.home)):
        ours.append(field.post(member, post, OURS, camp, forwardness(member) * (kind != "ambush")))
    zone = terms.zone
    zones = {zone: tuple(square for square in site.prize if square in field.open)} if zone else {}
    zones["camp"] = tuple(sorted(camp))
    triggers = []
    if late:
        horn = Line(_("More of them are coming up."))
        triggers.append(Trigger("round", round=LATE_ROUND, say=(horn,), reinforce=tuple(late)))
    if way.extra == "chest":
        zones[CHEST], grid = (chest,), Grid(grid.rows, (*grid.props, Prop("hoard", chest)))
        found = Line(_("The strongbox is yours, if you win."))
        triggers.append(Trigger("enter", side=OURS, zone=CHEST, say=(found,), highlight=()))
    deploy, rules = None if kind == "ambush" else "camp", usual_rules(FORMAT)
    return Scenario(
        name=stock(way.place),
        grid=grid,
        sides=(
            Side(OURS, _("The Company"), OURS, "blue", "human", deploy, wards_ready=bool(deploy)),
            Side(THEIRS, stock(band.name), THEIRS, "orange", "veteran", wards_ready=terms.held),
        ),
        units=(*ours, *early),
        rules=replace(rules, round_limit=terms.rounds + 1) if terms.rounds else rules,
        zones=zones,
        goals=_goals(kind, zone, key or early[0].profile.id, len(party), len(foes)),
        triggers=tuple(triggers),
        description=_(terms.name),
        briefing="\n\n".join(filter(None, (stock(band.text), _(terms.question), latecomers(triggers, OURS)))),
        highlight=zones.get(CHEST, ()),
        format=FORMAT,
    )


def _drawn_up(
    field: _Field, site: Site, foes: list[Member], kind: BattleKind, keyed: bool
) -> tuple[list[Unit], list[Unit]]:
    """The foes who are there at the start, and those who come late."""
    if not keyed and site.key:
        # Nobody's charge is cut down before the company has had a turn.
        foes = [replace(foe, profile=replace(foe.profile, initiative=_LAST)) for foe in foes]
    if kind == "retreat":
        # Pursuers who stopped to think at a ward would let the company stroll away.
        foes = [
            replace(foe, profile=replace(foe.profile, temper="reckless")) if forwardness(foe) > -2 else foe
            for foe in foes
        ]
    kinds, ground = Counter(foe.profile.type for foe in foes), field.open - set(site.camp)
    foes = [field.named(foe, kinds[foe.profile.type] == 1) for foe in foes]
    if kind == "den":
        foes.sort(key=lambda foe: (forwardness(foe) < -1, -foe.profile.cost))
    first = len(foes) - (len(foes) // 3 if site.late else 0)
    early = [field.post(foes[0], site.key, THEIRS, ground, 0)] if site.key and keyed else []
    if early and (zone := TERMS[kind].zone):
        stay = Behaviour(hold=zone)
        early[0] = replace(early[0], profile=replace(early[0].profile, behaviour=stay))
    for foe, post in zip(sorted(foes[len(early) : first], key=forwardness, reverse=True), cycle(site.away)):
        forward = forwardness(foe)
        early.append(
            field.post(foe, post, THEIRS, ground, 0 if kind == "line" and forward == -1 else forward)
        )
    return early, [field.post(foe, site.late, THEIRS, ground, 0) for foe in foes[first:] if site.late]


def _goals(kind: BattleKind, zone: str, key: str, party: int, foes: int) -> tuple[Goal, ...]:
    slay = Goal(OURS, "slay", unit=key)
    if not (rounds := TERMS[kind].rounds):
        return (slay,)
    delay = _("Delay the company to the end of round {rounds}").format(rounds=rounds)
    outlast, clock = Goal(OURS, "survive", rounds=rounds), Goal(THEIRS, "survive", rounds=rounds, text=delay)
    goals: dict[BattleKind, tuple[Goal, ...]] = {
        "gate": (outlast, Goal(THEIRS, "reach", zone, count=max(_THROUGH, (foes + 1) // 2))),
        "ford": (Goal(OURS, "reach", zone, count=min(_ACROSS, party)), clock),
        "ambush": (outlast, Goal(THEIRS, "slay", unit=key)),
        "retreat": (Goal(OURS, "escort", zone, key), clock),
        "line": (slay, clock),
        "hill": (Goal(OURS, "hold", zone, rounds=_HELD), Goal(THEIRS, "hold", zone, rounds=_HELD), clock),
        "den": (Goal(OURS, "reach", zone), clock),
    }
    return goals[kind]


def latecomers(triggers: Sequence[Trigger], ours: str) -> str:
    """How many foes are to come, and when."""
    due = Counter(
        trigger.round
        for trigger in triggers
        for unit in trigger.arrivals
        if trigger.on == "round" and trigger.round and unit.profile.side != ours
    )
    return " ".join(
        ngettext(
            "{count} more enemy comes in round {round}.", "{count} more enemies come in round {round}.", count
        ).format(count=count, round=number)
        for number, count in due.items()
    )
