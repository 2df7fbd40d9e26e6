"""The weights by which plans are compared. The master adds its own to these (see docs/computer.md).

Worth is on one scale throughout: a town guard is worth about 12, and one of its attacks about 1.
"""

from msgspec import Struct

from game.model.components import Level, Temper

VICTORY = 40.0
TEMPERS: dict[Temper, float] = {"reckless": 0.65, "steady": 1.0, "cautious": 1.3}
"""How much each temper makes of harm to itself."""


class Weights(Struct, frozen=True):
    caution: float = 0.6
    """Blows that may come next turn, against blows struck now."""
    share: float = 0.2
    """How much a blow counts that would otherwise have fallen on a friend."""
    prospect: float = 0.25
    """Its own next blow, against the one struck now."""
    eagerness: float = 1.0
    """Closing by a double move, in turns of its own fighting."""
    patience: float = 4.0
    """Rounds for which it would rather be come at."""
    exposure: float = 0.8
    """An automatic critical that a foe has yet to use."""
    shielding: float = 0.4
    """Standing in the lane of a charge at a friend."""
    company: float = 0.05
    """Ending near a friend."""
    kit: float = 0.3
    """Having the wrong weapon in hand, in turns."""
    blockade: float = 1.0
    """Sealing a foe's way, against what stopping it is worth."""
    open_ground: float = 0.9
    """A line across open ground, against one across a chokepoint."""
    blow: float = 1.0
    """A ward against a foe who could take the blow, for each share of its hit points that would cost."""
    detour: int = 3
    """How far out of its way a foe is expected to go on open ground, in half squares."""
    matchups: float = 0.0
    """How far a fighter is judged against the foes it really has, and not an ordinary one."""
    finish: float = 0.0
    """A fall, in turns of that fighter's fighting, beyond its last hit points."""
    dazed: float = 1.0
    winded: float = 1.0
    prone: float = 1.0
    """Each of these setbacks, against its usual worth."""
    fierceness: float = 0.0
    """How much more a fighter matters for hitting hard."""
    bows: float = 1.0
    """A fighter with a bow, against its usual worth."""
    temper: float = 1.0
    """How far tempers are heeded."""
    silence: float = 1.0
    """The reply that a fallen foe will not make."""
    manoeuvres: float = 1.0
    """A grapple, disarm or sunder, against its usual worth."""
    defence: float = -0.05
    ward: float = 0.03
    rearm: float = -0.03
    """What each of these brings or gives up, beyond what is reckoned."""
    focus: float = 0.0
    """Added to a foe's worth for each friend who is near enough to strike it too."""
    risk: float = 1.0
    """Attacks of opportunity suffered, against blows struck."""


MASTER = VETERAN = Weights()
"""The master starts from the veteran's plans, and then judges between them: see `game.ai.judgement`."""
WEIGHTS: dict[Level, Weights] = {"veteran": VETERAN, "master": MASTER}


# Every level shares the weights below.


class FighterWeights(Struct, frozen=True):
    damage: float = 0.26
    """A point of damage dealt to an ordinary foe."""
    ordinary: float = 14.0
    """An ordinary fighter, unhurt."""
    ordinary_turn: float = 1.5
    ordinary_hit: float = 0.6
    """The chance that an ordinary foe hits an ordinary fighter."""
    turns_left: float = 2.5
    """How long a lasting harm is expected to matter."""
    further_attack: float = 0.4
    """What each further attack adds to a weapon's worth."""
    next_attack: float = 0.55
    """Each attack of a turn, against the one before it."""
    bow: float = 1.3
    reach: float = 1.15
    """A long weapon gets blows in that a short one cannot."""
    engaged: float = 0.8
    bow_engaged: float = 0.2
    """The share of its blows that it strikes in an engagement."""
    on_held_ground: float = 1.4
    """A foe in a zone that is to be held."""
    missile: float = 0.25
    """A weapon kept to be thrown later, against a turn's fighting with it."""
    standing_by: float = 0.6
    """What is left of its caution while friends are at blows and it is not. It shrinks each round, too."""
    crowded: float = 0.3
    """A foe beside a shooter, in turns of its shooting."""
    at_bay: float = 0.95
    """The caution that a last, outfought fighter loses: a blow that it dodges is only put off."""


class SetbackWeights(Struct, frozen=True):
    """In turns of the sufferer's fighting."""

    dazed: float = 0.15
    dazed_when_busy: float = 0.35
    """For one who needs its move to strike again, or to reload."""
    dazed_on_the_move: float = 0.3
    winded: float = 0.16
    """A torso wound, for each turn that it lasts."""
    winded_keeps: float = 0.85
    """What is left of its fighting after each."""
    prone: float = 0.7
    prone_with_bow: float = 0.5
    disarmed: float = 0.3
    """With as good a weapon to draw."""
    disarmed_at_most: float = 0.9
    numb: float = 0.1
    """This one is plain worth."""
    spoiled: float = 0.8
    """The act that provoked the blow comes to nothing."""
    ward_lost: float = 0.3
    still_prone: float = 0.7
    unloaded: float = 0.35
    """Each of these, left as it is at the end of a turn."""


