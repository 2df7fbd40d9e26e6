"""The keys at the top of a battle's file, and its rules."""

from game.storage.scenario.spec import RulesSpec
from game.ui.editor.forms.keys.key import FLAGS, MARKS, Key, KeyGroup, Layout
from game.ui.editor.forms.keys.story import LESSON
from game.words.translation import N_

_SWITCHES = {
    "warding": Key(N_("Warding"), N_("A fighter with reach may stop an enemy who tries to come nearer.")),
    "take_the_blow": Key(
        N_("Taking the blow"), N_("A warded fighter may run onto the weapon to get through.")
    ),
    "engagement": Key(
        N_("Engagement"),
        N_("Enemies who meet roll for advantage, by the lengths of their weapons."),
    ),
    "called_shots": Key(N_("Called shots"), N_("Every blow is aimed at a part, and may wound it.")),
    "blow_only_to_close": Key(
        N_("The blow only to come nearer"),
        N_("The blow may be taken to come at the warder, but not to run past."),
    ),
    "second_rank": Key(N_("Second rank"), N_("A friend is no cover against a reach weapon.")),
    "point_blank": Key(N_("Point-blank shots"), N_("A fighter may shoot with an enemy beside it.")),
    "striker_wins": Key(
        N_("The striker wins"), N_("Of goals met by one blow, the striker's side has its own.")
    ),
}
_NUMBERS = {
    "round_limit": Key(N_("Round limit"), N_("With no winner when this round ends, the battle is a draw.")),
    "advantage_per_length": Key(
        N_("Advantage"), N_("The bonus for each step of difference in weapon length.")
    ),
    "guarded_penalty": Key(N_("Guarded part"), N_("The penalty for aiming at a part that is not open.")),
    "head_damage": Key(N_("Head damage"), N_("Added to a hit on the head.")),
    "guard_torso": Key(N_("Torso open"), N_("What leaving the torso open adds to Will saves.")),
    "guard_arms": Key(N_("Arms open"), N_("What leaving the arms open adds to wards.")),
    "guard_legs": Key(N_("Legs open"), N_("What leaving the legs open adds to melee damage.")),
    "guard_head": Key(N_("Head open"), N_("What leaving the head open adds to engagement checks.")),
}


_ORDERS = {
    "orders": Key(
        N_("Orders"), N_("Those that are in play, besides the ones that always are."), "added_order", "ticks"
    )
}
LAYOUTS: dict[type, Layout] = {
    RulesSpec: tuple(
        KeyGroup(heading, {id: key._replace(shown=True) for id, key in keys.items()})
        for heading, keys in ((N_("House rules"), _SWITCHES | _ORDERS), (N_("Figures"), _NUMBERS))
    )
}
STORY: Layout = (
    KeyGroup(
        "",
        {
            "name": Key(N_("Title"), N_("What the battle is called."), needed=True),
            "description": Key(N_("In a line"), N_("Shown in the list of battles."), "", "lines", True),
            "briefing": Key(N_("Briefing"), MARKS, "", "lines", True),
            "draw_ending": Key(N_("If it is a draw"), N_("Victories are under Sides."), "", "lines", True),
            "map_picture": Key(
                N_("Map picture"), N_("A picture of your own to lie under the grid."), "picture", shown=True
            ),
        },
    ),
)
TRIGGERS: Layout = (
    KeyGroup(
        "",
        {
            "triggers": Key(
                N_("Triggers"),
                N_("Make something happen in the battle: a speech, a choice, a trap, more enemies."),
                shown=True,
            )
        },
    ),
    KeyGroup(
        N_("As the battle begins"),
        {
            "flags": FLAGS,
            **LESSON,
            "even": Key(N_("Even dice"), N_("Dice that are not fixed show half their sides.")),
            "seed": Key(N_("Seed"), N_("The dice fall the same way each time."), start=1),
        },
        N_("Flags, lessons and dice…"),
    ),
)
