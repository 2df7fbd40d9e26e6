"""Every key that a scenario file may hold, with its bounds. The checker and the JSON Schema both read this.

None stands for a key that the file leaves out.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from game.model.campaign import Difficulty
from game.model.components import Level, Temper
from game.model.gear import Grip, Opening, Size
from game.model.grid import TERRAIN
from game.model.questions import MAX_CHOICES
from game.model.scenario import Colour, Cue, GoalKind
from game.model.traits import Condition
from game.storage.scenario.spec.memory import Changes, Conditions

FORMAT = 2
MAX_SPAN = 128
MAX_FIGHTERS = 200
MAX_SIDES = 4
MAX_TRIGGERS = 200
MAX_CHAIN = 50
MAX_HP = 10_000
MAX_KEY = 40
LEGEND = "  ".join(f"{symbol} {name}" for symbol, (name, _) in TERRAIN.items())

Id = Annotated[str, Meta(max_length=MAX_KEY)]
Name = Annotated[str, Meta(max_length=80)]
Sentence = Annotated[str, Meta(max_length=600)]
Story = Annotated[str, Meta(max_length=6000)]
Version = Annotated[int, Meta(ge=1, le=999, description="The version of this format: 1 or 2.")]
Round = Annotated[int, Meta(ge=1, le=1000)]
Bonus = Annotated[int, Meta(ge=-50, le=50)]
Ability = Literal["strength", "dexterity"]
Feet = Annotated[int, Meta(ge=5, le=60, multiple_of=5)]
Openings = Annotated[list[Opening], Meta(max_length=4)]
Score = Annotated[int, Meta(ge=1, le=60)]
Points = Annotated[int, Meta(ge=0, le=100_000)]
HitPoints = Annotated[int, Meta(ge=1, le=MAX_HP)]
Small = Annotated[int, Meta(ge=0, le=50)]
Squares = Annotated[
    list[Sentence], Meta(max_length=2000, description='Squares ("b3"), ranges ("a1:c4") or zones.')
]
Ids = Annotated[list[Id], Meta(max_length=30)]
Difficulties = Annotated[
    list[Difficulty],
    Meta(max_length=3, description="Only at these difficulties. Alone, a scenario is normal."),
]
Dice = Annotated[list[Sentence], Meta(max_length=200, description='Fixed dice: "marcus ward 4 17".')]
Orders = Annotated[
    list[Sentence],
    Meta(max_length=50, description='The only orders allowed: "move c3", "attack dragon", "end".'),
]
Allow = Orders | Annotated[dict[str, Orders], Meta(max_length=MAX_SIDES)]


class Spec(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class WeaponSpec(Spec):
    """A weapon of the scenario's own."""

    base: Annotated[Id, Meta(description="A weapon to start from.")] | None = None
    name: Name | None = None
    description: Sentence | None = None
    damage: (
        Annotated[
            list[Id],
            Meta(max_length=3, description='"2d8", "1d8+3", or three: small, medium and larger hands.'),
        ]
        | None
    ) = None
    length: Annotated[int, Meta(ge=1, le=10, description="1 dagger, 3 sword, 4 spear, 5 bow.")] | None = None
    grip: Grip | None = None
    critical_from: Annotated[int, Meta(ge=2, le=20)] | None = None
    multiplier: Annotated[int, Meta(ge=1, le=5)] | None = None
    reach: Annotated[bool | Feet, Meta(description="Feet; or true, for double natural reach.")] | None = None
    nearest: Annotated[Feet, Meta(description="The least distance at which it strikes.")] | None = None
    braces: Annotated[bool, Meta(description="Ready to ward, it punishes a charge.")] | None = None
    hooks: bool | None = None
    thrown: bool | None = None
    secondary: (
        Annotated[bool, Meta(description="A natural weapon that strikes besides the first.")] | None
    ) = None
    cone: Annotated[Feet, Meta(description="Makes it a breath that burns this far.")] | None = None
    piercing: bool | None = None
    range: Annotated[int, Meta(ge=0, le=1000, description="Feet to each range increment.")] | None = None
    reloads: bool | None = None
    hardness: Annotated[int, Meta(ge=0, le=100)] | None = None
    hp: Annotated[int, Meta(ge=1, le=1000)] | None = None
    look: Annotated[Id, Meta(description="The stock weapon it is drawn as.")] | None = None
    cost: Points | None = None


class ArmourSpec(Spec):
    """Armour of the scenario's own."""

    name: Name | None = None
    bonus: Small | None = None
    dex_cap: Small | None = None
    bare: Annotated[Openings, Meta(description="The parts that it does not cover.")] | None = None
    cost: Points | None = None


