"""Sound: synthesized effects for a mode's events, and looping sounds for its Scene.

`soundtrack`, `ambience` and `speaker` run in the program, and send each `message` to a child
process. That runs `process`, `device`, `mixer`, `effects` and `fm`, so the device's callback never
waits for the GIL while a frame is drawn, and a driver that prints, hangs or crashes does no harm.
"""
