"""Each module draws some of the manual's pictures into a folder."""
