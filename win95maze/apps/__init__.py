"""What the main loop runs: the saver, the demo window, the games' arcade and the settings panel."""
