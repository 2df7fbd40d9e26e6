"""Events as the lines of a log, with every die and modifier."""

from collections.abc import Iterable
from string import Formatter
from typing import NamedTuple

from game.model import events as e
from game.model.checks import FAIL, THREAT, Amount, Contest, Roll, total
from game.model.grid import square_name
from game.model.orders import Delay, Strike, Walk
from game.model.scenario import Scenario
from game.rules.orders import MANOEUVRES
from game.words.goals import ending_text, goal_text
from game.words.order_words import words_of
from game.words.terms import PARTS, itemised, printable, signed
from game.words.translation import _


class Name(NamedTuple):
    text: str
    side: str


class Die(NamedTuple):
    face: int
    sides: int


Piece = str | Name | Die


class Entry(NamedTuple):
    pieces: tuple[Piece, ...]
    detail: str = ""
    """A roll's modifiers, item by item."""
    is_roll: bool = False


_TRIALS = {
    "attack": ("attacks", "AC", ("misses", "hits", "threatens a critical")),
    "confirm": ("rolls to confirm", "AC", ("an ordinary hit", "critical")),
    "touch": ("grabs", "touch AC", ("misses", "gets a hand on")),
    "will": ("rolls Will", "DC", ("fails", "saves")),
}
_ANY_TRIAL = ("rolls", "DC", ("fails", "succeeds"))
_WOUNDS = {
    "legs": " is cut down at the legs, and falls prone",
    "torso": " takes a torso wound: −1 on all physical rolls",
    "head": " is dazed, and loses a move action",
    "main_arm": " is wounded in the weapon arm",
    "off_arm": " is wounded in the off arm",
}


def phrase(sentence: str, **fields: Piece) -> tuple[Piece, ...]:
    """A whole sentence as pieces, with its named fields filled."""
    parts = Formatter().parse(sentence)
    return tuple(
        piece for text, field, *_rest in parts for piece in (text, fields[field] if field else "") if piece
    )


