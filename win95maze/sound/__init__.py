"""Sound: what a mode's events and its Scene sound like, and playing that.

The program's half is `soundtrack`, `hearing` and `speaker`. It sends each `message` to a process
of its own, which is `process`, `device`, `mixer`, `effects` and `fm`. There the device's callback
never waits for the GIL while a frame is drawn, and a driver that prints, hangs or crashes harms
nothing.
"""
