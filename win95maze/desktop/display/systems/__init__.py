"""What glfw can't do for a screensaver, done in each window system's own way."""