class BodySpec(Spec):
    """What there is to aim at."""

    parts: Annotated[Openings, Meta(description="The torso, and any of the rest.")] | None = None
    names: Annotated[dict[str, Name], Meta(max_length=4, description="Your own names for parts.")] = {}
    bare: Openings | None = None
    high: Annotated[Openings, Meta(description="Hard to strike in melee while it stands.")] | None = None


class BonusSpec(Spec):
    """What a trait adds to one figure."""

    on: (
        Annotated[Id, Meta(description="A figure, such as attack or ac, or an order's opposed roll.")] | None
    ) = None
    add: Bonus | None = None
    ability: Annotated[Ability, Meta(description="Adds this ability's bonus too.")] | None = None
    instead_of: Annotated[Ability, Meta(description="Takes this ability's place, if better.")] | None = None
    when: Annotated[list[Condition], Meta(max_length=6, description="All of these must hold.")] | None = None
    label: Name | None = None


class TraitSpec(Spec):
    """A trait of the scenario's own."""

    name: Name | None = None
    description: Sentence | None = None
    bonuses: Annotated[list[BonusSpec], Meta(max_length=12)] = []
    costs: Annotated[dict[str, Literal["move", "standard", "full"]], Meta(max_length=12)] = {}
    unprovoking: Annotated[Ids, Meta(description="Orders with which it provokes nothing.")] = []
    immune: Annotated[Ids, Meta(description="Orders and harms that cannot touch it.")] = []
    fouls_wards: bool = False
    regenerates: Annotated[int, Meta(ge=0, le=1000, description="Hit points healed each turn.")] = 0
    stopped_by: Annotated[Ids, Meta(description="`fire` or weapons, which stop that for a turn.")] = []


class BehaviourSpec(Spec):
    """A standing instruction for the computer."""

    hold: Annotated[Id, Meta(description="A zone to stay in.")] | None = None
    guard: Annotated[Id, Meta(description="A fighter to stay beside.")] | None = None
    wait_until: Annotated[Round, Meta(description="The round in which it starts to move.")] | None = None


class TypeSpec(Spec):
    """A kind of fighter."""

    type: Annotated[Id, Meta(description="A type to start from; any key given here overrides it.")] | None = (
        None
    )
    title: Name | None = None
    description: Sentence | None = None
    look: Id | None = None
    portrait: Annotated[Sentence, Meta(description="A PNG or JPEG in the scenario's folder.")] | None = None
    figure: Annotated[Sentence, Meta(description="A PNG or JPEG to stand for it on the map.")] | None = None
    hp: HitPoints | None = None
    size: Size | None = None
    speed: Annotated[int, Meta(ge=0, le=120, multiple_of=5, description="In feet; a square is 5.")] | None = (
        None
    )
    bab: Annotated[Small, Meta(description="Base attack bonus.")] | None = None
    strength: Score | None = field(default=None, name="str")
    dexterity: Score | None = field(default=None, name="dex")
    will: Bonus | None = None
    acrobatics: Bonus | None = None
    bluff: Bonus | None = None
    ac: Annotated[int, Meta(ge=1, le=60, description="Armour class: the whole figure.")] | None = None
    attack: Annotated[Bonus | Sentence, Meta(description="The whole bonus to hit.")] | None = None
    attacks: (
        Annotated[list[Sentence], Meta(max_length=8, description='As printed: "2 claws +9 (1d6+6)".')] | None
    ) = None
    attack_bonus: Bonus | None = None
    natural_armour: Bonus | None = None
    armour: Annotated[Id, Meta(description='Its id, or "none".')] | None = None
    body: Id | None = None
    covered: Annotated[Openings, Meta(description="Parts under a helm, greaves or the like.")] | None = None
    shield: Literal["light", "heavy", "none"] | None = None
    reach: Annotated[int, Meta(ge=5, le=30, multiple_of=5, description="Natural reach in feet.")] | None = (
        None
    )
    feats: (
        Annotated[list[Id], Meta(max_length=12, description="Its traits, in place of its type's.")] | None
    ) = None
    traits: Annotated[list[Id], Meta(max_length=12, description="Traits besides its type's.")] | None = None
    weapons: Annotated[list[Id], Meta(max_length=8, description="The first is in hand.")] | None = None
    initiative: Annotated[int, Meta(ge=-1000, le=1000, description="A fixed total: no roll.")] | None = None
    temper: Temper | None = None
    cost: Points | None = None


