"""Every action that a key can be bound to, and the player's bindings."""

from typing import NamedTuple

from game.storage.settings import Settings
from game.ui.kit.keyboard import Keyboard
from game.ui.kit.keyboard import chord as chord


class Action(NamedTuple):
    label: str
    key: str
    """The default, as `chord` names it: "k", "space", "f5", "page up", "ctrl+shift+z"."""
    repeats: bool = False
    """Whether holding the key does it again, as it does for all that steers the board."""


EVERYWHERE = "Everywhere"
# Actions by scope. A screen hears those of its `scopes` and of EVERYWHERE; ids are unique across scopes.
ACTIONS: dict[str, dict[str, Action]] = {
    EVERYWHERE: {
        "full_screen": Action("Full screen", "f11"),
        "rules": Action("Read the rules", "f1"),
    },
    "Board": {
        "pan_up": Action("Pan up", "w"),
        "pan_left": Action("Pan left", "a"),
        "pan_down": Action("Pan down", "s"),
        "pan_right": Action("Pan right", "d"),
        "zoom_in": Action("Zoom in", "e"),
        "zoom_out": Action("Zoom out", "q"),
        "whole_map": Action("Show the whole map", "f"),
    },
    "Battle": {
        "order_move": Action("Move, or first answer", "1"),
        "order_attack": Action("Attack, or second answer", "2"),
        "order_charge": Action("Charge, or third answer", "3"),
        "order_step": Action("5-ft step, or fourth answer", "4"),
        "order_ward": Action("Ward, or fifth answer", "5"),
        "order_defend": Action("Defend", "6"),
        "order_grapple": Action("Seventh order on the bar", "7"),
        "order_disarm": Action("Eighth order on the bar", "8"),
        "order_sunder": Action("Ninth order on the bar", "9"),
        "more_orders": Action("More orders", "0"),
        "offered_order": Action("The order on offer (stand, reload…)", "r"),
        "order_end": Action("End turn", "space"),
        "next_foe": Action("Next foe", "n"),
        "last_foe": Action("Previous foe", "shift+n"),
        "to_actor": Action("Go to the acting fighter", "c"),
        "pin": Action("Waypoint, or hold a fighter in view", "v"),
        "next_aim": Action("Change the aim", "g"),
        "next_opening": Action("Change the opening", "o"),
        "threats": Action("Show all threats", "t"),
        "long_log": Action("Open the log", "l"),
        "speech": Action("Show or hide what was said", "m"),
        "hint": Action("Hint", "h"),
        "undo": Action("Undo", "z"),
        "rewind": Action("Rewind a turn", "shift+z"),
        "pace": Action("Animation speed", "p"),
        "skip": Action("Skip the animation", "x"),
    },
    "Replay": {
        "replay_play": Action("Play or pause", "space"),
        "replay_back": Action("Step back", "j", repeats=True),
        "replay_forward": Action("Step forward", "k", repeats=True),
        "replay_last_round": Action("Previous round", "b"),
        "replay_next_round": Action("Next round", "n"),
        "replay_log": Action("Open the log", "l"),
        "take_over": Action("Take over from here", "t"),
    },
    "Editor": {
        "edit_ground": Action("Ground", "1"),
        "edit_fighters": Action("Fighters", "2"),
        "edit_zones": Action("Zones", "3"),
        "edit_sides": Action("Sides", "4"),
        "edit_goals": Action("Goals", "5"),
        "edit_rules": Action("House rules", "6"),
        "edit_story": Action("Story", "7"),
        "edit_brush": Action("Paint", "b"),
        "edit_box": Action("Box", "x"),
        "edit_fill": Action("Fill", "g"),
        "edit_next": Action("Next terrain, type or zone", "n"),
        "edit_last": Action("Previous terrain, type or zone", "shift+n"),
        "edit_side": Action("Place for the next side", "c"),
        "edit_erase": Action("Erase under the cursor", "delete"),
        "edit_undo": Action("Undo", "ctrl+z"),
        "edit_redo": Action("Redo", "ctrl+y"),
        "edit_new": Action("New", "ctrl+n"),
        "edit_open": Action("Open", "ctrl+o"),
        "edit_save": Action("Save", "ctrl+s"),
        "edit_save_as": Action("Save as", "ctrl+shift+s"),
        "edit_simulate": Action("Simulate 100 battles", "f6"),
    },
    "Playtest": {"edit_playtest": Action("Playtest, and come back", "f5")},
}
# The scopes that one screen may hear together, within which a key can mean only one thing.
HEARD_TOGETHER = [{EVERYWHERE, "Board", "Playtest", scope} for scope in ("Battle", "Replay", "Editor")]

RESERVED = frozenset({"tab", "shift+tab", "return", "escape", "up", "down", "left", "right"})
"""These work the menus, and are never rebound."""
_SPOKEN = {"return": "Enter", "escape": "Esc", "page up": "PgUp", "page down": "PgDn", "delete": "Del"}


def spoken(key: str) -> str:
    """A key as it is shown to the player."""
    return "+".join(_SPOKEN.get(part, part.capitalize()) for part in key.split("+"))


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
