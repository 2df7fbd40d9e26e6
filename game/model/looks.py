"""The names a scenario may give as a fighter's `look`, or a weapon's."""

HUMAN_LOOKS = (
    "bascinet", "sallet", "kettle", "coif", "cap", "hood", "braid", "plume", "bare", "bandit",
    "shield_bearer", "skirmisher", "brute", "billman", "reaver", "warden", "levy",
)  # fmt: skip
LOOKS = (*HUMAN_LOOKS, "goblin", "wolf", "ogre", "dragon", "lancer", "giant", "boar", "swarm", "serpent")
WEAPON_LOOKS = (
    "unarmed", "dagger", "short_sword", "handaxe", "longsword", "battleaxe", "mace", "greatsword",
    "greatclub", "spear", "longspear", "glaive", "shortbow", "longbow", "crossbow",
    "pike", "bill", "poleaxe", "staff", "javelin", "throwing_axe", "lance", "maul",
)  # fmt: skip
