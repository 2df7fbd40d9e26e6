"""The keys of goals and triggers."""

from game.storage.scenario import spec as specs
from game.storage.scenario.read.story.goals import MAY_HAVE, NEEDS
from game.ui.editor.forms.keys.fighters import ARMOUR, ORDERS, SHIELD, TEMPER
from game.ui.editor.forms.keys.key import ADD, DIFFICULTY, ID, IF, MARKS, SET, Key, KeyGroup, Layout, Test
from game.words.translation import N_


def _of_goal(key: str, label: str, help: str, names: str = "") -> dict[str, Key]:
    def fits(goal: specs.PartSpec) -> bool:
        return bool(goal.kind and key in (*NEEDS[goal.kind], *MAY_HAVE.get(goal.kind, ())))

    return {key: Key(label, help, names, shown=True, fits=fits)}


def _on(*cues: str) -> Test:
    return lambda trigger: trigger.on in cues


def _has_fighter(trigger: specs.TriggerSpec) -> bool:
    return trigger.on != "round"


_PART = {
    "kind": Key(N_("Kind"), N_("What must be done."), "goal", needed=True),
    **_of_goal("unit", N_("Fighter"), N_("Whom it is about."), "fighter"),
    **_of_goal("zone", N_("Zone"), N_("Where it is met."), "zone"),
    **_of_goal("rounds", N_("Rounds"), N_("For how long.")),
    **_of_goal("count", N_("How many"), N_("How many must be there at once.")),
    "text": Key(
        N_("Own words"),
        N_("What the player reads, in place of the game's wording."),
        shown=True,
        hint=N_("Optional"),
    ),
}
_GOAL = {
    "side": Key(N_("Side"), N_("Who wins by it."), "side", needed=True),
    **_PART,
    **_of_goal("parts", N_("Parts"), N_("Each must be met, in any order.")),
    "difficulty": DIFFICULTY,
}
LESSON = {
    "highlight": Key(
        N_("Mark squares"),
        N_("Squares to pick out for the player. With none, the marks are cleared."),
        "zone",
    ),
    "allow": Key(
        N_("Allow only"),
        N_("The only orders that may be given: ward, attack grik, move f3. With none, all may."),
        "permit",
        "phrases",
        keyed="side",
    ),
    "dice": Key(
        N_("Fix dice"),
        N_("A fighter, a kind of roll, and its next faces: marcus ward 4 17."),
        "dice",
        "phrases",
    ),
}
_EFFECTS = {
    "say": Key(N_("Say"), MARKS, style="speech", shown=True),
    "reinforce": Key(N_("Reinforcements"), N_("More fighters arrive.")),
    "set": SET,
    "add": ADD,
    "terrain": Key(N_("Change the ground"), N_("A gate opens, or a bridge falls.")),
    "win": Key(N_("Win for"), N_("This side wins the battle."), "side"),
    "goals": Key(N_("New goals"), N_("More ways to win.")),
    "replace_goals": Key(N_("Drop the old goals"), N_("The new goals take the place of all so far.")),
    "harm": Key(N_("Harm"), N_("Takes hit points, with no roll to hit."), start="1d6"),
    "heal": Key(N_("Heal"), N_("Gives back hit points, or raises the fallen."), start="1d8"),
    "move": Key(N_("Move a fighter"), N_("Puts it somewhere else. No ward stops it.")),
    "remove": Key(N_("Send away"), N_("A fighter leaves the field alive.")),
    "change_side": Key(N_("Change sides"), N_("A fighter joins another side.")),
    "give": Key(N_("Give"), N_("Gear or a trait, for this battle.")),
    "behaviour": Key(N_("New standing orders"), N_("Changes how the computer plays a fighter.")),
    **LESSON,
}
_WHEN = {
    "on": Key(N_("When"), N_("What sets it off."), "cue", needed=True),
    "round": Key(N_("In round"), N_("Only in this round."), shown=_on("round")),
    "unit": Key(
        N_("Fighter"),
        N_("Only if it is this fighter."),
        "fighter",
        hint=N_("Anyone"),
        shown=_on("turn", "fall", "hurt", "wound"),
        fits=_has_fighter,
    ),
    "side": Key(
        N_("Of the side"),
        N_("Only if its fighter is of this side."),
        "side",
        hint=N_("Any side"),
        shown=_on("enter"),
        fits=_has_fighter,
    ),
    "zone": Key(
        N_("In the zone"),
        N_("Only if its fighter is here."),
        "zone",
        shown=_on("enter", "use", "door"),
        fits=_has_fighter,
    ),
    "hp": Key(
        N_("Down to"),
        N_("Only with this many hit points left, or fewer: 5, or 50%."),
        shown=True,
        fits=_on("hurt"),
        hint=N_("Any; or 5, or 50%"),
    ),
    "order": Key(N_("Order"), N_("Only this kind of order."), "order", shown=True, fits=_on("order")),
    "if": IF,
    "after": Key(
        N_("Only after"),
        N_("Only once this trigger has fired, or this answer was given."),
        "trigger",
        shown=_on("choice"),
    ),
    "repeat": Key(N_("Every time"), N_("It fires each time, and not only the first.")),
    "difficulty": DIFFICULTY,
    "id": ID._replace(shown=False),
}
_ASKING = {
    "ask": Key(
        N_("Question"),
        N_("The battle waits until it is answered."),
        style="speech",
        shown=lambda it: it.choices,
    ),
    "choices": Key(N_("Answers"), N_("Each answer has effects of its own."), shown=lambda it: it.ask),
    "chooser": Key(N_("Answered by"), N_("The side that answers, if not the player's."), "side"),
}
_THEN = KeyGroup(N_("Then"), _EFFECTS, N_("Add an effect…"))
_WHOM = KeyGroup(
    N_("To whom"),
    {
        "unit": Key(
            N_("Fighter"),
            N_("With none of these three, it is the fighter who set off the trigger."),
            "fighter",
            hint=N_("Whoever set it off"),
            shown=True,
        ),
        "side": Key(
            N_("All of the side"), N_("Everyone of this side who fits the rest."), "side", shown=True
        ),
        "zone": Key(N_("All in the zone"), N_("Everyone here who fits the rest."), "zone", shown=True),
    },
)
_FATES: dict[type, dict[str, Key]] = {
    specs.HarmSpec: {"damage": Key(N_("Damage"), N_("A number, or dice: 2d6+1."), needed=True)},
    specs.HealSpec: {
        "hp": Key(
            N_("Hit points"),
            N_("A number, dice, or nothing for all of them."),
            shown=True,
            hint=N_("All; or 5, or 1d8+2"),
        ),
        "revive": Key(N_("Raise the fallen"), N_("Those who are down get up again."), shown=True),
    },
    specs.SendSpec: {"to": Key(N_("To"), N_("Where it goes."), "send", needed=True)},
    specs.GiftSpec: {
        "weapons": Key(N_("Weapons"), N_("The first comes to hand."), "weapon", shown=True),
        "armour": ARMOUR._replace(shown=True),
        "shield": SHIELD._replace(shown=True),
        "traits": Key(N_("Traits"), N_("Traits that it gains."), "trait", shown=True),
    },
    specs.InstructionSpec: ORDERS | {"temper": TEMPER._replace(shown=True)},
}
_ANSWER = {
    "text": Key(N_("Answer"), N_("What the player picks."), style="lines", needed=True),
    "if": IF,
    "id": ID._replace(shown=False),
}
_PAINT = {
    "at": Key(N_("Squares"), N_("Any prop on them goes."), "zone", needed=True),
    "to": Key(N_("Become"), N_("The new terrain."), "terrain", needed=True),
}
LAYOUTS: dict[type, Layout] = {
    specs.PartSpec: (KeyGroup("", _PART),),
    specs.GoalSpec: (KeyGroup("", _GOAL),),
    specs.TriggerSpec: (
        KeyGroup("", _WHEN, N_("Add a condition…")),
        _THEN,
        KeyGroup(N_("A choice"), _ASKING, N_("Ask the player…")),
    ),
    specs.ChoiceSpec: (KeyGroup("", _ANSWER, N_("Add a condition…")), _THEN),
    specs.PaintSpec: (KeyGroup("", _PAINT),),
    specs.WhomSpec: (_WHOM,),
    **{spec: (KeyGroup("", keys), _WHOM) for spec, keys in _FATES.items()},
}
