"""Whether a media player says, through MPRIS, that it is playing a video."""

from win95maze.desktop.idle.bus import Bus, address

_MPRIS = "org.mpris.MediaPlayer2"


def is_playing_video(bus: Bus) -> bool:
    """MPRIS doesn't say what kind a track is, so one from an album is taken for music."""
    for name in (name for name in bus.names() if name.startswith(f"{_MPRIS}.")):
        player = bus.properties(address(name, "/org/mpris/MediaPlayer2", f"{_MPRIS}.Player"))
        track = player.get("Metadata")
        has_album = isinstance(track, dict) and track.get("xesam:album", ("s", ""))[1]
        if player.get("PlaybackStatus") == "Playing" and not has_album:
            return True
    return False