class UnitSpec(TypeSpec):
    """A fighter on the map."""

    id: Id | None = None
    name: Name | None = None
    side: Id | None = None
    at: Annotated[Id, Meta(description="Its top-left square.")] | None = None
    behaviour: BehaviourSpec | None = None
    company: Annotated[bool, Meta(description="In a campaign, one of the company takes this place.")] = False
    difficulty: Difficulties | None = None


class SideSpec(Spec):
    """A side. Its fighters name it."""

    name: Name | None = None
    colour: Colour | None = None
    seat: Literal["human", Level] | None = None
    team: Annotated[Id, Meta(description="Sides of one team are allies.")] | None = None
    deploy: Annotated[Id, Meta(description="The zone in which a player may rearrange it.")] | None = None
    ending: Annotated[Story, Meta(description="Shown when it wins.")] = ""
    wards_ready: Annotated[bool, Meta(description="Those who can ward start ready to.")] = False
    budget: Annotated[Points, Meta(description="The most that its fighters may cost.")] | None = None


class PropSpec(Spec):
    """A thing that stands on the map."""

    kind: Id | None = None
    at: Annotated[Id, Meta(description="A square or a range.")] | None = None


class PartSpec(Spec):
    """One of the things that an `all` goal asks."""

    kind: GoalKind | None = None
    zone: Id | None = None
    unit: Id | None = None
    rounds: Round | None = None
    count: Annotated[int, Meta(ge=1, le=MAX_FIGHTERS, description="How many must reach it.")] | None = None
    text: Annotated[Sentence, Meta(description="Your own words for it.")] = ""


class GoalSpec(PartSpec):
    """A way for a side to win."""

    side: Id | None = None
    parts: Annotated[list[PartSpec], Meta(max_length=20)] | None = None
    difficulty: Difficulties | None = None


class LineSpec(Spec):
    """A line of dialogue."""

    speaker: Name | None = None
    text: Sentence = ""


class PaintSpec(Spec):
    """A change of terrain."""

    at: Squares | None = None
    to: Annotated[Id, Meta(description='A terrain: "rubble" or "%".')] | None = None


Units = Annotated[list[UnitSpec], Meta(max_length=3 * MAX_FIGHTERS)]
Goals = Annotated[list[GoalSpec], Meta(max_length=50)]


class WhomSpec(Spec):
    """Those who fit every key given. With none, the trigger's own fighter."""

    unit: Id | None = None
    side: Id | None = None
    zone: Id | None = None


class HarmSpec(WhomSpec):
    """Damage, with no roll to hit."""

    damage: Annotated[HitPoints | Id, Meta(description='5, or "2d6+1".')] | None = None


class HealSpec(WhomSpec):
    """Hit points given back."""

    hp: Annotated[HitPoints | Id, Meta(description='5, or "1d8+2". Without it, all.')] | None = None
    revive: Annotated[bool, Meta(description="The fallen get up again.")] = False


class SendSpec(WhomSpec):
    """A new place, or a new side."""

    to: Id | None = None


class GiftSpec(WhomSpec):
    """Gear and traits."""

    weapons: Annotated[list[Id], Meta(max_length=8, description="The first comes to hand.")] = []
    armour: Id | None = None
    shield: Literal["light", "heavy"] | None = None
    traits: Annotated[list[Id], Meta(max_length=12)] = []


class InstructionSpec(WhomSpec):
    """New standing orders for the computer, in place of the old."""

    hold: Id | None = None
    guard: Id | None = None
    wait_until: Round | None = None
    temper: Temper | None = None


_FEW = Meta(max_length=20)


class EffectsSpec(Spec):
    """What a trigger, or one answer to its choice, does."""

    id: Id | None = None
    say: Annotated[list[Sentence | LineSpec], Meta(max_length=30, description='"marcus: Hold!"')] = []
    reinforce: Units = []
    terrain: Annotated[list[PaintSpec], Meta(max_length=50)] = []
    goals: Goals = []
    replace_goals: bool = False
    highlight: Squares | None = None
    allow: Allow | None = None
    dice: Dice = []
    win: Annotated[Id, Meta(description="The side that wins.")] | None = None
    when: Conditions = field(default_factory=list, name="if")
    set: Changes = []
    add: Changes = []
    harm: Annotated[list[HitPoints | Id | HarmSpec], _FEW] = []
    heal: Annotated[list[HitPoints | Id | HealSpec], _FEW] = []
    move: Annotated[list[Id | SendSpec], _FEW] = []
    remove: bool | Annotated[list[Id | WhomSpec], _FEW] = False
    change_side: Annotated[list[Id | SendSpec], _FEW] = []
    give: Annotated[list[Id | GiftSpec], _FEW] = []
    behaviour: Annotated[list[InstructionSpec], _FEW] = []


