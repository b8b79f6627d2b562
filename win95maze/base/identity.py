"""How desktops know the program: its name, the id that its windows carry, and its icon."""

from win95maze.base.folders import assets

APP_NAME = "Win95 Maze"
APP_ID = "win95maze"
ICON_FILE = assets("sprites") / "icon.png"
FONT_FILE = assets("fonts") / "maze-sans.ttf"
