"""Making, installing, updating and removing packs, by command and in the window."""

import re
import shutil
import stat
import unicodedata
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from game.cli.app import app
from game.play.campaign import Journey, progress_path, shelved_campaigns
from game.storage.campaign import load_campaign
from game.storage.installed import installed_packs, packs_folder
from game.storage.packs import gathering
from game.storage.progress import read_progress
from game.storage.scenario import find_scenario, list_scenarios, load_scenario
from tests.format.test_docs import blocks
from tests.format.test_faults import png
from tests.format.texts import DUEL, SAMPLES
from tests.ui.driver import Driver, leave_unpainted

FORD = DUEL.replace('"Duel"', '"The Ford"')
OTHER_FORD = FORD.replace("ann", "cid").replace("bob", "dot").replace("~", "T")
CAMPAIGN = {path.name: path.read_text(encoding="utf-8") for path in (SAMPLES / "campaign").iterdir()}
PICTURE = png() + b"IEND"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words, status=0):
    result = CliRunner().invoke(app, list(map(str, words)))
    assert result.exit_code == status, (result.output, result.exception)
    return result.output


def write(folder, files):
    for name, content in files.items():
        (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(folder)


def zip_of(files, name="pack.zip", page=None):
    """With a `page`, the names are in that encoding, and the zip does not say so."""

    class Member(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return (self.raw.encode(page), 0) if page else (self.raw.encode(), 0x800)

    with zipfile.ZipFile(name, "w") as archive:
        for path, content in files.items():
            member = Member(path)
            member.raw = path
            if isinstance(content, int):
                member.external_attr, content = content << 16, "../../elsewhere"
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return Path(name)


def ids():
    return [pack.id for pack in installed_packs()]


def test_a_folder_is_packed_installed_named_and_removed():
    po = 'msgid "a"\r\nmsgstr "ñ"\r\n'.encode("utf-8-sig")
    files = {"crossing.toml": FORD + 'figure = "Art/Bob.png"', "art/bob.png": PICTURE, "es/es.po": po}
    assert "run.exe" in run("pack", write("mine", files | {"run.exe": "x", ".git/x.toml": "?"}), "a.zip")
    shutil.rmtree("mine")
    assert "a.zip: sound" in run("check", "a.zip")
    assert "install it first" in run("play", "a.zip", status=2)
    assert "atbay play the_ford" in run("install", "a.zip")
    for name in ("crossing", "The Ford", "mine", "a", "the_ford/crossing"):
        assert load_scenario(find_scenario(name)).portraits == {"Art/Bob.png": PICTURE}
    assert (packs_folder() / "the_ford/es/es.po").read_bytes() == po
    assert "1 battle, 1 other file" in run("packs")
    run("uninstall", "The Ford")
    assert not [path for path in packs_folder().rglob("*") if path.name != ".lock"]
    assert "no such pack" in run("uninstall", "..", status=2)


@pytest.mark.parametrize(
    ("page", "word"), [("utf-8", unicodedata.normalize("NFD", "épée")), ("cp850", "ãø"), ("cp866", "меч")]
)
def test_zips_as_windows_and_macos_make_them(page, word):
    files = {
        "My Pack\\": "",
        "My Pack\\inner\\Crossing.TOML.txt": FORD + f'figure = "art/{word}.png"',
        f"My Pack\\inner\\ART\\{word}.PNG": PICTURE,
        "My Pack/.DS_Store": "x",
        "__MACOSX/My Pack/._Crossing.TOML": b"\0\5\x16",
        "Thumbs.db": "x",
    }
    run("install", zip_of(files, page=page))
    assert find_scenario("crossing") == packs_folder() / "the_ford/Crossing.TOML"
    assert list(load_scenario(find_scenario("crossing")).portraits.values()) == [PICTURE]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        *(({name: "x"}, "outside") for name in ("../x.txt", "a\\..\\..\\x", "/x.txt", "C:x.txt", "\\\\h\\x")),
        *(({name: "x"}, "device") for name in ("aux.png", "a/COM1/b.txt", "nul .tar.txt")),
        *(({name: "x"}, "on Windows") for name in ("ab:c.txt", "a./b.txt", "a\x1b[2J.txt")),
        ({"x" * 200 + ".txt": "x"}, "too long"),
        ({"FORD.toml": FORD}, "two files"),
        ({"é.txt": "", "e\u0301.txt": ""}, "two files"),
        ({"a.txt": "", "A.txt/b.txt": ""}, "two files"),
        ({"link.png": stat.S_IFLNK | 0o777}, "link"),
        ({"bomb.bin": bytes(2**17)}, "limit"),
        ({f"{n}.txt": "" for n in range(30)}, "limit"),
        ({"b.toml": FORD.replace("short_sword", "glave")}, "pack.zip/b.toml:18: unknown weapon"),
        ({"b.toml": FORD + 'figure = "../ford.png"'}, "outside"),
        ({"atbay-pack.toml": "auther = 'me'"}, "did you mean `author`"),
    ],
)
def test_a_bad_pack_is_refused_and_writes_nothing(tmp_path, monkeypatch, files, said):
    monkeypatch.setattr(gathering, "MAX_BYTES", 2**16)
    monkeypatch.setattr(gathering, "MAX_ENTRIES", 20)
    output = run("install", zip_of({"ford.toml": FORD} | files), status=2)
    assert said in output.replace("zip\\", "zip/") and "\x1b" not in output
    run("check", "pack.zip", status=2)
    assert [path.name for path in tmp_path.iterdir()] == ["pack.zip"]


