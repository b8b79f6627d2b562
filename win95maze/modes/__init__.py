"""The rules of the screensaver and of the games. No GL and no clock."""
