"""The names a scenario may give as a fighter's `look`, or a weapon's."""

HUMAN_LOOKS = ("bascinet", "sallet", "kettle", "coif", "cap", "hood", "braid", "plume", "bare", "bandit")
LOOKS = (*HUMAN_LOOKS, "goblin", "wolf", "ogre", "dragon")
WEAPON_LOOKS = (
    "unarmed", "dagger", "short_sword", "handaxe", "longsword", "battleaxe", "mace", "greatsword",
    "greatclub", "spear", "longspear", "glaive", "shortbow", "longbow", "crossbow",
)  # fmt: skip
