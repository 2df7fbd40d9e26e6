"""Every action that a key can be bound to, and the player's bindings."""

from typing import NamedTuple

from game.storage.settings import Settings
from game.ui.kit.keyboard import Keyboard
from game.ui.kit.keyboard import chord as chord
from game.words.translation import N_, _


class Action(NamedTuple):
    label: str
    """Pass it, like a scope's name, through `_` to show it."""
    key: str
    """The default, as `chord` names it: "k", "space", "f5", "page up", "ctrl+shift+z"."""
    repeats: bool = False
    """Whether holding the key does it again, as it does for all that steers the board."""


EVERYWHERE = N_("Everywhere")
# Actions by scope. A screen hears those of its `scopes` and of EVERYWHERE; ids are unique across scopes.
ACTIONS: dict[str, dict[str, Action]] = {
    EVERYWHERE: {
        "full_screen": Action(N_("Full screen"), "f11"),
        "rules": Action(N_("Read the rules"), "f1"),
    },
    N_("Board"): {
        "pan_up": Action(N_("Scroll up"), "w"),
        "pan_left": Action(N_("Scroll left"), "a"),
        "pan_down": Action(N_("Scroll down"), "s"),
        "pan_right": Action(N_("Scroll right"), "d"),
        "zoom_in": Action(N_("Zoom in"), "e"),
        "zoom_out": Action(N_("Zoom out"), "q"),
        "whole_map": Action(N_("Show the whole map"), "f"),
    },
    N_("Battle"): {
        "order_move": Action(N_("Move, or first answer"), "1"),
        "order_attack": Action(N_("Attack, or second answer"), "2"),
        "order_charge": Action(N_("Charge, or third answer"), "3"),
        "order_step": Action(N_("5-ft step, or fourth answer"), "4"),
        "order_ward": Action(N_("Ward, or fifth answer"), "5"),
        "order_defend": Action(N_("Defend"), "6"),
        "order_grapple": Action(N_("Seventh order on the bar"), "7"),
        "order_disarm": Action(N_("Eighth order on the bar"), "8"),
        "order_sunder": Action(N_("Ninth order on the bar"), "9"),
        "more_orders": Action(N_("More orders"), "0"),
        "offered_order": Action(N_("The suggested order (stand, reload…)"), "r"),
        "order_end": Action(N_("End turn"), "space"),
        "next_foe": Action(N_("Next enemy"), "n"),
        "last_foe": Action(N_("Previous enemy"), "shift+n"),
        "to_actor": Action(N_("Go to the acting fighter"), "c"),
        "pin": Action(N_("Waypoint, or hold a fighter in view"), "v"),
        "next_aim": Action(N_("Change the aim"), "g"),
        "next_opening": Action(N_("Change the opening"), "o"),
        "threats": Action(N_("Show all danger"), "t"),
        "coordinates": Action(N_("Show coordinates"), "k"),
        "long_log": Action(N_("Open the log"), "l"),
        "speech": Action(N_("Show or hide what was said"), "m"),
        "hint": Action(N_("Hint"), "h"),
        "undo": Action(N_("Undo"), "z"),
        "rewind": Action(N_("Rewind a turn"), "shift+z"),
        "pace": Action(N_("Animation speed"), "p"),
        "skip": Action(N_("Skip the animation"), "x"),
    },
    N_("Network"): {
        "chat": Action(N_("Players and chat"), "y"),
        "ping": Action(N_("Ping"), "b"),
    },
    N_("March"): {
        "march_choice_1": Action(N_("First choice"), "1"),
        "march_choice_2": Action(N_("Second choice"), "2"),
        "march_choice_3": Action(N_("Third choice"), "3"),
        "march_choice_4": Action(N_("Fourth choice"), "4"),
        "march_company": Action(N_("Show the company"), "c"),
    },
    N_("Replay"): {
        "replay_play": Action(N_("Play or pause"), "space"),
        "replay_back": Action(N_("Step back"), "j", repeats=True),
        "replay_forward": Action(N_("Step forward"), "k", repeats=True),
        "replay_last_round": Action(N_("Previous round"), "b"),
        "replay_next_round": Action(N_("Next round"), "n"),
        "replay_log": Action(N_("Open the log"), "l"),
        "take_over": Action(N_("Take over from here"), "t"),
    },
    N_("Editor"): {
        "edit_ground": Action(N_("Ground"), "1"),
        "edit_fighters": Action(N_("Fighters"), "2"),
        "edit_zones": Action(N_("Zones"), "3"),
        "edit_sides": Action(N_("Sides"), "4"),
        "edit_goals": Action(N_("Goals"), "5"),
        "edit_rules": Action(N_("House rules"), "6"),
        "edit_story": Action(N_("Story"), "7"),
        "edit_triggers": Action(N_("Triggers"), "8"),
        "edit_types": Action(N_("Types"), "9"),
        "edit_select": Action(N_("Select"), "v"),
        "edit_ruler": Action(N_("Ruler"), "r"),
        "edit_copy": Action(N_("Copy"), "ctrl+c"),
        "edit_cut": Action(N_("Cut"), "ctrl+x"),
        "edit_paste": Action(N_("Paste"), "ctrl+v"),
        "edit_brush": Action(N_("Paint"), "b"),
        "edit_box": Action(N_("Box"), "x"),
        "edit_fill": Action(N_("Fill"), "g"),
        "edit_next": Action(N_("Next terrain, type or zone"), "n"),
        "edit_last": Action(N_("Previous terrain, type or zone"), "shift+n"),
        "edit_side": Action(N_("Place for the next side"), "c"),
        "edit_erase": Action(N_("Erase under the cursor"), "delete"),
        "edit_undo": Action(N_("Undo"), "ctrl+z"),
        "edit_redo": Action(N_("Redo"), "ctrl+y"),
        "edit_new": Action(N_("New"), "ctrl+n"),
        "edit_open": Action(N_("Open"), "ctrl+o"),
        "edit_save": Action(N_("Save"), "ctrl+s"),
        "edit_save_as": Action(N_("Save as"), "ctrl+shift+s"),
        "edit_simulate": Action(N_("Simulate 100 battles"), "f6"),
    },
    N_("Playtest"): {"edit_playtest": Action(N_("Playtest, and come back"), "f5")},
}
# The scopes that one screen may hear together, within which a key can mean only one thing.
HEARD_TOGETHER = [{EVERYWHERE, "Board", "Playtest", scope} for scope in ("Battle", "Replay", "Editor")] + [
    {EVERYWHERE, "March"},
    {EVERYWHERE, "Board", "Battle", "Network"},
]

