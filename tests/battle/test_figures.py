"""Each figure on the sheet and in a prompt is the right one, and none is waited for."""

from fractions import Fraction
from itertools import product

import pytest

from game.engine.forecast import forecast
from game.model.events import Answered, Attacked
from game.model.orders import Strike
from game.ui.battle import attention
from game.ui.battle.planning import reckoner
from game.words import forecasts
from game.words.terms import percent
from tests.battle.table import Table
from tests.boards import fighter, played, scenario
from tools.bench.forecast import CASES, answerer, lane

STICK = '[weapons.stick]\nbase = "longsword"\ndamage = "1d8"\nmultiplier = 2\ncritical_from = 20'
ANN = fighter("ann", "a", "b3", "stick", "hp = 20, bab = 4, str = 10")
FOE = fighter("foe", "b", "c3", "stick", "hp = 7, will = 0, dex = 10")


def by_hand(hit):
    """The chances that a hit of 1d8 kills the foe and that it wounds, and its mean damage."""
    singles = [(n, Fraction(1, 8) * (1 - Fraction(1, 20))) for n in range(1, 9)]
    doubles = [(a + b, Fraction(1, 64 * 20)) for a, b in product(range(1, 9), repeat=2)]
    blows = singles + doubles
    kills = sum(share for n, share in blows if n >= 7)
    wounds = sum(share * Fraction(max(1, n - 1), 20) for n, share in blows if n < 7)
    return float(kills), float(wounds), hit * float(sum(share * min(n, 7) for n, share in blows))


def test_the_sheet_shows_each_chance_under_its_own_name():
    table, hit = Table(played(scenario(ANN, FOE, more=STICK))), 0.75
    kills, wounds, damage = by_hand(hit)
    table.play("Attack")
    for heading, odds in [
        ("You hit Foe", hit),
        ("If you hit, Foe goes down", kills),
        ("If you hit, Foe stays up but fails the Will save", wounds),
    ]:
        assert table.hover(f"{heading}: {percent(odds)}")
        assert table.shows(percent(odds))
    tip = table.hover(f"The whole plan: {percent(hit)}")
    assert f"Wounds {percent(hit * wounds)}, kills {percent(hit * kills)}." in tip
    assert f"Deals {damage:.1f} damage" in tip
    assert table.shows("65%"), "a guarded part, on the card"


def test_a_prompt_shows_the_chance_to_hit_and_to_wound():
    table = Table(played(scenario(ANN, FOE, more=STICK)), policies={"aim": "ask"})
    table.play("foe")
    choices = table.screen.command.prompt.choices
    assert choices["torso"][1:3] == ("75% to hit", f"{percent(by_hand(0.75)[1])} of hits wound")
    assert choices["legs"].odds == "65% to hit"
    assert table.shows("75% to hit")


def test_the_risks_of_a_plan_are_not_mixed_up():
    crowd = CASES["a charge at warders"]._replace(hp=12)
    state, orders = lane(2, crowd)
    told = forecast(state, orders, answerer(crowd))
    figures = forecasts.chain(state, told)
    risks = [("exposed", told.exposed), ("falls", told.falls)]
    assert [(f.kind, f.chance) for f in figures] == [(link.kind, link.chance) for link in told.links] + risks
    assert all(f.tip.partition("\n")[0].endswith(percent(f.chance)) for f in figures)
    whole = forecasts.headline(told, orders)
    assert whole.chance == told.lands
    assert f"You take {told.damage_taken:.1f} damage" in whole.tip
    state, orders = lane(2, CASES["a run"])
    told = forecast(state, orders)
    assert forecasts.headline(told, orders).chance == told.completes > told.lands


@pytest.fixture
def endless(monkeypatch):
    """Forecasts that are never done. Waiting for one is an error."""

    def forecasting(*arguments):
        yield from [None] * 200
        raise AssertionError("the window waited for a forecast")

    monkeypatch.setattr(reckoner, "forecasting", forecasting)
    monkeypatch.setattr(attention, "FORECAST_SLICE", 0)
    monkeypatch.setattr(Table, "think", lambda self: None)


def test_a_picked_aim_does_not_wait_for_its_forecast(endless):
    table = Table(played(scenario(ANN, FOE, more=STICK)))
    table.screen.command.set_aim("head")
    table.screen.command.give(Strike("attack", "foe"))
    assert table.events(Attacked)[-1].attack.aim == "head"


def test_a_prompt_can_be_answered_before_its_odds_come(endless):
    table = Table(played(scenario(ANN, FOE, more=STICK)), policies={"open": "ask"})
    table.play("foe")
    assert table.shows("…")
    table.play("Legs")
    assert table.events(Answered)[0].answer == "legs"


@pytest.mark.parametrize(
    ("weapon", "even", "shown"),
    [("stick", "false", "1–8"), ("dagger", "false", "1–10"), ("stick", "true", "4")],
)
def test_the_sheet_shows_the_damage_of_a_hit_whoever_wins_the_engagement(weapon, even, shown):
    """A dagger deals 1d4, and 6 more if it wins the engagement with a sword."""
    ann = fighter("ann", "a", "a3", weapon, "hp = 20, bab = 4, str = 10")
    table = Table(played(scenario(ann, FOE, more=f"even = {even}\n{STICK}")))
    table.play("Attack")
    assert table.hover(f"Damage of a hit: {shown}")
    assert table.faults() == []
