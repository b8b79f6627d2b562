"""The screensaver and the games: one file of rules each."""
