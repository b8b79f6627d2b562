import numpy as np
import pytest
from msgspec.structs import asdict

from win95maze.engine.theme.daylight import SUNRISE, SUNSET, daylight_at

MINUTES = range(24 * 60)


def at(hour, clouds=0.4):
    return daylight_at(int(60 * hour), clouds)


@pytest.mark.parametrize("clouds", [0, 0.8, 1])
def test_no_colour_jumps_from_one_minute_to_the_next(clouds):
    days = [asdict(daylight_at(minute, clouds)) for minute in (*MINUTES, 0)]
    for field in days[0].keys() - {"towards_light"}:
        assert np.abs(np.diff([day[field] for day in days], axis=0)).max() < 0.055, field


def test_shadows_pass_from_the_sun_to_the_moon_only_while_there_are_none():
    handovers = 0
    for minute in MINUTES:
        before, after = daylight_at(minute, 0), daylight_at(minute + 1, 0)
        assert before.towards_light[1] > 0.4
        if np.dot(before.towards_light, after.towards_light) < 0.999:
            handovers += 1
            assert max(*before.direct, *after.direct, *before.glow, *after.glow) < 0.04
    assert handovers == 2


def test_the_sun_rises_in_the_east_and_sets_in_the_west():
    assert at(SUNRISE).sun == pytest.approx((1, 0, 0), abs=1e-6)
    assert at(SUNSET).sun == pytest.approx((-1, 0, 0), abs=1e-6)
    assert (at(13).night, at(1).night) == (0, 1)


def test_dawn_is_cooler_than_sunset():
    dawn, sunset = at(SUNRISE + 0.3).haze, at(SUNSET - 0.3).haze
    assert sunset[0] - sunset[2] > dawn[0] - dawn[2] > 0.1


def test_an_overcast_sky_trades_sunshine_for_soft_light():
    clear, overcast = at(13, 0), at(13, 1)
    assert sum(overcast.direct) < 0.2 * sum(clear.direct)
    assert sum(overcast.sky) > sum(clear.sky)