class GoalWeights(Struct, frozen=True):
    prize_fall: float = VICTORY / 2
    prize_health: float = VICTORY / 3
    """The fall, and all the hit points, of one on whom the battle turns."""
    ground: float = 2.0
    ground_won: float = VICTORY / 2
    """Standing in a zone to be held: always, and over the square of the rounds to go."""
    ground_shared: float = 0.5
    """The same, with a friend in it already."""
    ground_pace: float = 3.0
    """The most that this adds to a double move toward it."""
    safety: float = 2.0
    safe_rounds: float = 5.0
    """Such a one keeps out of a fight unless it would last so many times as long as its foe, or so long."""
    in_the_way: float = VICTORY / 4
    """Ending a turn where a friend must stand to win."""
    lever: float = 4.0
    """Pulling one, and a double move toward it."""
    clock_pace: float = 8.0
    """A double move toward a foe who need only survive, over the rounds that are left."""
    clock_nerve: float = 0.5
    """What it then makes of harm to itself."""
    leaving_line: float = 1.5
    """A sally from a line that it need only hold, in turns of its own fighting, beyond this turn's."""
    homing: float = 8.0
    """A double move back toward its post."""
    least_pace: float = 0.8
    """A double move toward the foe, for the feeblest."""
    rallying: float = 2.0
    """What multiplies that, and its next blow, for one who stands by while friends are at blows."""
    other_business: float = 0.4
    """What is left of that for one with a goal of its own, once friends are fighting."""


class RaceWeights(Struct, frozen=True):
    stake: float = VICTORY / 2.5
    """Stopping for a turn a runner who is a turn from its zone."""
    fading: float = 1.3
    fading_when_late: float = 0.5
    """The power of its turns to go by which that shrinks."""
    irreplaceable: float = 1.5
    pace: float = 1.3
    hurry: float = 14.0
    """A double move toward the zone: always, and over the turns to spare."""
    haste: float = 2.0
    """What each turn of the foes' fighting adds to that, for one who cannot win by fighting them."""
    outfought: tuple[float, float] = (1.3, 2.3)
    """How many times stronger the foes are when it begins to think so, and when it is sure."""
    futile: float = 0.8
    """How much of its blows' worth that takes away."""
    arrival: float = VICTORY / 5
    """Getting there, when that does not yet win."""
    in_time: float = VICTORY / 4
    fall: float = 0.4
    prone: float = 0.25
    dazed: float = 0.12
    grappled: float = 0.7
    ward_broken: float = 0.3
    warder_broken: float = 0.15
    """Each of these, as a share of a runner's stake."""
    health: float = 0.5
    """The most that running adds to the worth of its hit points."""


class BlockadeWeights(Struct, frozen=True):
    shares: tuple[float, ...] = (1.0, 0.6, 0.4)
    """One guard cannot stop everyone: the most pressing foes count for this much."""
    near_foe: float = 3.0
    far_foe: float = 1.5
    """Stopping a foe who is no runner, within a double move of what it is after or beyond."""
    second_line: float = 0.3
    least_delay: float = 0.1
    """In turns. A chokepoint that costs the foe less is no line."""
    gate: float = 0.5
    """One that costs it so much is a gate."""
    hinders: float = 0.15
    """What threatening a square does to seal it, without a ward."""
    ward_later: float = 0.95
    second_ward: float = 0.6
    body_with_help: float = 0.6
    body_alone: float = 0.1
    """Standing in a gap that friends could close, or could not."""
    least: float = 0.02


class ManoeuvreWeights(Struct, frozen=True):
    disarm: float = 1.2
    """Against a wound that does the same."""
    sunder: float = 0.4
    """In turns of the foe's fighting, beyond the weapon's loss."""
    grapple_silences: float = 0.6
    weapon_silences: float = 0.3
    """How much of the foe's reply each prevents."""
    in_grapple: float = 0.6
    """What is left of a light weapon's worth."""
    polearm_held: float = 1.0
    """A held foe's wards and long reach, in turns of its fighting."""
    born_charger: float = 0.7
    """For character: a charge by one whose traits are for it, in its own turns. More if reckless."""
    advantage_lost: float = 0.5
    least_blow: float = 0.05
    """Any blow in a grapple is better than none."""


class HazardWeights(Struct, frozen=True):
    breath: float = 0.5
    """A breath that is drawn, against the burns it would deal if nobody moved."""
    brink: float = 0.25
    """The chance of being forced over one, with a foe at hand."""


class GuardWeights(Struct, frozen=True):
    """What an opening's guard may bear on, each against the blow that is coming now."""

    own_blow: float = 0.7
    next_blow: float = 0.4
    ward: float = 0.8


