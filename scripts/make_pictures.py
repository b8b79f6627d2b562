"""Draw every picture in docs/pictures/ with our own renderer. Run it with the project's Python."""

from pathlib import Path

from pictures import dialog, frame, games, screensaver, worlds

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    for subject in (screensaver, worlds, frame, games, dialog):
        subject.draw(PICTURES)
    for path in sorted(PICTURES.iterdir()):
        print(f"{path.stat().st_size // 1000:6} kB  {path.name}")


if __name__ == "__main__":
    main()
