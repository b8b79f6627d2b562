import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from win95maze.base import log
from win95maze.base.errors import BadInputError
from win95maze.base.files import decode_text, read_bytes, replacing, write_atomically


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(
    "text",
    [
        "café\nb\nc\n",
        'pictures = "ÅÄÖ"\n',
        "# c\n" * 900 + 'a = "Größe €"',
        "ÛÛÛÛÛ\nÛS EÛ\nÛÛÛÛÛ\n",
    ],
    ids=range(4),
)
def test_text_reads_the_same_however_it_was_saved(text, encoding):
    saved = text.replace("\n", "\r\n", 1).replace("b\n", "b\r")
    assert decode_text(saved.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_utf_8_which_we_write_is_never_taken_for_anything_else(text):
    assert decode_text(text.encode()) == text


def test_short_windows_text_of_an_even_length_is_not_taken_for_utf_16():
    assert decode_text("Été 2019".encode("cp1252")) == "Été 2019"


def test_a_failed_write_leaves_the_old_file_and_no_scratch(tmp_path):
    (path := tmp_path / "file").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_link_stays_a_link_and_permissions_survive(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o600)


def test_a_file_over_its_limit_is_refused(tmp_path):
    (path := tmp_path / "big").write_bytes(bytes(11))
    with pytest.raises(BadInputError, match="limit"):
        read_bytes(path, 10)


def test_a_pipe_is_read_however_slow_its_writer(monkeypatch):
    monkeypatch.setattr("win95maze.base.files._WRITER_SECONDS", 0)
    with subprocess.Popen(["sh", "-c", "sleep 0.2; echo late"], stdout=subprocess.PIPE) as writer:
        assert read_bytes(Path(f"/dev/fd/{writer.stdout.fileno()}"), 10) == b"late\n"


def test_a_pipe_with_no_writer_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BadInputError, match="nothing writes"):
        read_bytes(tmp_path / "pipe", 10)


def test_the_log_keeps_one_line_a_fault_and_stays_short():
    for number in (*range(80), 79):
        log.record(BadInputError(f"fault\n{number}"))
    assert [line.split("  ")[1] for line in log.recent()] == [f"fault {n}" for n in range(30, 80)]
