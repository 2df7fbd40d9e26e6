import random
import struct

import pytest

from game.model.grid import Grid, space
from game.rules.ground import fits, links
from game.storage.scenario import ScenarioError, load_scenario, parse_scenario
from game.storage.scenario.check.reachable import Access
from game.ui.editor.letters import lacking
from tests.format.texts import DUEL, changed, faults

GOAL = DUEL + '[[goals]]\nside = "red"\n'
TRIGGER = DUEL + '[[triggers]]\non = "round"\n'
WEAPON = DUEL + '[weapons.x]\nlength = 1\ngrip = "one"\n'
CHAIN = "".join(f'[[triggers]]\non = "turn"\nid = "t{n + 1}"\nafter = "t{n}"\n' for n in range(60))

# The text, a piece of the one line at fault, and a piece of what is said about it.
FAULTS = [
    (changed("short_sword", "longspeer"), "longspeer", "did you mean `longspear`?"),
    (changed("weapons =", "wepons ="), "wepons", "did you mean `weapons`?"),
    (changed("hp =", "strength = 3\nhp ="), "strength", "did you mean `str`?"),
    (changed("hp = 20", "hp = 20\nHP = 3"), "HP", "given twice"),
    (changed("hp = 20\n", ""), "[[units]]", "no `hp`"),
    (changed("20", "0"), "hp = 0", "from 1 to 10000"),
    (changed("20", "2.5"), "2.5", "whole number"),
    (changed("20", "true"), "true", "whole number"),
    (changed("20", "nan"), "nan", "whole number"),
    (changed("..#.~.", "..#.~"), "..#.~", "row 2 has 5 squares"),
    (changed("..#.~.", "..#.q."), "..#.q.", "`q` at e2"),
    (changed('"a1"', '"c1"'), "c1", "on a wall"),
    (changed('"a1"', '"e2"'), "e2", "on water"),
    (changed('"d3"', '"A1"'), "A1", "both stand on a1"),
    (changed('"a1"', '"g9"'), "g9", "from a1 to f3"),
    (changed('"a1"', '"1a"'), "1a", "not a square"),
    (DUEL + 'size = "large"', "d3", "fills d3 to e4"),
    ('props = [{ kind = "well", at = "a1" }]\n' + DUEL, 'at = "a1"', "on the well"),
    (changed('"bob"', '"ANN"'), "ANN", "two fighters"),
    (changed('"bob"', '"show"'), "show", "a script could not"),
    (changed('"blue"', '"red"'), "[[units]]", "nobody has a foe"),
    (DUEL + "[sides.blu]\nseat = 'master'", "[sides.blu]", "did you mean `blue`?"),
    (DUEL + "[sides.blue]\nseat = 'vetran'", "vetran", "did you mean `veteran`?"),
    (DUEL + "[sides.blue]\nbudget = 1", "budget", "its budget is 1"),
    (DUEL + "briefing = 'x'", "briefing", "top of the file"),
    (DUEL + "behaviour.guard = 'bob'", "guard = ", "itself"),
    (GOAL + 'kind = "reach"\nzone = "gait"', "gait", "did you mean `gate`?"),
    (GOAL + 'kind = "reach"', "[[goals]]", "needs `zone`"),
    (GOAL + 'kind = "slay"\nunit = "bob"\nrounds = 2', "rounds", "takes no `rounds`"),
    (GOAL + 'kind = "all"\nparts = [\n{ kind = "slay", unit = "bobb" },\n]', "bobb", "did you mean `bob`?"),
    (TRIGGER + 'id = "a"\nafter = "a"', "after", "waits for itself"),
    (
        TRIGGER + 'repeat = true\nreinforce = { type = "wolf", side = "red", at = "a2" }',
        "repeat",
        "cannot repeat",
    ),
    (TRIGGER + 'dice = [\n"ann will 3",\n"ann ward 21",\n]', "ward 21", "not on the die"),
    (TRIGGER + 'allow = ["atack bob"]', "atack", "did you mean `attack`?"),
    (TRIGGER + 'terrain = { at = "a2", to = "ruble" }', "ruble", "did you mean `rubble`?"),
    (TRIGGER + 'id = "t0"\n' + CHAIN, "t49", "limit of 50"),
    (WEAPON + 'damage = "1d8*2"', "1d8*2", "not dice"),
    (WEAPON + 'damage = "999999d999999"', "999999", "limit on dice"),
    (DUEL + "speed = 1_000_000_000", "speed", "0 to 120"),
    (DUEL + "reach = 500", "reach", "5 to 30"),
    (changed("format = 1", "format = 3\nnew_key = 1"), "format", "newer At Bay"),
    (changed('"d3"', "d3"), "d3", "put text in quotes"),
    (changed('"d3"', "“d3”"), "d3", "straight quotes"),
    (changed('"Duel"', '"Дуэль ……………………………………"\n\nx'), "x", "not TOML"),
    (changed("..#...\n..#.~.\n......\n", ("." * 129 + "\n") * 3), "map", "limit is 128x128"),
    ("a = " + "[" * 300_000, "a = [[[", "nested"),
    ("a = " + '["]",' * 100_000, "a = [", "nested"),
    ("a." * 300_000 + "a = 1", "a.a.a", "dots"),
    ("a = " + "9" * 900_000, "a = 999", "longer than"),
    ("a = [" + "1," * 60_000 + "]", "a = [1,", "20,000 values"),
    ("#" + "x" * 2**20, "#xxx", "1 MB"),
]


