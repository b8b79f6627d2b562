"""`win95maze frame`: the photo tour as a photo frame, with keys, on a screen that stays awake."""
