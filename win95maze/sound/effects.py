"""How each sound is synthesized. The tunes are all in C major, so that they can overlap."""

import numpy as np
from numpy.random import Generator

from win95maze.engine.sim.events import Event
from win95maze.sound.fm import Wave, arranged, envelope, muffled, noise, pitch, scaled, times, tone
from win95maze.sound.message import Loop


def event_sounds() -> dict[str, list[Wave]]:
    """The variants of each Event's sound, by name. Frequent sounds have more, and are quieter."""
    random = np.random.default_rng(1995)
    sounds = {
        Event.STEP: [scaled(_step(random), random.uniform(0.17, 0.25)) for _ in range(12)],
        Event.BUMP: [scaled(_bump(random), 0.45) for _ in range(4)],
        Event.ROLL: [scaled(_roll(random), 0.33)],
        Event.PICK_UP: [scaled(_pick_up(*notes), 0.4) for notes in ((79, 84), (76, 84), (81, 88))],
        Event.TRAP: [scaled(_trap(), 0.4)],
        Event.TELEPORT: [scaled(_teleport(), 0.38)],
        Event.WIN: [scaled(_win(), 0.6)],
        Event.LOSS: [scaled(_loss(), 0.42)],
    }
    return {event.name: variants for event, variants in sounds.items()}


def loops() -> dict[Loop, Wave]:
    """The looping sounds. Each creature has a muffled one, for when it is behind the player."""
    random = np.random.default_rng(95)
    rat, enemy = scaled(_rat(random), 0.24), scaled(_enemy(), 0.36)
    return {
        "hum": scaled(_hum(random), 0.06),
        "rat": rat,
        "rat behind": muffled(rat, 2000),
        "enemy": enemy,
        "enemy behind": muffled(enemy, 300),
    }


def _step(random: Generator) -> Wave:
    """A heel's thud, and a sole's scuff."""
    heel = tone(random.uniform(125, 165), 0.13, decay=0.028, ratio=1.41, depth=1.6, glide=0.6)
    scuff = noise(0.09, random.uniform(650, 1200), random) * envelope(0.09, 0.005, 0.02)
    return arranged((0, heel), (random.uniform(0.004, 0.022), random.uniform(0.3, 0.55) * scuff))


def _bump(random: Generator) -> Wave:
    thud = tone(random.uniform(92, 108), 0.28, decay=0.07, ratio=2.3, depth=2.6, glide=0.55)
    knock = noise(0.08, 380, random) * envelope(0.08, 0.003, 0.02)
    return arranged((0, thud), (0, 0.5 * knock))


def _roll(random: Generator) -> Wave:
    """A swoop up and down again, in a rush of air."""
    up = tone(pitch(55), 0.55, attack=0.02, decay=0.8, ratio=2, glide=2.7, vibrato=(11, 0.02))
    down = tone(pitch(72), 0.55, attack=0.1, decay=0.4, ratio=2, glide=0.5, vibrato=(11, 0.02))
    air = noise(0.9, 900, random) * envelope(0.9, 0.4, 0.6)
    return arranged((0, up), (0.4, down), (0, 0.7 * air))


def _bell(note: int, seconds: float) -> Wave:
    return tone(pitch(note), seconds, decay=seconds / 4, ratio=3, depth=1.1)


def _brass(note: int, seconds: float, glide: float = 1.0) -> Wave:
    return tone(
        pitch(note), seconds, attack=0.015, decay=0.7, depth=2.4, glide=glide, vibrato=(5.5, 0.004)
    )


def _pick_up(first: int, second: int) -> Wave:
    return arranged((0, _bell(first, 0.25)), (0.07, _bell(second, 0.5)))


def _trap() -> Wave:
    """Two sour buzzes, falling."""
    high, low = (
        tone(pitch(note), seconds, decay=0.2, ratio=1.5, depth=3, glide=0.9, vibrato=(28, 0.03))
        for note, seconds in ((58, 0.16), (52, 0.36))
    )
    return arranged((0, high), (0.13, low))


def _teleport() -> Wave:
    """A warble that climbs, and sparkles at the top."""
    climb = tone(pitch(60), 0.5, decay=0.5, ratio=0.5, depth=2, glide=4, vibrato=(24, 0.08))
    sparks = ((0.3 + 0.06 * at, 0.4 * _bell(note, 0.3)) for at, note in enumerate((84, 88, 91)))
    return arranged((0, climb), *sparks)


def _win() -> Wave:
    """A bugle call, and a chord under a bell."""
    call = ((0.11 * at, _brass(note, 0.16)) for at, note in enumerate((60, 64, 67, 72)))
    chord = ((0.5, 0.5 * _brass(note, 1.3)) for note in (48, 64, 67, 72, 76))
    return arranged(*call, *chord, (0.5, 0.5 * _bell(84, 1.3)))


def _loss() -> Wave:
    fall = ((0.24 * at, _brass(note, 0.27)) for at, note in enumerate((55, 54, 53)))
    return arranged(*fall, (0.72, _brass(52, 0.9, glide=0.92)))


def _hum(random: Generator) -> Wave:
    """Fluorescent tubes on 60 Hz mains. Each part makes a whole number of cycles."""
    seconds = 6
    angle = 2 * np.pi * times(seconds)
    buzz = np.sin(120 * angle + (1.5 + 0.25 * np.sin(angle / seconds)) * np.sin(120 * angle + 1))
    beat = 0.3 * np.sin(60 * angle) + 0.12 * np.sin(240.5 * angle)
    sizzle = 0.12 * noise(seconds, 2400, random) * np.sin(60 * angle) ** 8
    wave: Wave = buzz - buzz.mean() + beat + sizzle
    return wave


def _rat(random: Generator) -> Wave:
    """Bursts of pattering, and now and then a squeak."""
    parts, at = [], 0.0
    while at < 10:
        for _ in range(random.integers(5, 12)):
            paw = noise(0.02, random.uniform(1800, 3200), random) * envelope(0.02, 0.002, 0.006)
            parts.append((at, random.uniform(0.4, 0.9) * paw))
            at += random.uniform(0.045, 0.075)
        for _ in range(random.choice((0, 0, 1, 2))):
            hertz, glide = random.uniform(2100, 2800), random.uniform(0.85, 1.3)
            squeak = tone(hertz, 0.08, attack=0.015, decay=0.08, depth=0.4, glide=glide)
            parts.append((at, 0.6 * squeak))
            at += 0.11
        at += random.uniform(0.08, 0.3)
    return arranged(*parts, seconds=at)


def _enemy() -> Wave:
    """A growl that paces between two low notes. Its overtones let the ear place it."""
    growls = (
        tone(pitch(note), 0.4, attack=0.04, decay=0.35, ratio=2, depth=4, vibrato=(17, 0.02))
        for note in (43, 44, 43, 44, 43, 44, 46, 44)
    )
    return arranged(*((0.4 * at, growl) for at, growl in enumerate(growls)))