class ChoiceSpec(EffectsSpec):
    """One answer to a trigger's question. With `if`, it is offered only while that holds."""

    text: Annotated[str, Meta(max_length=160)] = ""


class TriggerSpec(EffectsSpec):
    """When `on` happens and fits every filter given, the effects follow."""

    on: Cue | None = None
    after: Annotated[Id, Meta(description="A trigger that must have fired earlier.")] | None = None
    repeat: bool = False
    round: Round | None = None
    unit: Id | None = None
    side: Id | None = None
    zone: Id | None = None
    order: Id | None = None
    difficulty: Difficulties | None = None
    hp: (
        Annotated[HitPoints | Id, Meta(description='For `hurt`: the most that is left, 5 or "50%".')] | None
    ) = None
    ask: Annotated[Sentence, Meta(description="The question that `choices` answer.")] | None = None
    chooser: Annotated[Id, Meta(description="The side that answers; usually the player's.")] | None = None
    choices: Annotated[list[ChoiceSpec], Meta(max_length=MAX_CHOICES)] = []


class RulesSpec(Spec):
    """The house rules."""

    round_limit: Round | None = None
    warding: bool | None = None
    take_the_blow: bool | None = None
    engagement: bool | None = None
    called_shots: bool | None = None
    advantage_per_length: Annotated[int, Meta(ge=0, le=20)] | None = None
    guarded_penalty: Annotated[int, Meta(ge=0, le=20)] | None = None
    head_damage: Annotated[int, Meta(ge=0, le=20)] | None = None
    striker_wins: bool | None = None
    blow_only_to_close: bool | None = None
    second_rank: bool | None = None
    point_blank: bool | None = None
    guard_torso: Annotated[int, Meta(ge=0, le=20)] | None = None
    guard_arms: Annotated[int, Meta(ge=0, le=20)] | None = None
    guard_legs: Annotated[int, Meta(ge=0, le=20)] | None = None
    guard_head: Annotated[int, Meta(ge=0, le=20)] | None = None
    orders: Annotated[Ids, Meta(description="The orders in play beyond those of format 1.")] | None = None


class ArmourySpec(Spec):
    """Gear and types, which scenarios, campaigns and the game's own stock all write alike."""

    format: Version | None = None
    weapons: Annotated[dict[str, WeaponSpec], Meta(max_length=100)] = {}
    armour: Annotated[dict[str, ArmourSpec], Meta(max_length=100)] = {}
    bodies: Annotated[dict[str, BodySpec], Meta(max_length=100)] = {}
    traits: Annotated[dict[str, TraitSpec], Meta(max_length=100)] = {}
    types: Annotated[dict[str, TypeSpec], Meta(max_length=100)] = {}


class ScenarioSpec(ArmourySpec):
    """An At Bay scenario."""

    name: Name | None = None
    description: Annotated[Sentence, Meta(description="One line, for lists.")] = ""
    briefing: Annotated[Story, Meta(description="Shown before the battle.")] = ""
    draw_ending: Annotated[Story, Meta(description="Shown after a draw.")] = ""
    map: (
        Annotated[
            str | list[str],
            Meta(description=LEGEND),
        ]
        | None
    ) = None
    map_picture: Annotated[Sentence, Meta(description="A PNG or JPEG to lie under the grid.")] | None = None
    zones: Annotated[dict[str, Squares], Meta(max_length=100)] = {}
    props: Annotated[list[PropSpec], Meta(max_length=1000)] = []
    rules: RulesSpec | None = None
    sides: Annotated[dict[str, SideSpec], Meta(max_length=MAX_SIDES)] = {}
    units: Units = []
    goals: Goals = []
    triggers: Annotated[list[TriggerSpec], Meta(max_length=MAX_TRIGGERS)] = []
    dice: Dice = []
    even: Annotated[bool, Meta(description="Dice that are not fixed show half their sides.")] = False
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] | None = None
    highlight: Squares = []
    allow: Allow | None = None
    flags: Changes = []


def parts_of_story(spec: ScenarioSpec) -> Iterator[tuple[tuple[str | int, ...], TriggerSpec, EffectsSpec]]:
    """Each trigger and each of its answers: its place in the file, its trigger, and itself."""
    for number, trigger in enumerate(spec.triggers):
        yield ("triggers", number), trigger, trigger
        for at, choice in enumerate(trigger.choices):
            yield ("triggers", number, "choices", at), trigger, choice


def given(spec: Struct) -> dict[str, Any]:
    """The fields of `spec` that its file sets."""
    return {name: value for name in spec.__struct_fields__ if (value := getattr(spec, name)) is not None}