def test_a_damaged_zip_is_refused_wherever_it_is_damaged():
    whole = zip_of({"ford.toml": FORD}).read_bytes()
    for at in (*range(0, 50, 3), *range(len(whole) - 78, len(whole))):
        Path("pack.zip").write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        try:
            assert list(gathering.gather(Path("pack.zip")).files.values()) in ([FORD.encode()], [])
        except gathering.FileError as error:
            assert str(error).startswith("pack.zip: ")


def test_an_update_keeps_progress_though_the_zip_and_its_folders_change():
    run("install", zip_of({f"v1/{name}": text for name, text in CAMPAIGN.items()} | {"v1/old.txt": ""}))
    (pack,) = installed_packs()
    (key,) = (key for key, path in shelved_campaigns().items() if path == find_scenario(pack.id))
    (journey := Journey(key, load_campaign(pack.first))).save()
    later = {f"v2/story/{name}": text for name, text in CAMPAIGN.items()} | {"v2/ford.toml": FORD}
    assert "Updated" in run("install", zip_of(later, "renamed (1).zip"))
    assert ids() == [pack.id] and not (pack.folder / "old.txt").exists()
    assert shelved_campaigns()[key] == pack.folder / "story/campaign.toml"
    assert read_progress(progress_path(key)).run == journey.progress.run


def test_an_installed_campaign_can_be_named_and_is_played_for_keeps(monkeypatch):
    run("install", write("story", CAMPAIGN))
    shutil.rmtree("story")
    (pack,) = installed_packs()
    Path("script").write_text("show")
    assert '"brenna"' in run("referee", "story", "script", "--json")
    opened = []
    monkeypatch.setattr("game.ui.app.run", lambda first: opened.append(Driver(first, blind=True)))
    leave_unpainted(monkeypatch)
    run("play", pack.id)
    (game,) = opened
    game.until(lambda: game.top.chosen)
    game.click("Begin")
    assert read_progress(progress_path(*pack.receipt.journeys.values()))


def about(**keys):
    return {"atbay-pack.toml": "".join(f'{key} = "{value}"\n' for key, value in keys.items())}


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ({}, {"ford.toml": FORD.replace("~", "T").replace("hp = 20", "hp = 9")}, True),
        ({}, {"ford.toml": FORD, "more.toml": DUEL}, True),
        ({}, {"ford.toml": OTHER_FORD}, False),
        ({}, {"ford.toml": DUEL}, False),
        (about(author="Al"), {"ford.toml": FORD} | about(author="Bo"), False),
        (about(id="a"), {"ford.toml": FORD} | about(id="b"), False),
        (about(id="a"), {"ford.toml": OTHER_FORD} | about(id="a"), False),
        (about(id="a", author="Al"), {"x.toml": OTHER_FORD} | about(id="A", author="al", name="New"), True),
    ],
)
def test_only_a_version_of_the_same_pack_replaces_it(first, second, same):
    run("install", zip_of({"ford.toml": FORD} | first))
    assert ("Updated" in run("install", zip_of(second))) == same
    assert len(ids()) == 2 - same
    assert FORD in [path.read_text() for path in packs_folder().rglob("ford.toml")]


