"""Synthesise every sound in assets/sounds. The same script always writes the same sounds.

python -m tools.art.sounds [FOLDER]
"""

import math
import struct
import sys
import wave
from collections.abc import Callable
from pathlib import Path
from random import Random

from game import ASSETS

RATE = 22050
Signal = list[float]


def hertz(note: float) -> float:
    """The pitch of a MIDI note."""
    return 440 * math.pow(2, (note - 69) / 12)


def times(seconds: float) -> Signal:
    return [index / RATE for index in range(round(seconds * RATE))]


def layer(*parts: tuple[float, float, Signal]) -> Signal:
    """Mix parts, each given as its start in seconds, its peak and its samples."""
    mixed = [0.0] * max(round(start * RATE) + len(part) for start, _, part in parts)
    for start, peak, part in parts:
        first, gain = round(start * RATE), peak / max(map(abs, part))
        span = slice(first, first + len(part))
        mixed[span] = [old + new * gain for old, new in zip(mixed[span], part, strict=True)]
    return mixed


def dying(signal: Signal, attack: float = 0.002) -> Signal:
    """Rise over `attack` seconds and die away to nothing by the end."""
    rise, count = attack * RATE, len(signal)
    return [
        sample * min(1, index / rise) * math.exp(-4 * index / count) * (1 - index / count)
        for index, sample in enumerate(signal)
    ]


def hiss(seconds: float, pitch: Callable[[float], float], damping: float) -> Signal:
    """Noise through a band-pass filter, whose pitch follows the share of the time gone."""
    rng, low, band, out = Random(f"{seconds} {pitch(0)}"), 0.0, 0.0, []
    for moment in times(seconds):
        tuning = 2 * math.sin(math.pi * pitch(moment / seconds) / RATE)
        low += tuning * band
        band += tuning * (rng.uniform(-1, 1) - low - damping * band)
        out.append(band)
    return out


def whoosh(seconds: float, low: float, high: float) -> Signal:
    def swell(share: float) -> float:
        return math.sin(math.pi * math.pow(share, 1.3)) ** 2

    air = hiss(seconds, lambda share: low + (high - low) * swell(share), 0.35)
    return [sample * swell(index / len(air)) for index, sample in enumerate(air)]


def crack(seconds: float, pitch: float) -> Signal:
    return dying(hiss(seconds, lambda share: pitch * (1 - share / 2), 0.8), 0.001)


def thud(seconds: float, pitch: float) -> Signal:
    """A low tone that drops as it dies, with an overtone so that small speakers carry it."""
    phases = [math.tau * pitch * (t + 0.025 * (1 - math.exp(-t / 0.025))) for t in times(seconds)]
    return dying([math.sin(phase) + 0.35 * math.sin(2.3 * phase) for phase in phases])


def struck(seconds: float, pitch: float, overtones: tuple[float, ...]) -> Signal:
    """Something ringing. Its higher overtones are fainter and die sooner."""
    modes = [
        (math.tau * pitch * ratio, rank)
        for rank, ratio in enumerate(overtones, 1)
        if pitch * ratio < RATE / 2
    ]
    return dying(
        [
            sum([math.sin(speed * t) * math.exp(-rank * t / seconds) / rank for speed, rank in modes])
            for t in times(seconds)
        ],
        0.001,
    )


def steel(seconds: float, pitch: float) -> Signal:
    return struck(seconds, pitch, (1, 1.48, 2.09, 2.76, 3.41, 4.23, 5.4))


def wood(pitch: float, seconds: float = 0.09) -> Signal:
    return layer((0, 1, struck(seconds, pitch, (1, 2.57, 4.1))), (0, 0.5, crack(0.02, min(3000, pitch * 3))))


def pluck(note: float, seconds: float = 1.2) -> Signal:
    """A gut string plucked a fifth of the way along."""
    speed = math.tau * hertz(note)
    modes = [(speed * n, math.sin(n * math.pi / 5) / n**1.5, 1.1 * (n - 1)) for n in (1, 2, 3, 4, 6, 7)]
    tone = [
        sum([math.sin(w * t) * gain * math.exp(-loss * t) for w, gain, loss in modes]) for t in times(seconds)
    ]
    return dying(tone, 0.004)


def horn(note: float, seconds: float) -> Signal:
    speed, out = math.tau * hertz(note), []
    for t in times(seconds):
        breath = min(1, t / 0.05) * min(1, (seconds - t) / (seconds * 0.45))
        phase = speed * t + 0.25 * math.sin(math.tau * 5 * t) * min(1, t * 2)
        out.append(sum([math.sin(phase * n) * (0.62 * breath) ** n for n in range(1, 7)]))
    return out


def phrase(gap: float, *notes: float, seconds: float = 0.7) -> Signal:
    return layer(*[(index * gap, 1, pluck(note, seconds)) for index, note in enumerate(notes)])


