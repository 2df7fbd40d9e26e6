"""Reading a fighter's figures as a stat block prints them."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from game.model.checks import total
from game.model.components import Printed, Profile
from game.model.gear import SIZES, Size, Weapon
from game.model.grid import Grid
from game.model.scenario import Scenario, Unit
from game.rules.attacks import usual_attack
from game.rules.bonuses import armour_class
from game.rules.setup.muster import opening_state
from game.storage.scenario.faults import Findings, Place, shorten
from game.storage.scenario.names import as_id, match
from game.storage.scenario.read.arms.gear import DASHES, read_quantity

MAX_ATTACKS = 8
NATURAL = (
    "bite", "claw", "slam", "gore", "sting", "tail", "talon", "tentacle", "hoof", "horn", "wing", "fist",
    "pincer", "beak", "tusk", "ram", "fang", "stomp",
)  # fmt: skip
_COUNTS = {"two": 2, "three": 3, "four": 4}
_BETWEEN = re.compile(r"(?<=\))\s*(?:[,;]\s*(?:and |or )?|and |or )(?=[^()]*[-+][0-9])")
_ATTACK = re.compile(
    r"(?:(?P<count>[1-8]|two|three|four) ?x? )?(?:\+[0-9] |mwk |masterwork )?(?P<name>[^\W\d][\w' -]{0,39}?)"
    r"(?P<how>(?: ?[.:,(][^+]{0,80}?)?) ?(?P<bonuses>(?<!\w)[-+][0-9]{1,2}(?:/[-+][0-9]{1,2}){0,3})"
    r"(?![0-9])(?P<rest>.*)"
)
_DAMAGE = re.compile(r"[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+(?![0-9]*d))?")
_FLAT = re.compile(r"(?:\(|hit: ?)([0-9]+)")
_HINT = 'write a name, a bonus to hit and the damage: "bite +4 (1d6+3)"'


class AttackReader:
    """Gathers one fighter's attacks: a weapon for each, and what that fighter does with it."""

    def __init__(self, size: Size, known: Mapping[str, Weapon], findings: Findings) -> None:
        self._size, self._known, self._findings = size, known, findings
        self.weapons: list[Weapon] = []
        self.printed: list[Printed] = []

    def read(self, text: str, place: Place) -> None:
        plain = " ".join(text.lower().replace("×", "x").translate(DASHES).split())
        for phrase in _BETWEEN.split(plain):
            if len(self.weapons) > MAX_ATTACKS or self._findings.full:
                return
            self._attack(phrase.strip(), place)
            if len(self.weapons) > MAX_ATTACKS:
                self._findings.fault(place, f"there are more attacks than the limit of {MAX_ATTACKS}")

    def _attack(self, phrase: str, place: Place) -> None:
        findings, found = self._findings, _ATTACK.fullmatch(phrase)
        rest = found["rest"] if found else ""
        dice, flat = _DAMAGE.search(rest), _FLAT.search(rest)
        if not found or not (damage := dice[0] if dice else flat and f"1d1{int(flat[1][:9]) - 1:+}"):
            lacks = "damage" if found else "bonus to hit"
            findings.fault(place, f"the attack `{shorten(phrase)}` has no {lacks}", _HINT)
            return
        if more := re.search(r"(?:\bplus |\+ ?(?=[0-9]+d))[^).]*\)?", rest[dice.end() if dice else 0 :]):
            cause = f"this game has no rule for `{shorten(more[0].strip(' )'))}`, so it is left out"
            findings.warn(place, cause, "remove it, or add it to the damage")
        amount, count = read_quantity(damage, place, findings), found["count"] or "1"
        times = _COUNTS.get(count) or int(count)
        weapon = self._weapon(found["name"].strip(), times, found["how"] + rest, place)
        weapon = replace(weapon, damage=((amount.count, amount.sides),) * 3)
        bonuses = tuple(map(int, found["bonuses"].split("/")))
        natural = weapon.grip == "natural"
        for _ in range(times if natural else 1):
            taken = [each.id for each in self.weapons]
            id = next(it for n in range(1, 99) if (it := f"{weapon.id}_{n}".removesuffix("_1")) not in taken)
            # Natural weapons strike one after another only if the first of all is one of them.
            secondary = natural and bool(taken) and self.weapons[0].grip == "natural"
            self.weapons.append(replace(weapon, id=id, secondary=secondary))
            self.printed.append(Printed(id, bonuses[:1] if natural else (bonuses * times)[:4], amount.plus))

    def _weapon(self, name: str, times: int, words: str, place: Place) -> Weapon:
        one = re.sub("(?<!s)s$", "", name.replace("hooves", "hoof"))
        name, length = one if times > 1 else name, SIZES[self._size].step + 1
        if id := match(name, self._known) or match(one, self._known):
            weapon = self._known[id]
        elif set(NATURAL).intersection(one.split()):
            weapon = Weapon(as_id(name), name.capitalize(), ((1, 2),) * 3, length, "natural")
        else:
            weapon = Weapon(as_id(name), name.capitalize(), ((1, 2),) * 3, 3, "one")
            if re.search(r"\branged?\b", words) and "melee" not in words:
                weapon = replace(weapon, length=5, grip="two", range=60, piercing=True)
        if critical := re.search(r"/ ?(1[0-9]) ?- ?20", words):
            weapon = replace(weapon, critical_from=int(critical[1]))
        if multiplier := re.search(r"/ ?x([2-5])", words):
            weapon = replace(weapon, multiplier=int(multiplier[1]))
        if weapon.range and (far := re.search(r"range ([1-9][0-9]{0,2})\b", words)):
            weapon = replace(weapon, range=int(far[1]))
        elif not weapon.range and (far := re.search(r"reach ([0-9]{1,9})", words)):
            if (feet := int(far[1])) not in range(5, 61, 5):
                self._findings.fault(place, f"a reach cannot be {feet} ft", "use 5 to 60, in steps of 5")
            else:
                weapon = replace(weapon, farthest=feet, nearest=0, reach=weapon.reach and feet > 5)
        return weapon


def with_whole_figures(
    profile: Profile, weapons: tuple[Weapon, ...], ac: int | None, attack: int | None
) -> Profile:
    """Natural armour and skill make up whatever its gear, size, scores and traits leave of each figure."""
    if ac is None and attack is None:
        return profile
    state = opening_state(Scenario("", Grid((".",)), (), (Unit(profile, (0, 0), weapons),)))
    fighter = state.fighters[profile.id]
    armour = 0 if ac is None else ac - total(armour_class(state, fighter))
    skill = 0 if attack is None else attack - total(usual_attack(fighter))
    return replace(
        profile, natural_armour=profile.natural_armour + armour, attack_bonus=profile.attack_bonus + skill
    )
