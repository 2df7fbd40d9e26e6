"""The weights by which plans are compared, set by simulation on the `tune_` maps (see docs/computer.md).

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
    head: float = 1.0
    torso: float = 1.0
    legs: float = 1.0
    """Each of these wounds, against its usual worth."""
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


VETERAN = Weights()
MASTER = Weights(
    caution=0.65, share=0.06, prospect=0.03, eagerness=0.8, exposure=1.0, shielding=0.25, company=0.12,
    matchups=0.25, finish=0.25, head=0.6, torso=0.7, legs=1.75, fierceness=0.27, bows=0.78, temper=0.65,
    silence=1.7, manoeuvres=0.45, ward=0.1, rearm=-0.12, focus=0.2, risk=1.1, defence=0.07,
)  # fmt: skip
WEIGHTS: dict[Level, Weights] = {"veteran": VETERAN, "master": MASTER}
