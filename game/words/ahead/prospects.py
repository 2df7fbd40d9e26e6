"""What an engagement or a wound would mean for a fighter, before it happens."""

from msgspec.structs import replace

from game.engine.even import chance_in
from game.model.checks import total
from game.model.components import WeaponLength
from game.model.numbers import LONGER_BONUS
from game.model.state import Fighter, State
from game.rules.bonuses import advantage_at_stake
from game.rules.contests import engagement_bonus, engagement_check
from game.rules.traits import is_immune
from game.words.fighters import named
from game.words.phrases import Phrases
from game.words.terms import bonuses_text, percent, signed
from game.words.translation import N_, _

LENGTHS = range(1, 6)
_GISTS = Phrases(
    {
        "head": N_("loses a move"),
        "torso": N_("{torso_penalty} on rolls"),
        "legs": N_("falls prone"),
        "drops": N_("drops weapon"),
        "numb": N_("numbs shield"),
        "nothing": N_("no effect"),
    }
)


def wound_gist(fighter: Fighter, part: str) -> str:
    """What a wound there would do to this very fighter, in two words or three."""
    weapon = fighter.weapon
    if weapon.droppable and (part == "main_arm" or (part == "off_arm" and weapon.grip == "two")):
        return _GISTS["drops"]
    if part == "off_arm" and fighter.profile.shield:
        return _GISTS["numb"]
    steady = fighter.stance.prone or is_immune(fighter, "prone")
    return _GISTS["nothing" if part.endswith("arm") or (part == "legs" and steady) else part]


def stakes(state: State, fighter: Fighter) -> dict[int, int]:
    """What advantage is worth, to whichever wins it, against each length of weapon."""
    return {
        length: advantage_at_stake(state, fighter, replace(fighter, length=WeaponLength(length)))
        for length in LENGTHS
    }


def engagement_figure(state: State, fighter: Fighter, rival: Fighter | None = None) -> str:
    """With no rival, it is against a weapon of its own length."""
    return signed(total(engagement_bonus(state, fighter, rival or fighter)))


def stake_text(state: State, fighter: Fighter, rival: Fighter) -> str:
    return _("winner {bonus}").format(bonus=signed(advantage_at_stake(state, fighter, rival)))


def engagement_tip(state: State, fighter: Fighter, rival: Fighter | None = None) -> str:
    bonus = engagement_bonus(state, fighter, rival or fighter)
    lines = [_("Engagement {bonus}").format(bonus=signed(total(bonus))), f"{bonuses_text(bonus)}."]
    if rival:
        check = engagement_check(state, fighter, rival)
        line = _(
            "Against {rival} ({theirs}) it wins {chance} of the time. "
            "Whichever wins has {stake} to hit and damage."
        )
        stake, odds = signed(advantage_at_stake(state, fighter, rival)), percent(chance_in(state, check))
        lines.append(
            line.format(rival=named(rival), theirs=signed(check.second.bonus), chance=odds, stake=stake)
        )
    else:
        lines.append(_("The longer weapon adds {bonus}.").format(bonus=signed(LONGER_BONUS)))
    worth = ", ".join(f"{length}: {signed(stake)}" for length, stake in stakes(state, fighter).items())
    return "\n".join(
        [*lines, _("Advantage either way, by the enemy's weapon length: {worth}.").format(worth=worth)]
    )
