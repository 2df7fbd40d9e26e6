"""Why a hint advises what it does."""

from game.words.order_words import words_of
from game.words.terms import mid_sentence, signed
from game.words.translation import N_, _

_REASONS = {
    "lesson": N_("It is the best of what this lesson allows."),
    "friend_first": N_("Let {name} go first, and draw the ward that is in your way."),
    "foe_first": N_("Let {name} come up against the ward, then strike."),
    "untaught": N_("This order leaves {name} worse off than a blow would."),
    "charge": N_(
        "A charge at {name} has {edge} to hit and damage for the difference in length, and is worth its risk."
    ),
    "even_charge": N_("A charge at {name} has the first blow, and is worth its risk."),
    "quarry": N_("The battle turns on bringing down {name}."),
    "engage": N_("Win the engagement with {name}, and you have {edge} to hit and damage."),
    "advantage": N_(
        "You hold the advantage over {name}, which is {edge} to hit and damage with this weapon."
    ),
    "kill": N_("One good hit will bring {name} down."),
    "flank": N_("From there you and a friend flank {name}."),
    "outreach": N_("From there you can strike {name}, who must move to strike back."),
    "blow": N_("A blow at {name} promises the most for what it risks."),
    "arrived": N_("That is the ground you came to reach."),
    "race": N_("Ground is the prize here, and this gains the most for what it risks."),
    "deny": N_("Standing there keeps the foe from holding this ground."),
    "weapon": N_("That weapon suits the fight in front of you better."),
    "stay": N_("Nothing more this turn would leave you better placed."),
    "guard": N_("From there you are best placed to keep the foe from getting through."),
    "close": N_("This closes the distance while giving the foe the least to strike at."),
    "safest": N_("There the foe's next blows are hardest to land."),
}


def why_text(reason: str, name: str = "", edge: int = 0) -> str:
    """`edge` is the advantage at stake against the fighter of that `name`."""
    return _(_REASONS[reason]).format(name=mid_sentence(name), edge=signed(edge))


def why_order(kind: str, foe: str = "") -> str:
    """Empty for an order with no reason of its own."""
    return _(words_of(kind).why).format(foe=mid_sentence(foe))
