"""Everything that is said of each order, wherever it is shown. Each text goes through `_` when it is used."""

from typing import NamedTuple

from game.words.translation import N_


class OrderWords(NamedTuple):
    name: str
    meaning: str = ""
    """Empty for the glossary's."""
    done: str = ""
    failed: str = ""
    """The log's lines, with `{unit}`, any `{target}`, and any of the rules' fixed numbers."""
    shout: str = ""
    sigh: str = ""
    """What floats over the board when it works, and when it does not."""
    odds: str = ""
    """The forecast's headline."""
    wins: str = ""
    """What winning its opposed roll means, with `{other}`."""
    provoking: str = ""
    """The question put to a foe who may take an attack of opportunity, with `{other}`."""
    refusals: tuple[tuple[str, str], ...] = ()
    """The reasons that only this order gives."""
    named: str = ""
    """The order as a plan names it, with `{target}`, `{weapon}` or `{feet}`. Empty for the usual form."""
    foiled: str = ""
    """The log's line when an attack of opportunity stops it, with `{unit}`."""
    why: str = ""
    """Why the hint would give it, with any `{foe}`."""


ORDER_WORDS = {
    "move": OrderWords(
        N_("Move"),
        N_("Walk up to your speed for one action, or twice as far for both."),
        done=N_("{unit} moves toward {square}"),
        provoking=N_("{other} is leaving a square that you threaten."),
        named=N_("Move {feet} ft"),
    ),
    "step": OrderWords(
        N_("Step"),
        done=N_("{unit} steps to {square}"),
        named=N_("Take a {square_feet}-ft step"),
    ),
    "withdraw": OrderWords(
        N_("Withdraw"),
        done=N_("{unit} withdraws toward {square}"),
        named=N_("Withdraw {feet} ft"),
    ),
    "attack": OrderWords(
        N_("Attack"),
        N_("Strike or shoot an enemy. If it is out of reach, you close in first."),
        odds=N_("Chance to hit"),
        named=N_("Attack {target}"),
        foiled=N_("{unit}'s attack is stopped"),
    ),
    "charge": OrderWords(
        N_("Charge"),
        done=N_("{unit} charges {target}"),
        odds=N_("Chance to hit"),
        named=N_("Charge {target}"),
        foiled=N_("{unit}'s charge is stopped"),
    ),
    "grapple": OrderWords(
        N_("Grapple"),
        done=N_("{unit} grapples {target}"),
        failed=N_("{unit} fails to grapple {target}"),
        shout=N_("Grappled"),
        sigh=N_("Not grabbed"),
        odds=N_("Chance to grapple"),
        wins=N_("You win the grapple roll against {other}"),
        provoking=N_("{other} is trying to grapple."),
        named=N_("Grapple {target}"),
        foiled=N_("{unit}'s grapple is stopped"),
        why=N_("In a grapple {foe} cannot move, ward or use a long weapon."),
    ),
    "disarm": OrderWords(
        N_("Disarm"),
        done=N_("{unit} disarms {target}"),
        failed=N_("{unit} fails to disarm {target}"),
        shout=N_("Disarmed"),
        sigh=N_("Keeps it"),
        odds=N_("Chance to disarm"),
        wins=N_("You disarm {other}"),
        provoking=N_("{other} is trying to disarm."),
        named=N_("Disarm {target}"),
        foiled=N_("{unit}'s disarm is stopped"),
        why=N_("Taking the weapon from {foe} is worth more than a blow would be."),
    ),
    "sunder": OrderWords(
        N_("Sunder"),
        done=N_("{unit} strikes the weapon of {target}"),
        failed=N_("{unit} misses the weapon of {target}"),
        sigh=N_("Parried"),
        odds=N_("Chance to strike it"),
        wins=N_("You strike the weapon of {other}"),
        provoking=N_("{other} is trying to sunder."),
        named=N_("Sunder the {weapon} of {target}"),
        foiled=N_("{unit}'s sunder is stopped"),
        why=N_("Breaking the weapon that {foe} holds is worth more than a blow would be."),
    ),
    "shove": OrderWords(
        N_("Shove"),
        done=N_("{unit} shoves {target}"),
        failed=N_("{unit} fails to shove {target}"),
        shout=N_("Shoved"),
        sigh=N_("Not moved"),
        odds=N_("Chance to shove"),
        wins=N_("You shove {other} back"),
        named=N_("Shove {target}"),
        why=N_("Where a shove would leave {foe} is worth more than a blow would be."),
    ),
    "hook": OrderWords(
        N_("Hook"),
        done=N_("{unit} hooks {target}"),
        failed=N_("{unit} fails to hook {target}"),
        shout=N_("Hooked"),
        sigh=N_("Not moved"),
        odds=N_("Chance to hook"),
        wins=N_("You hook {other}"),
        named=N_("Hook {target}"),
        why=N_("The hook drags {foe} off its feet, and out of its place."),
        refusals=(("no_hook", N_("That needs a hooked weapon in hand, such as a bill.")),),
    ),
    "feint": OrderWords(
        N_("Feint"),
        done=N_("{unit} fools {target} with a feint"),
        failed=N_("{unit} feints, and {target} is not fooled"),
        shout=N_("Fooled"),
        sigh=N_("Not fooled"),
        odds=N_("Chance to fool it"),
        wins=N_("Your feint fools {other}"),
        named=N_("Feint at {target}"),
        why=N_("A feint costs only a move, and can take the ward or the advantage from {foe}."),
        refusals=(
            ("overreached", N_("After a failed feint, nobody is fooled by another.")),
            ("nothing_to_feint", N_("That enemy has no ward ready, and no advantage over you.")),
        ),
    ),
    "breathe": OrderWords(
        N_("Breathe"),
        done=N_("{unit} draws breath, and turns toward {target}"),
        named=N_("Breathe at {target}"),
        why=N_("Either {foe} gives up that ground, or it burns there."),
        refusals=(
            ("no_breath", N_("This fighter has no breath weapon.")),
            ("out_of_breath", N_("It cannot draw breath in a turn in which it has moved or breathed.")),
            ("breath_drawn", N_("The breath is already drawn.")),
        ),
    ),
    "use": OrderWords(
        N_("Use"),
        N_("Use a lever or a similar thing that is on your square or beside it."),
        done=N_("{unit} uses an object"),
        shout=N_("Used"),
        why=N_("This opens the way."),
        refusals=(("nothing_to_use", N_("There is nothing here to use.")),),
    ),
    "escape": OrderWords(
        N_("Escape"),
        N_("Win an opposed roll to break out of a grapple."),
        done=N_("{unit} breaks free of {target}"),
        failed=N_("{unit} fails to break free of {target}"),
        shout=N_("Breaks free"),
        sigh=N_("Still grappled"),
        odds=N_("Chance to escape"),
        why=N_("This grapple suits your enemy better than it suits you."),
    ),
    "release": OrderWords(
        N_("Release"),
        N_("Let go of the enemy you are holding."),
        done=N_("{unit} lets go"),
        shout=N_("Lets go"),
        why=N_("You can do more with your hands free."),
    ),
    "ward": OrderWords(
        N_("Ward"),
        done=N_("{unit} readies to ward"),
        named=N_("Ready to ward"),
        why=N_("A ready ward can stop the first enemy who tries to come nearer."),
    ),
    "defend": OrderWords(
        N_("Defend"),
        done=N_("{unit} defends: {defend_ac} AC"),
        shout=N_("Defending"),
        why=N_("No blow is worth trying yet, and defending makes the enemy's next one more likely to miss."),
    ),
    "recover": OrderWords(
        N_("Recover"),
        done=N_("{unit} recovers: no torso wounds"),
        shout=N_("Recovered"),
        why=N_("Those torso wounds cost more than the turn it takes to clear them."),
    ),
    "stand": OrderWords(
        N_("Stand up"),
        N_("Get up from the ground. It provokes."),
        done=N_("{unit} stands up"),
        provoking=N_("{other} is standing up."),
        foiled=N_("{unit} fails to stand up"),
        why=N_("On the ground you are easier to hit, and strike worse."),
    ),
    "reload": OrderWords(
        N_("Reload"),
        N_("Load the crossbow. It provokes."),
        done=N_("{unit} reloads"),
        shout=N_("Reloaded"),
        provoking=N_("{other} is reloading."),
        foiled=N_("{unit}'s reload is stopped"),
        why=N_("A loaded crossbow is ready for the next chance."),
    ),
    "draw": OrderWords(
        N_("Draw"),
        N_("Put away the weapon in hand and take another that you carry, or none."),
        named=N_("Draw {weapon}"),
    ),
    "pickup": OrderWords(
        N_("Pick up"),
        N_("Take a weapon that lies on or next to your square. It provokes."),
        provoking=N_("{other} is reaching for a weapon."),
        named=N_("Pick up {weapon}"),
        foiled=N_("{unit} fails to pick it up"),
    ),
    "delay": OrderWords(
        N_("Delay"),
        done=N_("{unit} delays until after {target}"),
        named=N_("Delay until after {target}"),
    ),
    "end": OrderWords(N_("End turn"), N_("Give up whatever is left of this turn.")),
}


def words_of(kind: str) -> OrderWords:
    """A replay may hold an order that the rules no longer have."""
    return ORDER_WORDS.get(kind) or OrderWords(kind)
