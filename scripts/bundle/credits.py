"""The `licenses` folder of a bundle: each part's licence texts, and a list of credits."""

import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from importlib.metadata import Distribution
from pathlib import Path
from typing import Any

_HERE = Path(__file__).parent
_LICENCE_NAMES = ("licen", "copying", "notice")
_RECIPES = ("rendered_recipe.yaml", "meta.yaml")


def gather(
    folder: Path, conda: Iterable[Mapping[str, Any]], wheels: Iterable[Path], own: Path
) -> None:
    """Fill the folder, for conda's records and the wheels' `.dist-info` folders.

    The `licenses` folder and `NOTICES.txt` here, and those in `own`, add what no package carries.
    """
    credits = [_from_conda(record, folder) for record in conda]
    credits += [_from_wheel(about, folder) for about in wheels]
    (folder / "CREDITS.txt").write_text("\n".join(sorted(credits, key=str.lower)), "utf-8")
    notices = [each / "NOTICES.txt" for each in (_HERE, own) if (each / "NOTICES.txt").exists()]
    (folder / "NOTICES.txt").write_text("".join(file.read_text() for file in notices))
    for texts in (*_HERE.glob("licenses/*"), *own.glob("licenses/*")):
        if not (folder / texts.name).is_dir():
            sys.exit(f"{texts} is for a release that is no longer bundled: bring it up to date.")
        shutil.copytree(texts, folder / texts.name, dirs_exist_ok=True)


def _from_conda(record: Mapping[str, Any], folder: Path) -> str:
    info, release = (
        Path(record["extracted_package_dir"], "info"),
        f"{record['name']}-{record['version']}",
    )
    shutil.copytree(info / "licenses", folder / release)
    recipes = (file.read_text() for name in _RECIPES for file in info.glob(f"recipe/{name}"))
    if not (source := re.search(r"\burl:[\s-]+(https?://[^\s{]+)\n", "".join(recipes))):
        sys.exit(f"{release} doesn't say where its source is, so it can't be bundled.")
    return _credit(release, Licence=record["license"], Source=source[1])


def _from_wheel(about: Path, folder: Path) -> str:
    release, facts = about.stem, Distribution.at(about).metadata.json
    texts = [path for path in about.iterdir() if path.name.lower().startswith(_LICENCE_NAMES)]
    if not texts:
        sys.exit(f"{release} has no licence file, so it can't be bundled.")
    (folder / release).mkdir(parents=True)
    for path in texts:
        if path.is_dir():
            shutil.copytree(path, folder / release, dirs_exist_ok=True)
        else:
            shutil.copy(path, folder / release)
    makers = (facts.get(key) for key in ("author", "author_email", "maintainer_email"))
    source = f"https://pypi.org/project/{facts['name']}/{facts['version']}/#files"
    return _credit(
        release,
        By=next(filter(None, makers), None),
        Licence=facts.get("license_expression"),
        Source="its Python files, which are here" if facts["name"] == "win95maze" else source,
    )


def _credit(release: str, **facts: object) -> str:
    lines = (f"    {label}: {fact}\n" for label, fact in facts.items() if fact)
    return f"{release}\n{''.join(lines)}"