class Log:
    """Words the events of one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._names = {u.profile.id: Name(u.profile.name, u.profile.side) for u in scenario.everyone}

    def entry(self, event: e.Event) -> Entry | None:
        """None for an event that needs no words."""
        if isinstance(event, e.Rolled):
            return self._roll(event)
        pieces = self._fight(event) or self._course(event)
        return Entry(pieces) if pieces else None

    def lines(self, events: Iterable[e.Event]) -> list[str]:
        """Plain text, a line for each entry."""
        entries = (entry for event in events if (entry := self.entry(event)))
        return [
            f"{'  ' * entry.is_roll}{plain(entry.pieces)}{f' ({entry.detail})' if entry.detail else ''}"
            for entry in entries
        ]

    def _course(self, event: e.Event) -> tuple[Piece, ...]:
        name = self._names
        match event:
            case e.RoundBegan(number):
                return (f"Round {number}",)
            case e.TurnBegan(unit):
                return name[unit], "'s turn"
            case e.Ordered(unit, Walk(kind, path)):
                return phrase(_(words_of(kind).done), unit=name[unit], square=square_name(path[-1]))
            case e.Ordered(unit, Strike(kind, target) | Delay(target, kind)) if kind not in MANOEUVRES:
                return phrase(_(words_of(kind).done), unit=name[unit], target=name[target])
            case e.Answered(unit, "opportunity", answer):
                return name[unit], f" {'takes' if answer == 'yes' else 'passes up'} an attack of opportunity"
            case e.Answered(unit, "ward", "no"):
                return name[unit], " lets the foe pass, and keeps the ward"
            case e.SentBack(unit, _, to):
                return name[unit], f" falls back to {square_name(to)}"
            case e.Acted(unit, act):
                return phrase(_(words_of(act).done), unit=name[unit], target="", square="")
            case e.Armed(unit, weapon, _) if weapon.bare:
                return name[unit], " puts the weapon away"
            case e.Armed(unit, weapon, picked_up):
                return name[unit], f" {'picks up' if picked_up else 'draws'} the {weapon.name.lower()}"
            case e.Said(text, speaker):
                return (name.get(speaker, speaker), f": {text}") if speaker else (text,)
            case e.Arrived(unit, at):
                return name[unit], f" arrives at {square_name(at)}"
            case e.Crowded(unit):
                return name[unit], " has no room to come in, and waits"
            case e.TerrainChanged():
                return ("The ground changes",)
            case e.GoalSet(goal):
                side = self._scenario.side(goal.side)
                return "New goal for ", Name(side.name, side.id), f": {goal_text(self._scenario, goal)}"
            case e.Ended():
                return (ending_text(self._scenario, event),)
        return ()

    def _fight(self, event: e.Event) -> tuple[Piece, ...]:
        name = self._names
        match event:
            case e.Attacked(attack, _, result):
                verb = {"miss": " misses ", "hit": " hits "}.get(result, " lands a critical hit on ")
                where = ""
                if attack.aim and attack.opening:
                    where = f" {'at' if result == 'miss' else 'in'} the {PARTS[attack.aim]}"
                    where += f" ({PARTS[attack.opening]} open)" * (attack.aim != attack.opening)
                unrolled = ", with no roll" if result == "automatic" else ""
                return name[attack.attacker], verb, name[attack.target], where + unrolled
            case e.Hurt(unit, _, damage, hp):
                return name[unit], f" takes {damage} damage: {hp} hp left"
            case e.Wounded(unit, part):
                return name[unit], _WOUNDS[part]
            case e.Fell(unit):
                return name[unit], " is down"
            case e.Foiled(unit, act):
                return name[unit], f"'s {act} is foiled"
            case e.Dropped(unit, weapon, _):
                return name[unit], f" drops the {weapon.name.lower()}"
            case e.WardHeld(unit, mover):
                return name[unit], " holds ", name[mover], " at bay"
            case e.WardPassed(unit, mover, took_blow):
                how = " takes the blow to get past " if took_blow else " gets past the ward of "
                return name[mover], how, name[unit]
            case e.Engaged(unit, other, bonus, change):
                verb = {"gained": "wins", "kept": "keeps", "taken": "takes"}[change]
                prize = f": {signed(bonus)} advantage" if bonus else ": no advantage at equal length"
                return name[unit], f" {verb} the engagement with ", name[other], prize
            case e.Exposed(unit, to):
                return name[unit], " is exposed: the next attack by ", name[to], " is a critical hit"
            case e.Manoeuvred(unit, target, kind, won):
                sentence = words_of(kind).done if won else words_of(kind).failed
                return phrase(_(sentence), unit=name[unit], target=name[target], square="")
            case e.Forced(unit, _, _, to):
                return phrase(_("{unit} is forced to {square}"), unit=name[unit], square=square_name(to))
            case e.Floored(unit):
                return phrase(_("{unit} is knocked prone"), unit=name[unit])
            case e.Plunged(unit):
                return phrase(_("{unit} goes over the edge"), unit=name[unit])
            case e.Sundered(unit, weapon, damage):
                fate = f"takes {damage} damage: {weapon.hp} hp left" if weapon.hp else "is destroyed"
                return name[unit], f"'s {weapon.name.lower()} {fate}"
        return ()

    def _roll(self, event: e.Rolled) -> Entry:
        check, name = event.check, self._names
        first = check.rolls[0]
        shown = _sum(first, event.faces[0])
        if isinstance(check, Amount):
            return Entry(
                (name[first.unit], f" rolls {first.kind}: ", *shown), itemised(first.modifiers), True
            )
        if isinstance(check, Contest):
            second, verb = check.second, " loses to " if event.outcome == FAIL else " beats "
            pieces = (
                f"{first.kind.capitalize()}: ",
                name[first.unit],
                " ",
                *shown,
                verb,
                name[second.unit],
                " ",
            )
            detail = " against ".join(itemised(roll.modifiers) or "no bonus" for roll in check.rolls)
            return Entry((*pieces, *_sum(second, event.faces[1])), detail, True)
        verb, mark, results = _TRIALS.get(first.kind, _ANY_TRIAL)
        result = results[min(event.outcome, THREAT, len(results) - 1)]
        against = f" against {mark} {total(check.against)}: {result}"
        detail = f"{itemised(first.modifiers) or 'no bonus'} against {itemised(check.against)}"
        return Entry((name[first.unit], f" {verb}: ", *shown, against), detail, True)


def _sum(roll: Roll, faces: tuple[int, ...]) -> tuple[Piece, ...]:
    bonus = f" {signed(roll.bonus)}" if roll.bonus else ""
    return (*(Die(face, roll.sides) for face in faces), f"{bonus} = {sum(faces) + roll.bonus}")


def plain(pieces: Iterable[Piece]) -> str:
    return printable(
        "".join(p if isinstance(p, str) else p.text if isinstance(p, Name) else f"[{p.face}]" for p in pieces)
    )