RESERVED = frozenset({"tab", "shift+tab", "return", "escape", "up", "down", "left", "right"})
"""These work the menus, and are never rebound."""
_SPOKEN = {
    "return": N_("Enter"),
    "escape": N_("Esc"),
    "page up": N_("PgUp"),
    "page down": N_("PgDn"),
    "delete": N_("Del"),
    "space": N_("Space"),
    "ctrl": N_("Ctrl"),
    "alt": N_("Alt"),
    "shift": N_("Shift"),
}


def spoken(key: str) -> str:
    """A key as it is shown to the player."""
    return "+".join(_(_SPOKEN[part]) if part in _SPOKEN else part.capitalize() for part in key.split("+"))


def scope_of(action: str) -> str:
    return next(scope for scope, actions in ACTIONS.items() if action in actions)


def repeats(action: str) -> bool:
    scope = scope_of(action)
    return scope == "Board" or ACTIONS[scope][action].repeats


def _rivals(action: str) -> list[str]:
    own = scope_of(action)
    near = {own}.union(*(scopes for scopes in HEARD_TOGETHER if own in scopes))
    return [other for scope in ACTIONS if scope in near for other in ACTIONS[scope] if other != action]


class Keys:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.keyboard = Keyboard()

    def key(self, action: str) -> str:
        chosen = self._settings.keys
        if action in chosen:
            return chosen[action]
        default = self.keyboard.fit(ACTIONS[scope_of(action)][action].key)
        # The player's choice, made under another layout, comes before a default.
        taken = default in chosen.values() and any(chosen.get(other) == default for other in _rivals(action))
        return "" if taken else default

    def name(self, action: str) -> str:
        """The action's key as it is shown, or "" if it has none."""
        return spoken(self.key(action))

    def action(self, key: str, scopes: tuple[str, ...]) -> str | None:
        heard = (action for scope in (*scopes, EVERYWHERE) for action in ACTIONS[scope])
        return next((action for action in heard if key and self.key(action) == key), None)

    def clashes(self, action: str, key: str) -> list[str]:
        """The other actions that would answer to `key` on a screen that hears `action`."""
        return [other for other in _rivals(action) if key and self.key(other) == key]

    def bind(self, action: str, key: str) -> None:
        """Give `key` to an action, taking it from any that clash."""
        self._settings.keys |= dict.fromkeys(self.clashes(action, key), "") | {action: key}
