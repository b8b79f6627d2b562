"""Requests to the X server's own screen saver, which blanks the screen and turns it off."""

from ctypes import byref, c_int

from win95maze.desktop.display.systems.xlib import Connection

_SAVER_RESET, _SAVER_ACTIVE, _DPMS_OFF = 0, 1, 3


class ServerSaver(Connection):
    def cycle_seconds(self) -> int:
        """The second number of `xset s`."""
        seconds, unused = c_int(), byref(c_int())
        self._x11.XGetScreenSaver(self._display, unused, byref(seconds), unused, unused)
        return seconds.value

    def activate(self) -> None:
        """Start the saver now, and so any locker that follows it."""
        self._x11.XForceScreenSaver(self._display, _SAVER_ACTIVE)

    def reset(self) -> None:
        """Restart the idle time, as input would."""
        self._x11.XForceScreenSaver(self._display, _SAVER_RESET)
        self._x11.XFlush(self._display)

    def power_down(self) -> None:
        if self._dpms:
            self._dpms.DPMSEnable(self._display)
            self._dpms.DPMSForceLevel(self._display, _DPMS_OFF)

    def suspend(self, suspended: bool) -> None:
        """Stop the server's timers, as a video player does, or let them go on."""
        if self._saver:
            self._saver.XScreenSaverSuspend(self._display, suspended)
            self._x11.XSync(self._display, False)
