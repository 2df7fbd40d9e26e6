import wave
from array import array

import pygame as pg
import pytest

from game.ui.sound import EFFECTS, FOLDER, Sounds
from tools.art import sounds as make_sounds


def samples(name):
    with wave.open(str(FOLDER / f"{name}.wav")) as sound:
        return array("h", sound.readframes(sound.getnframes()))


@pytest.fixture(autouse=True)
def closed_device():
    pg.mixer.quit()
    yield
    pg.mixer.quit()


def test_the_player_the_script_and_the_folder_name_the_same_sounds():
    assert set(EFFECTS) == set(make_sounds.EFFECTS) == {file.stem for file in FOLDER.iterdir()} - {"score"}
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) < 3_000_000


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_is_audible_unclipped_centred_and_silent_at_both_ends(name):
    signal = samples(name)
    assert 5000 < max(map(abs, signal)) < 30000
    assert abs(sum(signal) / len(signal)) < 2
    assert max(abs(signal[0]), abs(signal[-1])) < 100


def test_the_score_is_quiet_and_loops_without_a_click():
    signal = samples("score")
    assert 3000 < max(map(abs, signal)) < 11000
    assert abs(sum(signal) / len(signal)) < 10
    before = max(abs(signal[index] - signal[index - 1]) for index in range(-500, 0))
    assert abs(signal[0] - signal[-1]) <= before


@pytest.mark.parametrize("name", ["click", "step", "hit"])
def test_the_script_makes_the_sounds_that_ship(name):
    assert [sample * 32767 for sample in make_sounds.effect(name)] == pytest.approx(samples(name), abs=1)


def test_the_device_opens_only_when_there_is_something_to_hear():
    sounds = Sounds()
    sounds.set_volumes(0, 1, 1)
    sounds.play("hit")
    sounds.start_music()
    assert not pg.mixer.get_init()
    sounds.set_volumes(0.5, 1, 0.5)
    sounds.play("victory")
    assert pg.mixer.get_busy() and pg.mixer.music.get_busy()
    assert pg.mixer.music.get_volume() == 0.25


def test_having_no_audio_device_is_no_error(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    sounds = Sounds()
    sounds.play("hit")
    sounds.start_music()
    sounds.set_volumes(1, 1, 1)
    assert not pg.mixer.get_init()


def test_an_unknown_sound_is_named():
    with pytest.raises(ValueError, match="'trumpet'"):
        Sounds().play("trumpet")
