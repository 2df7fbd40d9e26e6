"""Letting a beaten enemy go."""

import pytest
from msgspec.structs import replace

from game.play.march.rout import is_beaten
from tests.march.marches import at_battle, begun, changed, to_our_turn


def with_one_left(kind, extra=None):
    """Their first fighter stands, with one hit point."""
    march = begun(at_battle(kind, extra=extra))
    session = to_our_turn(march.session())
    assert not march.can_let_go(session.state)
    first, *others = (f for f in session.state.fighters.values() if f.profile.side != march.side)
    session.battle.restore(session.state.imagine(replace(first, health=replace(first.health, hp=1))))
    return march, changed(session, [foe.id for foe in others])


def test_it_is_a_victory_with_its_pay_but_not_the_strongbox():
    march, session = with_one_left("hill", "chest")
    after = march.let_go(session)
    assert (after.run.chronicle[-1].result, after.run.chronicle[-1].extra) == ("won", False)
    assert (after.company.purse, after.run.heart) == (march.company.purse + march.way.pay, march.run.heart)


@pytest.mark.parametrize("kind", ["line", "retreat"])
def test_nobody_runs_while_the_quarry_stands_or_more_are_coming(kind):
    march, session = with_one_left(kind)
    with pytest.raises(ValueError, match="beaten"):
        march.let_go(session)


def test_nobody_runs_from_one_fighter():
    march, session = with_one_left("hill")
    assert not is_beaten(changed(session, list(march.run.party)[1:]).state, march.side)