class AftermathWeights(Struct, frozen=True):
    next_blow: float = 0.4
    """A friend's next blow at a fighter whom an order has moved or changed, against one struck now."""
    next_foe: float = 0.5
    """Each further fighter who could strike it, and who may well strike another."""
    after_step: float = 0.8
    after_walk: float = 0.6
    """A blow that needs this first, against one from where it stands."""


class PromiseWeights(Struct, frozen=True):
    """The most that each upshot of an untaught order is likely to be worth, in its target's turns."""

    moved: float = 0.5
    floored: float = 3.0
    ward_spent: float = 0.7
    outplayed: float = 1.5
    of_a_run: float = 0.25
    """What a runner's stake adds to its turn."""
    struck: float = 2.0
    """Each attack that it provokes there, in turns of the attacker's own."""
    least_chance: float = 0.5
    """An order is taken to work at least so often, since the figures above are only usual."""


PROMISE = PromiseWeights()


class DoctrineWeights(Struct, frozen=True):
    """The master's alone: how it plays for each kind of goal."""

    quarry: float = VICTORY / 3
    stopper: float = 12.0
    denier: float = 8.0
    """What is added to one whose fall would win, who fills a goal, or who alone denies a zone."""
    gate: float = 12.0
    """Standing where a shove would surely put a stopper off the goal."""
    last_round: float = 0.8 * VICTORY
    """Standing in a zone, if who wins as this round ends turns on that."""
    early_win: float = 0.5
    """Clearing a zone, against a victory, when there would be later rounds to do it in."""
    contested: float = 3.0
    """Standing in a zone that is to be won, over the foes in it."""
    storming: float = 0.5
    storming_pace: float = 5.0
    """What is left of its caution against a clock with ground at stake, and a double move toward that."""
    brink: float = 1.5
    """How much more it fears one than the veteran does."""
    dash: float = 8.0
    """A double move toward its zone, for one who must get there alive and has a clear way."""
    outwaits: int = 9
    """The round until which a band keeps some caution against a foe who hangs back."""
    onward: float = 0.6
    """With nothing to wait for, a plan with no blow must gain this share of what the veteran's would."""
    sure: float = 2.0
    """The veteran is believed when it makes so much of a gate, or so much more of a manoeuvre."""
    doubt: float = 0.1
    """The veteran's choice stands unless another scores this much more: the weights are only estimates."""
    doubt_in_a_story: float = 2.0
    """The same for a plan, where triggers may bring what no scene shows."""
    duel: float = 0.5
    """With one foe and no friend, a plan must come this near the veteran's."""
    seals: float = 0.97
    """In a gate, a plan must bar the way by this share of what the veteran's would."""
    horizon: int = 3
    """With fewer rounds than this on the clock, the health of those whom it runs against counts for less."""


DOCTRINE = DoctrineWeights()


class SceneWeights(Struct, frozen=True):
    """The plain count of each side's strength, which the master's foresight corrects."""

    prize: float = 35.0
    """All the health of one on whom the battle turns."""
    turns: float = 1.2
    """What a fighter's weapon adds, in turns of its fighting."""
    odds: float = 0.73
    least_field: float = 10.0
    """A point of lead adds the first, over the root of the second and both strengths, to the log odds."""
    most_sway: float = 8.0
    """No plan is believed to be more than this better or worse than the veteran's."""


SCENE = SceneWeights()


class SearchWeights(Struct, frozen=True):
    hair: float = 0.01
    """What settles a tie."""
    step: float = 0.01
    walk: float = 0.02
    """What each costs, so that nobody moves for nothing."""
    second_walk: float = 0.5
    """Walking again with nothing new to go on, which would look like dithering."""
    ward_drawn: float = 0.9
    """The chance that a warder spends its ward on the first comer, with a better one to follow."""
    charge_risk: float = 1.2
    """Attacks of opportunity on a charger, whose guard is down."""
    ward_risk: float = 1.5
    """A ward, when the risks of a route are put in order."""
    most_gain: float = 1.5
    """A better square is not expected to multiply an attack's worth by more than this."""
    rival: float = 1.0
    """A manoeuvre is weighed only if it might come this near the best blow so far."""
    lesser_friend: float = 1.5
    """How many times less a friend's turn must be worth for it to be sent at a ward first."""
    playout: float = 0.5
    """A playout's score, against the plan's own worth."""
    playout_goal: float = 4.0
    """Meeting a goal in one. It is little, since a few playouts say little about so rare a thing."""
    likely_kill: float = 0.2
    """The chance from which a hint speaks of bringing a foe down."""


FIGHTER, SETBACK, GOAL, RACE = FighterWeights(), SetbackWeights(), GoalWeights(), RaceWeights()
HAZARD, GUARD, AFTERMATH = HazardWeights(), GuardWeights(), AftermathWeights()
BLOCKADE, MANOEUVRE, SEARCH = BlockadeWeights(), ManoeuvreWeights(), SearchWeights()
