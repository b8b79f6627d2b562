"""`--max-size`: finding the best encoding whose file is within a size.

Short samples estimate the size of each encoding. The best that seems to fit is written in full, and
its true size corrects the estimates, so a second try seldom misses.
"""

import functools
import math
import shutil
from collections.abc import Callable
from pathlib import Path

from win95maze.apps.export.encoding import Encoding, cheaper_encodings
from win95maze.apps.export.job import Job
from win95maze.apps.export.sizes import spell_size
from win95maze.base.errors import BadInputError
from win95maze.base.files import delete_file, replace_file
from win95maze.settings.schema import spell

_AIM = 0.96  # Of the limit, and lower again after each miss.
_FULL_ENOUGH = (0.85, 0.7, 0.0)  # Of the limit, to stop after one, two and three tries.
_WORTH_A_TRY = 1.15  # A sample can be this far over when the whole would fit.
_HOPELESS = 3


def write_within(job: Job, wanted: Encoding, limit: int, path: Path) -> Encoding:
    """Write `path` in at most `limit` bytes, and return the encoding that was used."""
    trial = path.with_stem(f"{path.stem}.try")
    try:
        return _search(job, cheaper_encodings(wanted, job.format, job.seconds), limit, trial, path)
    finally:
        delete_file(trial)


def _search(job: Job, encodings: list[Encoding], limit: int, trial: Path, path: Path) -> Encoding:
    estimated = functools.cache(lambda index: job.estimate(encodings[index], trial))
    # Those before `low` are too big. The one at `high`, if there is one, fits and is in `path`.
    low, high, kept = 0, len(encodings), 0
    correction, aim, tries = 1.0, _AIM, 0
    while low < high:
        if low == 0 and estimated(0) * correction <= limit * (1 if tries else _WORTH_A_TRY):
            index = 0
        else:
            index = _first_within(estimated, limit * aim / correction, low, high)
        if index == high:
            index -= 1
            if kept:
                break
            if (likely := estimated(index) * correction) > _HOPELESS * limit:
                raise _too_big(job, encodings[index], likely, limit)
        size, tries = job.write(encodings[index], trial), tries + 1
        if size <= limit:
            shutil.copymode(path, trial)
            replace_file(trial, path)
            high, kept = index, size
        else:
            low, aim = index + 1, aim * _AIM
        correction = size / estimated(index)
        all_may_fit = low == 0 and estimated(0) * correction <= limit
        if kept > limit * _FULL_ENOUGH[min(tries, len(_FULL_ENOUGH)) - 1] and not all_may_fit:
            break
    if not kept:
        raise _too_big(job, encodings[-1], size, limit)
    return encodings[high]


def _first_within(size_of: Callable[[int], float], most: float, low: int, high: int) -> int:
    """The first index from `low` whose size is at most `most`, or `high` if there is none."""
    over, under = low, high - 1
    if size_of(over) <= most:
        return over
    if size_of(under) > most:
        return high
    while under - over > 1:
        # Each step saves about the same share, so this needs fewer samples than halving would.
        share = math.log(size_of(over) / most) / math.log(size_of(over) / size_of(under))
        index = min(max(over + round(share * (under - over)), over + 1), under - 1)
        over, under = (over, index) if size_of(index) <= most else (index, under)
    return under


def _too_big(job: Job, least: Encoding, size: float, limit: int) -> BadInputError:
    what, remedy = spell(least.resolution), "a larger --max-size"
    if job.seconds:
        what, remedy = f"{what} and {least.fps} frames a second", f"{remedy} or a shorter clip"
        remedy += "" if job.format.is_video else ", or an .mp4, which is far smaller"
    return BadInputError(
        f"can't keep within {spell_size(limit)}, so nothing was written: even at {what} "
        f"it takes about {spell_size(size)}.\nUse {remedy}."
    )
