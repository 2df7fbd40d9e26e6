"""The figures and passing effects as they are at this instant, and the glides that move them."""

from zlib import crc32

from msgspec import Struct
from pygame import Vector2

from game.model.questions import AskBlow
from game.model.state import Fighter, Lying, State
from game.ui.art.figures import snapped
from game.ui.art.icons import conditions
from game.ui.art.outfit import Outfit, outfit_of, weapon_look
from game.ui.art.poses import Layer
from game.ui.board.overlays import colour_of
from game.words.names import short_names

GESTURES = ("twist", "lag", "wrist", "slide", "push_x", "push_y", "rise", "shake", "swell")
"""Movement for show, which reduced motion leaves out."""
_CUTS = ("x", "y", "turn", "ward", "gap")
"""Movement that must happen, which reduced motion makes at once."""
_TURNING_AT_ONCE = 2
_NEAR = 4


def middle(fighter: Fighter) -> Vector2:
    """Its centre, in squares."""
    return Vector2(fighter.at) + Vector2(fighter.position.span / 2)


def bearing(start: Vector2, end: Vector2) -> float:
    return (end - start).as_polar()[1]


def luck(name: str) -> int:
    """A number that a name always gives, for scattering things the same way every time."""
    return crc32(name.encode(errors="replace"))