@pytest.mark.parametrize(("text", "quoted", "said"), FAULTS, ids=[case[2] for case in FAULTS])
def test_a_fault_is_said_once_with_its_line_and_a_way_out(text, quoted, said):
    (fault,) = faults(text)
    assert not fault.warning
    assert said in fault.message
    assert quoted in fault.quote
    assert quoted in text.split("\n")[fault.line - 1]
    assert str(fault).startswith(f"duel.toml:{fault.line}: ")
    with pytest.raises(ScenarioError):
        parse_scenario(text)


def test_faults_of_every_kind_are_listed_in_one_go():
    text = GOAL.replace("..#.~.", "..#").replace("hp = 20", "hp = 'x'").replace("leather", "lether")
    text = text.replace('"d3"', '"a1"').replace("name", "nmae") + 'kind = "slay"\nunit = "zed"'
    assert [fault.line for fault in faults(text.replace("\n", "\r\n"))] == [2, 5, 16, 17, 24, 28]


def test_the_limits_themselves_are_allowed():
    units = "".join(
        f'{{ type = "wolf", side = "s{n % 4}", at = "{"ab"[n % 2]}{n // 2 + 1}" }},\n' for n in range(201)
    )
    text = "map = '''\n" + ("." * 128 + "\n") * 128 + f"'''\nunits = [\n{units}]"
    (fault,) = faults(text, warn=False)
    assert "limit of 200 fighters" in fault.cause
    assert len(parse_scenario(text.replace(fault.quote, "")).units) == 200


def test_a_flood_of_faults_or_of_squares_is_cut_short():
    assert faults("".join(f"k{n} = 1\n" for n in range(500)))[-1].cause == "stopped after 100 faults"
    text = "highlight = [" + '"a1:dx128",' * 1000 + "]\nmap = '''\n" + ("." * 128 + "\n") * 128 + "'''"
    assert sum("200,000 squares" in fault.cause for fault in faults(text)) == 1


def test_a_fault_at_one_difficulty_says_which():
    (fault,) = faults(DUEL + '[[units]]\ntype = "wolf"\nside = "blue"\nat = "d3"\ndifficulty = "hard"')
    assert fault.cause.startswith("at hard difficulty, `wolf` and `bob` both stand")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_that_is_not_utf8_is_told_so(tmp_path, encoding):
    (tmp_path / "a.toml").write_text(changed("Duel", "Mêlée"), encoding=encoding)
    with pytest.raises(ScenarioError, match=r"a\.toml:\d: the file is not UTF-8"):
        load_scenario(tmp_path / "a.toml")


def test_a_quoted_line_cannot_command_a_terminal():
    assert "\x1b" not in str(faults(changed("hp = 20", "hp = \x1b[2J"))[0])
    assert "\x1b" not in str(faults(DUEL + r'"\u001b[2J" = 1')[0])


