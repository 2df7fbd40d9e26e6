"""An author's start part of the way along."""

import pytest

from game.cli.campaigns import trial
from game.storage.files import FileError
from tests.campaign.tales import COMPANY, DEADLY, adventure, write


@pytest.mark.parametrize("stakes", ["", DEADLY])
def test_it_may_start_with_a_member_dead(stakes):
    path = write(stakes + "battles = [{ battle(one) }, { battle(two) }]")
    journey = trial(str(path), "two", False, None, ["Bob is dead"])
    assert (journey.chapter.id, list(journey.company)) == ("two", ["ann", "cat"])
    assert journey.scenario(journey.usual_party()).dead == ("bob",)


@pytest.mark.parametrize(
    ("phrase", "message"),
    [
        ("trustd", "`trusted`"),
        ("tom died", "`tom is dead`"),
        ("tim is dead", "tom"),
        ("tom is here", "is dead"),
    ],
)
def test_what_nothing_uses_is_refused(tmp_path, phrase, message):
    with pytest.raises(FileError, match=message):
        trial(str(adventure(tmp_path)[0]), "bridge", False, None, [phrase])


def test_a_battles_line_may_begin_with_the_name_of_a_member():
    company = COMPANY.replace('"ann"', '"first", name = "Little Pip"')
    path = write("battles = [{ battle(one) }]", '{ on = "round", say = "Little Pip: Mind!" }', company)
    journey = trial(str(path), None, False, None, None)
    assert [line.speaker for line in journey.scenario(["first", "bob"]).triggers[-1].say] == ["first"]
