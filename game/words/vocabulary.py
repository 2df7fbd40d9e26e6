"""The ids that are shown as words. Each kind is a context, since `light` and `drop` have several senses."""

from collections.abc import Collection
from typing import get_args

from game.model.campaign import Difficulty
from game.model.components import Level, Temper
from game.model.gear import SIZES
from game.model.grid import PROPS, TERRAIN
from game.model.looks import LOOKS
from game.model.scenario import Colour
from game.words.terms import capitalised
from game.words.translation import pgettext

VOCABULARIES: dict[str, Collection[str]] = {
    "terrain": [*(name for name, _ground in TERRAIN.values()), *PROPS],
    "colour": get_args(Colour),
    "size": SIZES,
    "temper": get_args(Temper),
    "look": LOOKS,
    "body": ("human", "rider", "giant", "beast", "boar", "serpent", "swarm", "dragon"),
    "shield": ("none", "light", "heavy"),
    "difficulty": get_args(Difficulty),
    "level": get_args(Level),
}


def in_english(id: str) -> str:
    return id.replace("_", " ")


def word_for(kind: str, id: str) -> str:
    """As it stands in the middle of a sentence."""
    return pgettext(kind, in_english(id))


def labels_for(kind: str) -> dict[str, str]:
    """Each id of a kind, with its word as a button shows it."""
    return {id: capitalised(word_for(kind, id)) for id in VOCABULARIES[kind]}
