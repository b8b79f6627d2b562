"""Real display servers for tests. The `xvfb`, `xorg` and `sway` fixtures start them."""
