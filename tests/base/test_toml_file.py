import pytest
from hypothesis import given
from hypothesis import strategies as st

from win95maze.base.errors import BadInputError
from win95maze.base.toml_file import read_toml

SAMPLE = '# Mine\nsize = "20x15"\nwalls = "café.png"\n'


def fault_in(folder, text):
    path = folder / "file.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(BadInputError) as caught:
        read_toml(path)
    assert str(path) in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_from_any_editor(tmp_path, encoding, newline):
    (tmp_path / "file.toml").write_bytes(SAMPLE.replace("\n", newline).encode(encoding))
    assert read_toml(tmp_path / "file.toml") == {"size": "20x15", "walls": "café.png"}


@pytest.mark.parametrize("ending", ["\n", ""])
@pytest.mark.parametrize(
    "slip",
    [
        "size = 12x12",
        "theme = \u201cneon\u201d",
        'theme = "neon',
        "theme: neon",
        "map = True",
        "speed = 1,5,5",
        "speed =\u00a02",
        r'pictures = "C:\Users\me\Pictures"',
    ],
)
def test_a_slip_is_shown_with_its_line(tmp_path, slip, ending):
    message = fault_in(tmp_path, f"# Mine\n{slip}{ending}")
    assert f"Mend the line {slip!r}" in message
    assert "line 2" in message or not ending


@pytest.mark.parametrize(
    "slip", [r'"C:\new\trips"', r'"art\brick.png"', r'"..\trips"', r'["a", "C:\trips"]']
)
def test_a_windows_path_that_toml_would_misread_is_refused(tmp_path, slip):
    message = fault_in(tmp_path, f"# Mine\npictures = {slip}\n")
    assert "at 'pictures': in double quotes, a backslash" in message and "single" in message


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("speed =\u00a02\n", r"\xa0"),
        ("speed = 1\nspeed = 2\n", "overwrite"),
        ("```toml\nspeed = 1\n```\n", "Mend the line '```toml'"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a . 'b'." * 10_000 + "c = 1", "nested too deeply"),
        ("a = 0x" + "f" * 5000, "digits"),
        ("#" * 300_000, "over the limit of 256 KB"),
    ],
    ids=lambda text: text[:20],
)
def test_other_faults_name_their_cause(tmp_path, text, said):
    assert said in fault_in(tmp_path, text)


def test_escapes_that_are_meant_stay(tmp_path):
    text = 'a = "C:\\\\new\\\\tiles"\nb = "two\\nlines"\nc = \'C:\\new\'\n'
    (tmp_path / "file.toml").write_text(text)
    expected = {"a": r"C:\new\tiles", "b": "two\nlines", "c": r"C:\new"}
    assert read_toml(tmp_path / "file.toml") == expected


@given(st.binary() | st.text("ab1 =:\"'\\[]{}#,.\n\u00a0\u201c").map(str.encode))
def test_any_bytes_give_a_table_or_our_error(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "any.toml"
    path.write_bytes(data)
    try:
        assert isinstance(read_toml(path), dict)
    except BadInputError as error:
        assert "\n" not in str(error)
