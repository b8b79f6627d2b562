"""Setting the locale in which `strftime` writes dates and times."""

import contextlib
import locale
import os
import re
import sys
from pathlib import Path

_MAC_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"


def use_date_locale() -> None:
    """Take the locale from the environment, or on a Mac where that has none, from its settings."""
    # Terminal sets LANG, but Finder and launchd do not.
    unset = not any(map(os.environ.get, ("LC_ALL", "LC_TIME", "LANG")))
    for name in _mac_locales() if sys.platform == "darwin" and unset else [""]:
        with contextlib.suppress(locale.Error):  # It may not be installed.
            locale.setlocale(locale.LC_TIME, name)
            return


def _mac_locales() -> list[str]:
    """The locales that suit the user's region, the best first."""
    import plistlib

    try:
        chosen = plistlib.loads((Path.home() / _MAC_PREFERENCES).read_bytes())["AppleLocale"]
    except Exception:  # plistlib passes on whatever its parsers raise.
        return []
    # Such as en_GB, zh-Hans_CN, or en_US@rg=dezzzz for American English with Germany's formats.
    parts = re.match(r"([a-z]+)[^_]*_(?:.*rg=)?([A-Za-z]{2})", str(chosen))
    if not parts:
        return []
    language, region = parts[1], parts[2].upper()
    # Any language goes with any region there, but the C library has no en_DE: it has de_DE.
    known = {name.partition(".")[0] for name in locale.locale_alias.values()}
    others = sorted(name for name in known if name.endswith(f"_{region}"))
    names = [f"{language}_{region}", f"{region.lower()}_{region}", f"en_{region}", *others]
    return [f"{name}.UTF-8" for name in names]
