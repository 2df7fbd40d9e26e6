from game.play.skirmish.plan import SkirmishPlan
from game.storage.scenario import list_scenarios
from game.ui.battle.screen import BattleScreen
from game.ui.skirmish.screen import SkirmishScreen
from tests.ui.driver import Driver


def skirmish():
    return Driver(lambda app: SkirmishScreen(app, SkirmishPlan(width=14, height=10)), blind=True)


def fought(driver):
    driver.until(lambda: "To battle" in driver.labels(), 20)
    assert driver.top.ids, "the warband may be rearranged first"
    driver.press("return")
    driver.until(lambda: isinstance(driver.top, BattleScreen), 20)
    scenario = driver.top.session.scenario
    driver.app.close()
    return scenario


def hired(scenario):
    return [unit.profile.type for unit in scenario.units if unit.profile.side == "blue"]


def test_by_mouse_alone():
    driver = skirmish()
    for label in ("Ruin", "Width: more", "Warding", "Buy", "Dismiss all", "Knight", "Wolf", "Wolf"):
        driver.click(label)
    for label in ("Dismiss Wolf", "Done", "Fight"):
        driver.click(label)
    scenario = fought(driver)
    assert (scenario.grid.width, scenario.rules.warding, hired(scenario)) == (16, False, ["knight", "wolf"])


def test_by_keyboard_alone():
    driver = skirmish()
    for label in ("Goal", "Add a side", "Buy", "Dismiss all", "Ogre", "Done", "Fight"):
        driver.tab_to(label)
        driver.press("return")
    scenario = fought(driver)
    assert (len(scenario.sides), scenario.goals, hired(scenario)) == (3, (), ["ogre"])


def test_an_overspent_or_empty_warband_may_not_fight():
    driver = skirmish()
    for label in ("Buy", "Dragon", "Back"):
        driver.click(label)
    assert "cost too much" in driver.hover("Fight")
    for label in ("Buy", "Dismiss all", "Done", "Fight"):
        driver.click(label)
    assert driver.shows("Buy or roll a warband")
    assert isinstance(driver.top, SkirmishScreen)


def test_it_saves_what_it_shows(home):
    driver = skirmish()
    shown = driver.top.state.scenario
    driver.click("Save as scenario")
    assert [entry.scenario for entry in list_scenarios(home / "scenarios")] == [shown]
