"""The words quote the rules in force, and all of them pass through the catalogue."""

import re
from gettext import NullTranslations
from random import Random

import pytest

from game.model.events import Armed, Hurt
from game.model.gear import Weapon
from game.model.scenario import Rules
from game.play.session import Session
from game.rules.bonuses import armour_class
from game.rules.orders import ORDERS
from game.rules.traits import stock_traits
from game.storage.scenario import usual_rules
from game.storage.scenario.spec import FORMAT
from game.ui.screens.rules import RulesScreen
from game.words import translation
from game.words.glossary import TERMS, term, terms, terms_in
from game.words.log import Log, plain
from game.words.order_words import ORDER_WORDS
from game.words.orders import kind_meaning
from game.words.refusals import REFUSALS
from game.words.terms import signed
from tests.battle.table import Table
from tests.boards import fighter, played, scenario
from tools.stress.random_battles import legal_answer, random_scenario

PAIR = fighter("ann", "a", "b3"), fighter("foe", "b", "c3", "dagger")


class Shouting(NullTranslations):
    """A language with three plurals, in which every word is in capitals."""

    def gettext(self, text):
        return re.sub(r"\{\w+\}|[a-z]", lambda found: found[0] if found[0][1:] else found[0].upper(), text)

    def ngettext(self, one, many, count):
        return f"{self.gettext(many)} #{min(count, 3)}"

    def pgettext(self, context, text):
        if context == "capitals inside a sentence":
            return "keep"
        return text if context == "stock" and text == "Reach" else self.gettext(text)


@pytest.fixture
def shouting():
    before = translation.catalogue()
    translation.use(Shouting())
    yield
    translation.use(before)


def test_the_glossary_quotes_the_rules_in_force():
    rules = Rules(advantage_per_length=5, guarded_penalty=7, head_damage=4)
    assert "+3 to attack" in term("Advantage").meaning
    assert "+5 to attack" in term("Advantage", rules).meaning
    assert "−7 to hit, and the head takes +4 damage" in term("Aim", rules).meaning
    assert "−7 to hit" in term("Opening", rules).meaning
    assert "head" not in term("Aim", Rules(head_damage=0)).meaning


def test_a_battle_and_the_rules_opened_over_it_quote_its_scenario():
    table = Table(played(scenario(*PAIR, more="[rules]\nadvantage_per_length = 5"), "ann attack foe"))
    table.click("Log")
    tips = [widget.tip for widget in table.app.gui.widgets if widget.tip.startswith("Advantage\n")]
    assert tips and all("+5 to attack" in tip for tip in tips)
    assert "+5 to attack" in str(RulesScreen(table.app).sections[-1])


def test_the_words_say_what_defending_gives():
    session = played(scenario(*PAIR), "ann defend")
    bonus = signed(dict(armour_class(session.state, session.state.fighters["ann"]))["defending"])
    assert f"{bonus} AC" in kind_meaning("defend")
    assert any(line.endswith(f"defends: {bonus} AC") for line in Log(session.scenario).lines(session.events))


def test_every_order_has_words_and_a_meaning_for_its_tip():
    assert ORDER_WORDS.keys() == ORDERS.keys()
    assert [kind for kind in ORDERS if not kind_meaning(kind, usual_rules(FORMAT))] == []


def test_no_sentence_has_a_copy_of_a_bonus_or_a_distance():
    texts = [text for each in TERMS for text in (each.sentence, *dict(each.variants).values())]
    texts += [text for words in ORDER_WORDS.values() for text in words if isinstance(text, str)]
    assert [text for text in texts if re.search(r"[+−]\d|\d[- ]ft", text)] == []
    assert [text for text in (*REFUSALS.values(), *(each.meaning for each in terms())) if "{" in text] == []


def test_a_trait_is_explained_by_its_own_data():
    for trait in stock_traits().values():
        assert [found.meaning for _, _, found in terms_in(trait.name)] == [trait.description]


def test_a_log_keeps_no_english_but_names(shouting):
    for seed in range(12):
        rng, session = Random(seed), Session(random_scenario(seed), seed=seed)
        while not session.state.ended and len(session.history) < 150:
            session.answer(legal_answer(rng, session.state))
        log = Log(session.scenario)
        said = [event for event in session.events if type(event).__name__ not in ("Said", "GoalSet", "Ended")]
        lines = [line for event in said if (line := log.entry(event))]
        texts = [text for line in lines for text in (*line.pieces, line.detail) if isinstance(text, str)]
        assert texts and [text for text in texts if re.search("[a-z]{2}", text)] == []


def test_a_count_picks_the_plural(shouting):
    log = Log(scenario(*PAIR))
    assert [plain(log.entry(Hurt("ann", "foe", damage, 9)).pieces)[-2:] for damage in (1, 2, 8)] == [
        "#1",
        "#2",
        "#3",
    ]


@pytest.mark.parametrize("name", ["Reach", "{0} %S"])
def test_an_authors_weapon_is_neither_a_term_nor_a_format(shouting, name):
    weapon = Weapon("own", name, ((1, 4),) * 3, 1, "light")
    assert plain(Log(scenario(*PAIR)).entry(Armed("ann", weapon)).pieces).endswith(f"DRAWS THE {name}")
