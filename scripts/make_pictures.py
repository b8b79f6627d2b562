"""Draw the manual's pictures and the control panel's. Run it with the project's Python."""

from pathlib import Path

from pictures import dialog, frame, games, scenes, screensaver, worlds

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
THUMBNAILS = Path(__file__).parent.parent / "win95maze" / "thumbnails"


def main() -> None:
    scenes.draw(THUMBNAILS)
    for subject in (screensaver, worlds, frame, games, dialog):
        subject.draw(PICTURES)
    for path in sorted(PICTURES.iterdir()):
        print(f"{path.stat().st_size // 1000:6} kB  {path.name}")


if __name__ == "__main__":
    main()