def blow(pitch: float) -> Signal:
    return layer((0, 1, thud(0.22, pitch)), (0, 0.8, crack(0.12, 1300)))


def bounces(sound: Callable[[int], Signal], *starts: float) -> Signal:
    return layer(*[(start, 0.78**index, sound(index)) for index, start in enumerate(starts)])


def fanfare(*notes: tuple[float, int, float]) -> Signal:
    """Horns, each given as its start, its note and its length."""
    return layer(*[(start, 1, horn(note, seconds)) for start, note, seconds in notes])


# Each effect's peak, and the parts that `layer` mixes. What is heard most often is quietest.
EFFECTS: dict[str, tuple[float, Callable[[], list[tuple[float, float, Signal]]]]] = {
    "step": (0.2, lambda: [(0, 1, thud(0.08, 85)), (0.01, 0.6, crack(0.09, 700))]),
    "thrust": (0.4, lambda: [(0, 1, whoosh(0.17, 700, 2400))]),
    "swing": (0.45, lambda: [(0, 1, whoosh(0.28, 350, 1400))]),
    "heavy_swing": (0.6, lambda: [(0, 1, whoosh(0.55, 110, 520)), (0.1, 0.3, whoosh(0.42, 300, 900))]),
    "shot": (
        0.5,
        lambda: [(0, 1, pluck(45, 0.25)), (0, 0.7, wood(420)), (0.03, 0.5, whoosh(0.26, 1500, 2900))],
    ),
    "fire": (
        0.5,
        lambda: [
            (0, 1, whoosh(0.5, 160, 700)),
            (0.1, 0.5, bounces(lambda _: crack(0.03, 2400), 0, 0.09, 0.2)),
        ],
    ),
    "door": (0.45, lambda: [(0, 0.6, wood(520)), (0.12, 1, wood(150, 0.2))]),
    "splash": (0.55, lambda: [(0, 0.7, thud(0.2, 120)), (0.02, 1, crack(0.55, 1700))]),
    "hit": (0.7, lambda: [(0, 1, blow(105)), (0, 0.2, steel(0.15, 1250))]),
    "critical": (0.85, lambda: [(0, 1, blow(85)), (0, 0.5, steel(0.7, 820)), (0.04, 0.8, thud(0.5, 55))]),
    "miss": (0.3, lambda: [(0, 1, whoosh(0.2, 900, 1700)), (0.1, 0.35, steel(0.12, 2100))]),
    "ward_ready": (
        0.45,
        lambda: [(0, 0.5, whoosh(0.16, 400, 900)), (0.14, 1, wood(230, 0.16)), (0.15, 0.5, pluck(50, 0.6))],
    ),
    "ward_held": (
        0.7,
        lambda: [(0, 1, wood(190, 0.2)), (0, 0.7, steel(0.55, 590)), (0.01, 0.7, thud(0.25, 75))],
    ),
    "ward_passed": (
        0.55,
        lambda: [(0, 1, wood(380)), (0.07, 0.7, wood(520)), (0.06, 0.6, whoosh(0.3, 600, 2200))],
    ),
    "advantage": (0.45, lambda: [(0, 0.6, steel(0.3, 1480)), (0.05, 1, phrase(0.09, 62, 69))]),
    "wound_head": (0.65, lambda: [(0, 1, steel(0.9, 440)), (0, 0.5, steel(0.9, 446)), (0, 0.9, blow(150))]),
    "wound_torso": (
        0.75,
        lambda: [(0, 1, thud(0.35, 62)), (0, 0.5, crack(0.2, 500)), (0.08, 0.3, whoosh(0.3, 350, 700))],
    ),
    "wound_arms": (
        0.6,
        lambda: [
            (0, 1, blow(170)),
            (0.04, 0.5, bounces(lambda n: steel(0.1, 1700 + 190 * n), 0, 0.05, 0.11)),
        ],
    ),
    "wound_legs": (
        0.65,
        lambda: [(0, 1, wood(150, 0.14)), (0.12, 0.8, thud(0.2, 80)), (0.12, 0.4, crack(0.28, 600))],
    ),
    "fall": (
        0.75,
        lambda: [
            (0, 0.4, crack(0.2, 500)),
            (0.12, 1, bounces(lambda n: blow(60 + 14 * n), 0, 0.15)),
            (0.14, 0.25, bounces(lambda n: steel(0.14, 1100 + 310 * n), 0, 0.08, 0.2)),
        ],
    ),
    "drop": (0.45, lambda: [(0, 1, bounces(lambda n: steel(0.25, 1050 + 45 * n), 0, 0.15, 0.25, 0.31))]),
    "sunder": (
        0.8,
        lambda: [
            (0, 1, bounces(lambda n: crack(0.09, 2600 - 400 * n), 0, 0.025, 0.07, 0.13)),
            (0, 0.7, wood(260, 0.2)),
            (0.02, 0.5, steel(0.45, 1330)),
        ],
    ),
    "grapple": (
        0.55,
        lambda: [
            (0, 0.5, whoosh(0.2, 300, 800)),
            (0.12, 1, bounces(lambda n: thud(0.16, 95 - 12 * n), 0, 0.13)),
            (0.12, 0.4, crack(0.35, 900)),
        ],
    ),
    "draw": (0.35, lambda: [(0, 0.8, whoosh(0.3, 2000, 3300)), (0.2, 1, steel(0.5, 1760))]),
    "dice": (
        0.35,
        lambda: [
            (0, 1, bounces(lambda n: wood(900 + 370 * (n * 2 % 3), 0.04), 0, 0.07, 0.16, 0.22, 0.27, 0.3))
        ],
    ),
    "turn": (0.3, lambda: [(0, 1, phrase(0.07, 57, 62))]),
    "question": (0.35, lambda: [(0, 1, phrase(0.11, 69, 76))]),
    "click": (0.2, lambda: [(0, 1, wood(780, 0.04))]),
    "refuse": (0.3, lambda: [(0, 1, wood(200)), (0.1, 0.9, wood(160, 0.13))]),
    "victory": (
        0.6,
        lambda: [
            (
                0,
                1,
                fanfare(
                    (0, 57, 0.22),
                    (0.2, 62, 0.22),
                    (0.4, 66, 0.22),
                    (0.6, 69, 0.45),
                    (1.0, 66, 0.22),
                    (1.2, 74, 1.3),
                    (1.2, 66, 1.3),
                    (1.2, 57, 1.3),
                ),
            ),
            (1.2, 0.4, thud(0.6, 73)),
        ],
    ),
    "defeat": (
        0.55,
        lambda: [
            (0, 1, fanfare((0, 57, 0.6), (0.55, 53, 0.6), (1.1, 52, 0.6), (1.65, 50, 1.3), (1.65, 45, 1.3))),
            (1.65, 0.5, thud(0.8, 55)),
        ],
    ),
}