def test_the_player_can_overrule_what_is_an_update():
    run("install", zip_of({"ford.toml": FORD}))
    run("install", "pack.zip", "--beside")
    run("install", zip_of({"ford.toml": OTHER_FORD}), "--replace", "the_ford_2")
    assert [pack.first.read_text() for pack in installed_packs()] == [FORD, OTHER_FORD]


@pytest.mark.parametrize("failing", ["the_ford", "new"])
def test_an_update_that_fails_leaves_the_old_version(monkeypatch, failing):
    run("install", zip_of({"ford.toml": FORD}))
    rename = Path.rename

    def flaky(path, to):
        if path.name == failing and path.parent.name != ".before":
            raise PermissionError(13, "in use")
        return rename(path, to)

    monkeypatch.setattr(Path, "rename", flaky)
    assert "in use" in run("install", zip_of({"ford.toml": FORD + "hp = 3"}), status=2)
    assert [entry.path.read_text() for entry in list_scenarios(packs_folder())] == [FORD]


def test_a_stored_pack_is_still_listed_and_updated(home):
    shutil.copytree(SAMPLES / "pack-1", packs_folder() / "the_ford")
    assert "the_ford: The Ford (by Al, version 1; 1 battle)" in run("packs")
    assert "Updated" in run("install", zip_of({"ford.toml": FORD}))


def test_the_pages_example_is_read():
    run("install", write("x", {"ford.toml": FORD, "atbay-pack.toml": blocks("packs")[0]}))
    assert "river_road: The River Road (by Your name, version 1.1; 1 battle)" in run("packs")


def test_files_as_notepad_saves_them_are_found(home):
    nameless = re.sub("name = .*", "", DUEL)
    write(home / "scenarios", {"brawl.toml.txt": nameless} | {f"c/{n}.txt": t for n, t in CAMPAIGN.items()})
    assert load_scenario(find_scenario("brawl")).name == "Brawl"
    assert load_campaign(shelved_campaigns()["own/c"]) == load_campaign(SAMPLES / "campaign/campaign.toml")


def test_what_is_dropped_on_the_window_installs_plays_and_can_be_removed(monkeypatch):
    leave_unpainted(monkeypatch)
    game = Driver(blind=True)

    def drop(path):
        game.drop(path)
        if reading := getattr(game.top, "reading", None):
            reading.exception()
        game.step(2)

    drop(write("story", CAMPAIGN) / "campaign.toml")
    (pack,) = installed_packs()
    drop(Path("story"))
    game.click("Update")
    game.click("Play")
    game.until(lambda: game.top.chosen)
    assert game.top.chosen.name == pack.receipt.name
    drop(zip_of({"../x.toml": FORD}))
    assert game.shows("leads outside")
    game.press("escape")
    game.click("Packs")
    game.click("Remove")
    game.press("return")
    assert ids() == [] and game.shows("Drop its zip")


def test_check_and_pack_agree_on_a_copy_of_the_campaign():
    write("tale", CAMPAIGN | {"campaign - Copy.toml": CAMPAIGN["campaign.toml"]})
    warning = f"{Path('tale/campaign - Copy.toml')}:1: warning: only a campaign called campaign.toml"
    assert warning in run("check", "tale") and warning in run("pack", "tale", "tale.zip")
    assert not [name for name in zipfile.ZipFile("tale.zip").namelist() if "Copy" in name]


def test_check_warns_of_a_folder_that_cannot_be_packed():
    write("fords", {"ford.toml": FORD, f"{'n' * 130}.txt": ""})
    assert "cannot be packed" in run("check", "fords")
    run("pack", "fords", status=2)


@pytest.mark.parametrize("version", ["1.1", "1.10", "1.2.3", "2"])
def test_a_version_needs_no_quotes(version):
    run("install", write("fords", {"ford.toml": FORD, "atbay-pack.toml": f"version = {version} # new\r\n"}))
    assert installed_packs()[0].receipt.edition == version


def test_another_kind_of_archive_is_to_be_unpacked():
    write(".", {"tale.tar.gz": b"\x1f\x8b\x08"})
    assert "unpack it, and install the folder" in run("install", "tale.tar.gz", status=2)
