"""What each of the photo frame's keys does to the tour, and what the frame then says."""

from collections.abc import Sequence

from win95maze.apps.frame import notices
from win95maze.apps.frame.notices import Notice
from win95maze.base.errors import MazeError
from win95maze.media.photos.loader import PhotoLoader
from win95maze.modes.screensaver.screensaver import Screensaver

_NOTICE_SECONDS, _QUESTION_SECONDS, _UNDO_SECONDS = 6, 15, 10
_STEPS = {"right": 1, "page_down": 1, "left": -1, "page_up": -1}


class RemoteControl:
    def __init__(self, walk: Screensaver, photos: PhotoLoader) -> None:
        self._walk, self._photos = walk, photos
        self.is_paused = False
        self._shows_files = False
        self._notice: Notice | None = notices.KEYS
        self._seconds_left: float = _NOTICE_SECONDS
        self._hidden: list[tuple[str, ...]] = []
        """For each time that photos were hidden, what was on the wall."""

    @property
    def is_asking(self) -> bool:
        return self._notice in (notices.HIDE_THIS, notices.HIDE_WHICH)

    @property
    def holds_the_walk(self) -> bool:
        return self.is_paused or self.is_asking

    @property
    def notices(self) -> list[Notice]:
        notice = self._notice
        if not notice and self._shows_files and self._walk.is_at_photo and (files := self._files):
            notice = notices.about_files(files, self._photos.passed_over)
        return [each for each in (self.is_paused and notices.PAUSED, notice) if each]

    def update(self, elapsed: float) -> None:
        self._seconds_left -= elapsed
        if self._seconds_left <= 0:
            self._notice = None

    def press(self, key: str) -> None:
        was_asking, said, self._notice = self.is_asking, self._notice, None
        try:
            if was_asking:
                self._answer(key)
            elif key in _STEPS:
                if not self._walk.go_to_photo(_STEPS[key]) and self._photos.has_photos:
                    self._say(notices.FIRST)
            elif key == "space":
                self.is_paused = not self.is_paused
            elif key == "i":
                self._shows_files = not self._shows_files
                if self._shows_files and not self._walk.is_at_photo:
                    self._walk.go_to_photo(0)
            elif key == "delete":
                self._ask_or_hide()
            elif key in ("u", "z"):  # The second is for those who try Ctrl+Z.
                self._undo()
            elif key == "f1" and said != notices.KEYS:
                self._say(notices.KEYS, _QUESTION_SECONDS)
            elif key != "f1":
                self._notice = said
        except MazeError as error:
            self._say(notices.about_error(error), _QUESTION_SECONDS)

    @property
    def _files(self) -> tuple[str, ...]:
        return self._photos.files(0, self._walk.photo_number)

    def _ask_or_hide(self) -> None:
        """Between two photos, the user may mean either. So it shows the last one, and asks."""
        if not (was_at_photo := self._walk.is_at_photo):
            self._walk.go_to_photo(0)
        if len(self._files) > 1:
            self._say(notices.HIDE_WHICH, _QUESTION_SECONDS)
        elif was_at_photo:
            self._hide(self._files)
        elif self._files:
            self._say(notices.HIDE_THIS, _QUESTION_SECONDS)

    def _answer(self, key: str) -> None:
        files = self._files
        choices = {"left": files[:1], "right": files[1:]} if len(files) > 1 else {}
        self._hide(files if key == "delete" else choices.get(key, ()))

    def _hide(self, paths: Sequence[str]) -> None:
        if paths:
            on_the_wall = self._files
            self._walk.go_to_photo(0)  # What takes its place gets a whole stay.
            for path in paths:
                self._photos.hide(path)
            self._hidden.append(on_the_wall)
            self._say(notices.about_hiding(paths), _UNDO_SECONDS)

    def _undo(self) -> None:
        if not self._hidden:
            self._say(notices.NOTHING_TO_UNDO)
            return
        self._walk.go_to_photo(0)
        self._photos.restore(0, self._walk.photo_number, self._hidden[-1])
        self._hidden.pop()

    def _say(self, notice: Notice, seconds: float = _NOTICE_SECONDS) -> None:
        self._notice, self._seconds_left = notice, seconds