BEAT = 0.9
# Sixteen bars of three beats in D Dorian: each bar's bass note, and its tune (0 is a rest).
BARS = (
    (50, (62, 0, 65)), (50, (69, 0, 0)), (48, (67, 65, 64)), (50, (62, 0, 0)),
    (53, (65, 0, 69)), (55, (71, 0, 67)), (45, (69, 0, 0)), (45, (0, 0, 64)),
    (50, (74, 0, 72)), (53, (69, 0, 0)), (55, (71, 69, 67)), (48, (64, 0, 0)),
    (53, (65, 67, 69)), (48, (67, 0, 64)), (50, (62, 0, 0)), (50, (0, 0, 0)),
)  # fmt: skip


def effect(name: str) -> Signal:
    peak, parts = EFFECTS[name]
    mixed = layer(*parts())
    # Take out any offset under an arch, which leaves both ends at silence.
    arch = [math.sin(math.pi * index / len(mixed)) for index in range(len(mixed))]
    offset = sum(mixed) / sum(arch)
    return layer((0, peak, [sample - offset * share for sample, share in zip(mixed, arch, strict=True)]))


def score() -> Signal:
    """A lute over a drone. Whatever rings past the end is folded onto the start, so the loop has no join."""
    rng, seconds = Random(1), len(BARS) * 3 * BEAT
    notes = []
    for bar, (bass, tune) in enumerate(BARS):
        notes += [(bar * 3, 0.6, bass), (bar * 3 + 0.5, 0.25, bass + 7), (bar * 3 + 1.5, 0.22, bass + 12)]
        notes += [(bar * 3 + beat, 0.75, note) for beat, note in enumerate(tune) if note]
    strings = {note: pluck(note, 3.6) for note in {note for _, _, note in notes}}
    lute = layer(
        *[
            (beat * BEAT + rng.uniform(0.05, 0.07), peak * rng.uniform(0.8, 1), strings[note])
            for beat, peak, note in notes
        ]
    )
    hall = layer(
        (0, 1, lute), (0.131, 0.2, lute), (0.293, 0.14, lute), (0.479, 0.09, lute), (0.701, 0.05, lute)
    )
    # Every tone of the drone, and its swell, fits the loop a whole number of times.
    tones = [
        (math.tau * round(hertz(note) * seconds) / seconds, math.tau * swells / seconds)
        for note, swells in ((38, 2), (50, 3), (57, 5))
    ]
    drone = [
        sum([math.sin(w * t) * (0.03 + 0.015 * math.sin(slow * t)) for w, slow in tones])
        for t in times(seconds)
    ]
    for index, sample in enumerate(hall):
        drone[index % len(drone)] += sample
    return layer((0, 0.3, drone))


def write(file: Path, signal: Signal) -> None:
    with wave.open(str(file), "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(struct.pack(f"<{len(signal)}h", *[round(sample * 32767) for sample in signal]))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in EFFECTS:
        write(folder / f"{name}.wav", effect(name))
    write(folder / "score.wav", score())


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ASSETS / "sounds")