def resting_place(lying: Lying) -> tuple[Vector2, float]:
    """Where a dropped weapon lies, and at what angle: down one side, clear of a fighter's face and name."""
    whim = luck(f"{lying.weapon.id}{lying.at}")
    angle = 90 + 180 * (whim % 2) + 22.5 * (whim // 2 % 3 - 1)
    return Vector2(lying.at) + Vector2(0.9 - 0.8 * (whim % 2), 0.5), angle


class Actor(Struct, eq=False):
    """A fighter's figure. Places are in squares, angles in degrees, and small shifts in 80ths of a square."""

    fighter: Fighter
    outfit: Outfit
    x: float = 0
    y: float = 0
    hp: float = 0
    heading: float = 0
    """The direction it is baked facing."""
    turn: float = 0
    """How far it has yet to turn to `heading`."""
    twist: float = 0
    lag: float = 0
    """The cloak's or tail's twist."""
    wrist: float = 0
    slide: float = 0
    """The weapon's own turn, and its travel along its length."""
    slack: float = 0
    """Above 0 while its bowstring is empty."""
    choked: bool = False
    """Whether it has drawn a polearm back, for a foe who is inside its point."""
    push_x: float = 0
    push_y: float = 0
    flash: float = 0
    alpha: float = 1
    lying: bool = False
    drained: float = 0
    """How far a dead figure has gone to sepia."""
    ward: float = 0
    """How far its ward line has grown."""
    gap: float = 0
    breach: Vector2 | None = None
    """A passed ward's line is open for `gap` squares round `breach`."""

    @property
    def place(self) -> Vector2:
        return Vector2(self.x, self.y)

    @property
    def astir(self) -> bool:
        """Whether its layers are out of their resting pose."""
        moved = self.turn or self.twist or self.lag or self.wrist or self.slide
        return bool(moved or self.slack or self.flash or 0 < self.ward < 1)

    @property
    def weapon(self) -> str:
        return weapon_look(self.fighter.weapon)


class Effect(Struct, eq=False):
    """A picture, or else a word, that lasts `life` seconds more and fades over its last `fading`."""

    x: float
    y: float
    life: float
    fading: float
    layer: Layer | None = None
    angle: float = 0
    height: float = 0
    swell: float = 1
    word: str = ""
    colour: str = ""
    size: int = 0
    rise: float = 0


class Skid(Struct, eq=False):
    """The weapon last dropped, and how far it is from lying still."""

    lying: Lying
    push_x: float = 0
    push_y: float = 0
    twist: float = 0


class _Glide(Struct):
    start: float
    end: float
    seconds: float
    even: bool
    age: float = 0
    """Negative while it waits to begin."""


class Stage:
    def __init__(self, state: State) -> None:
        self.actors: dict[str, Actor] = {}
        self.effects: list[Effect] = []
        self.reduced_motion = False
        self.shake = 0.0
        self.skid: Skid | None = None
        self._glides: dict[tuple[object, str], _Glide] = {}
        self.cut_to(state)

    @property
    def moving(self) -> bool:
        return bool(self._glides or self.effects)

    def cut_to(self, state: State) -> None:
        """Stop everything, and stand every figure where `state` has it."""
        self._glides.clear()
        self.effects.clear()
        self.shake, self.skid = 0, None
        before, self.actors = self.actors, {}
        self.settle(state, at_once=True)
        for unit, actor in self.actors.items():
            if actor.lying and unit in before and before[unit].lying:
                actor.heading = before[unit].heading

    def show(self, state: State) -> None:
        """Take `state` for what is drawn, leaving the figures where they are."""
        self.state = state
        self.names = short_names(tuple(fighter.profile.name for fighter in state.fighters.values()))
        self._signs: dict[Actor, list[str]] = {}
        for unit, fighter in state.fighters.items():
            if unit in self.actors:
                actor = self.actors[unit]
                if actor.fighter.profile is not fighter.profile:
                    actor.outfit = outfit_of(fighter.profile, colour_of(state, fighter))
                actor.fighter = fighter
            else:
                actor = self.actors[unit] = Actor(
                    fighter, outfit_of(fighter.profile, colour_of(state, fighter))
                )
                actor.heading = snapped(luck(unit) % 360) if fighter.down else 0
                self._rest(actor)

    def signs(self, actor: Actor) -> list[str]:
        """The icons of its conditions."""
        if actor not in self._signs:
            self._signs[actor] = conditions(self.state, actor.fighter)
        return self._signs[actor]

    def settle(self, state: State, at_once: bool = False) -> None:
        """Come to `state` at the end of a beat. Whatever is still gliding goes on."""
        self.show(state)
        self.actors = {unit: self.actors[unit] for unit in state.fighters}
        for actor in self.actors.values():
            self._rest(actor)
        self.face_foes(list(self.actors.values()), at_once)

    def _rest(self, actor: Actor) -> None:
        fighter = actor.fighter
        x, y = middle(fighter)
        actor.lying = fighter.fallen or fighter.stance.prone
        # A ward is spent once it is offered, but its line must stay while the mover decides how to meet it.
        question = self.state.question
        ward = bool(fighter.ward) or (isinstance(question, AskBlow) and question.warder == fighter.id)
        rest = {"x": x, "y": y, "hp": fighter.health.hp, "drained": fighter.fallen, "ward": ward}
        if fighter.gone or (fighter.down and not self.state.grid.brinks.isdisjoint(fighter.squares)):
            rest["alpha"] = 0
        for name, value in rest.items():
            if (actor, name) not in self._glides:
                setattr(actor, name, float(value))

    def face(self, actor: Actor, angle: float, seconds: float = 0.12) -> None:
        angle = snapped(angle)
        if angle != actor.heading:
            actor.turn = (actor.heading + actor.turn - angle + 180) % 360 - 180
            actor.heading = angle
            self.glide(actor, seconds, turn=0)

    def face_foes(self, actors: list[Actor], at_once: bool = False) -> None:
        """Turn each to its nearest foe. Only a few turn slowly, since that is costly to draw."""
        standing = [
            (a.fighter.profile.team, middle(a.fighter)) for a in self.actors.values() if not a.fighter.down
        ]
        teams = {actor.fighter.profile.team for actor in actors}
        foes_of = {team: [there for theirs, there in standing if theirs != team] for team in teams}
        turning = _TURNING_AT_ONCE if at_once else 0
        for actor in actors:
            fighter, here = actor.fighter, middle(actor.fighter)
            foes = foes_of[fighter.profile.team]
            if fighter.grapple:
                foes = [middle(self.state.fighters[fighter.grapple.other])]
            if actor.lying or not foes:
                continue
            # Of foes as near as each other, it keeps to the one it is facing.
            there = min(foes, key=(here + Vector2(0.2, 0).rotate(actor.heading)).distance_squared_to)
            angle = bearing(here, there)
            actor.choked = here.distance_to(there) < fighter.position.span / 2 + fighter.reach.inner / 5
            if here.distance_to(there) > _NEAR:
                if not at_once and abs((angle - actor.heading + 180) % 360 - 180) < 40:
                    continue
                angle = round(angle / 45) * 45
            if snapped(angle) != actor.heading:
                self.face(actor, angle, 0.16 if turning < _TURNING_AT_ONCE else 0)
                turning += 1

    def glide(
        self, thing: object, seconds: float, wait: float = 0, even: bool = False, **ends: float
    ) -> None:
        """Move attributes of `thing` to `ends`, slowing as they arrive unless `even`."""
        for name, end in ends.items():
            if self.reduced_motion and name in GESTURES:
                continue
            if not seconds or (self.reduced_motion and name in _CUTS):
                self._glides.pop((thing, name), None)
                setattr(thing, name, end)
            else:
                self._glides[thing, name] = _Glide(getattr(thing, name), end, seconds, even, -wait)

    def jolt(self, thing: object, seconds: float, **starts: float) -> None:
        """Jump attributes of `thing` to `starts`, and let them die away."""
        self.glide(thing, 0, 0, False, **starts)
        self.glide(thing, seconds, 0, False, **dict.fromkeys(starts, 0))

    def advance(self, seconds: float) -> None:
        for (thing, name), glide in list(self._glides.items()):
            glide.age += seconds
            share = max(0.0, min(1.0, glide.age / glide.seconds))
            eased = share if glide.even else 1 - (1 - share) ** 2
            if glide.age >= glide.seconds - 1e-9:
                del self._glides[thing, name]
                setattr(thing, name, glide.end)
            else:
                setattr(thing, name, glide.start + (glide.end - glide.start) * eased)
        for effect in self.effects:
            effect.life -= seconds
        self.effects = [effect for effect in self.effects if effect.life > 0]
