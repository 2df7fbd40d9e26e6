"""Why a hint advises what it does."""

from game.words.order_words import words_of
from game.words.terms import mid_sentence, noun, signed
from game.words.translation import N_, _

_REASONS = {
    "lesson": N_("It is the best of what this lesson allows."),
    "friend_first": N_("Let {name} go first, and use up the ward that is in your way."),
    "foe_first": N_("Let {name} come up against the ward, then strike."),
    "last_word": N_("Act after {name}, so that a foe whom you force out cannot step back in this round."),
    "untaught": N_("This order leaves {name} worse off than a blow would."),
    "charge": N_("A charge at {name} has {edge} to hit and damage for the difference in length."),
    "even_charge": N_("A charge at {name} has the first blow."),
    "quarry": N_("To win, bring down {name}."),
    "engage": N_("Win the engagement with {name}, and you have {edge} to hit and damage."),
    "advantage": N_(
        "You hold the advantage over {name}, which is {edge} to hit and damage with this weapon."
    ),
    "draw": N_("With the {weapon} in hand, the advantage over {name} is {edge} to hit and damage."),
    "draw_near": N_("Draw the {weapon}, since {name} is too near for the weapon that you hold."),
    "past_ward": N_("Get past the ward of {name}, and you are too close for its weapon."),
    "feint_ward": N_("Feint to use up the ward of {name}, so that it holds nobody off."),
    "feint_advantage": N_("Feint to take the advantage from {name}, which is {edge} to hit and damage."),
    "set_up": N_("This puts {name} in a friend's reach, and the friend strikes as it lands."),
    "and_strike": N_("This costs only your move, so you can strike {name} as well."),
    "and_ward": N_("Strike {name}, then ward, to hold off the next enemy who comes nearer."),
    "ward_off": N_("Ward, since {name} can come this way before your next turn."),
    "and_away": N_("Strike {name}, then move to where it is harder to strike you back."),
    "shot": N_("From here your best shot is at {name}."),
    "clear_shot": N_("Move first, for a better shot at {name}."),
    "kill": N_("One good hit will bring {name} down."),
    "flank": N_("From there you and a friend flank {name}."),
    "outreach": N_("You can strike {name} from beyond its reach, so it must move to strike back."),
    "blow": N_("A blow at {name} is the best gain for the risk."),
    "arrived": N_("That is the ground you came to reach."),
    "race": N_("Your goal is to take ground, and this is the best gain for the risk."),
    "flee": N_("You cannot win this fight, so run for your goal."),
    "breath": N_("That takes you out of the ground that the breath will burn."),
    "hold": N_("Your side wins by holding this ground, so stand on it."),
    "rally": N_("Your friends are already fighting, so go and join them."),
    "deny": N_("Standing there keeps the enemy from holding this ground."),
    "weapon": N_("That weapon suits the fight in front of you better."),
    "stay": N_("Nothing more this turn would leave you better placed."),
    "guard": N_("From there you are best placed to keep the enemy from getting through."),
    "close": N_("This closes the distance while giving the enemy the least to strike at."),
    "safest": N_("There the enemy's next blows are hardest to land."),
}


def why_text(reason: str, name: str = "", edge: int = 0, weapon: str = "") -> str:
    """`edge` is the advantage at stake against the fighter of that `name`."""
    return _(_REASONS[reason]).format(name=mid_sentence(name), edge=signed(edge), weapon=noun(weapon))


def why_order(kind: str, foe: str = "") -> str:
    """Empty for an order with no reason of its own."""
    return _(words_of(kind).why).format(foe=mid_sentence(foe))