WALLED = changed("......\n", "..#...\n")
REACH = '[[goals]]\nside = "red"\nkind = "reach"\nzone = "gate"\n'
WARNINGS = [
    (WALLED + REACH, "no one can reach the zone `gate`"),
    (changed("hp =", 'size = "large"\nhp =') + REACH, "no one can reach the zone"),
    (DUEL + REACH + "count = 2", "only 1 of the 2"),
    (DUEL + REACH.replace("gate", "a1:a2"), "met at once"),
    (WALLED + '[[goals]]\nside = "red"\nkind = "slay"\nunit = "bob"', "no one can reach `bob`"),
    (GOAL + 'kind = "slay"\nunit = "ann"', "its own `ann`"),
    (GOAL + 'kind = "survive"\nrounds = 51', "drawn after round 50"),
    (WALLED, "no one can win"),
    (TRIGGER + 'say = "anm: Hello"\n'.replace("anm", "annn"), "did you mean `ann`?"),
    (changed("Duel", "決闘 Дуэль μ é"), "cannot draw 決 闘;"),
    (TRIGGER + 'ask = "闘?"\nchoices = [{ text = "Yes" }, { text = "No" }]', "cannot draw 闘;"),
]


@pytest.mark.parametrize(("text", "said"), WARNINGS, ids=[case[1] for case in WARNINGS])
def test_a_warning_leaves_the_file_playable(text, said):
    (fault,) = faults(text, lacking=lacking)
    assert fault.warning
    assert said in fault.message
    parse_scenario(text)


def test_a_way_that_a_trigger_opens_counts():
    assert faults(WALLED + REACH + '[[triggers]]\non = "round"\nterrain = { at = "c3", to = "%" }') == ()


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        (DUEL.replace("'''", "‘’’"), 3, "curly"),
        (DUEL.replace("'''", "“““").replace("......", "." * 30), 3, "curly"),
        (DUEL.replace(".\n'''", ".\n’’’"), 7, "curly"),
        (DUEL + r'portrait = "art\me.png"', 25, "backslash"),
        (DUEL + r'portrait = "C:\Users\me.png"', 25, "backslash"),
        (DUEL + r'portrait = "art\troll.png"', 25, "backslash"),
        (DUEL + 'name = "“Bob”"\nhp = ', 26, "missing quote"),
    ],
)
def test_a_curly_quote_or_a_backslash_is_named_where_it_stands(tmp_path, text, line, said):
    (fault,) = faults(text, folder=tmp_path)
    assert (fault.line, said in fault.message) == (line, True)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('weapons = "flail"', "choose from"),
        ('weapons = "rapier"', "choose from"),
        ('weapons = "bow"', "did you mean `shortbow`, `longbow` or `crossbow`?"),
        ("count = 2", "choose from"),
        ('position = "a1"', "did you mean `at`?"),
        ('team = "red"', "did you mean `side`?"),
        ("dxe = 12", "did you mean `dex`?"),
    ],
)
def test_a_guess_is_made_only_when_it_is_likely(line, advice):
    (fault,) = faults(DUEL + line)
    assert fault.suggestion.startswith(advice)


def png(width=64, height=64):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)


def test_a_portrait_comes_from_the_scenarios_folder_however_it_is_spelt(tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "bob.png").write_bytes(png())
    scenario = parse_scenario(DUEL + r"portrait = 'Art\Bob.PNG'", folder=tmp_path)
    assert scenario.portraits[scenario.units[1].profile.portrait] == png()


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("../out.png", "outside"),
        ("{outside}", "outside"),
        ("link.png", "outside"),
        ("huge.png", "limit is 2048x2048"),
        ("heavy.png", "limit of 1 MB"),
        ("text.png", "not a PNG or JPEG"),
        ("hug.png", "did you mean `huge.png`?"),
        (".", "no file"),
    ],
)
def test_a_bad_portrait_is_refused(tmp_path, name, said):
    folder, outside = tmp_path / "battle", tmp_path / "out.png"
    folder.mkdir()
    outside.write_bytes(png())
    if name == "link.png":
        try:
            (folder / name).symlink_to(outside)
        except OSError:
            pytest.skip("links need a privilege on Windows")
    for file, content in {"huge": png(30000), "heavy": png() + bytes(2**20), "text": b"hello"}.items():
        (folder / f"{file}.png").write_bytes(content)
    (fault,) = faults(DUEL + f"portrait = '{name.format(outside=outside)}'", folder=folder)
    assert said in fault.message


def test_the_checkers_flood_takes_the_same_steps_as_the_rules():
    for seed in range(150):
        rng, span = random.Random(seed), 1 + seed % 3
        grid = Grid(tuple("".join(rng.choices(".#~", (3 * span**2, 1, 1), k=8)) for _ in range(7)))
        access = Access(grid)
        for start in rng.sample(sorted(grid.walkable), 3):
            if fits(grid, start, span):
                seen = [start]
                for at in seen:
                    seen += links(grid, span)[at].keys() - seen
                assert access.region(start, span) == access.bits(s for at in seen for s in space(at, span))
