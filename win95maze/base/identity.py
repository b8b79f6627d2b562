"""How desktops know the program: the id that its windows and menu entry share, and its icon."""

from win95maze.base.folders import assets

APP_ID = "win95maze"
ICON_FILE = assets("sprites") / "icon.png"
