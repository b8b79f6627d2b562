import tomllib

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
    ("slip", "meant"),
    [
        ("size = 12x12", 'size = "12x12"'),
        ("theme = neon  # my favourite", 'theme = "neon"'),
        ("theme = \u201cneon\u201d", 'theme = "neon"'),
        ("theme = \u2018neon\u2019", 'theme = "neon"'),
        ('theme = "neon', 'theme = "neon"'),
        ('theme = "neon",', 'theme = "neon"'),
        ("theme: neon", 'theme = "neon"'),
        ("map = True", "map = true"),
        ("map = off", "map = false"),
        ("speed = 1,5", "speed = 1.5"),
        ("speed = .5", "speed = 0.5"),
        ("seed = 007", "seed = 7"),
        ("speed =\u00a02", "speed = 2"),
        (r'pictures = "C:\Users\me\Pictures"', r"pictures = 'C:\Users\me\Pictures'"),
        (r'pictures = "C:\new\trips"', r"pictures = 'C:\new\trips'"),
        (r'walls = "art\brick.png"', r"walls = 'art\brick.png'"),
        (r"pictures = D:\Jo's", r'''pictures = "D:\\Jo's"'''),
    ],
)
def test_a_slip_gets_the_line_as_it_should_be(tmp_path, slip, meant, ending):
    message = fault_in(tmp_path, f"# Mine\n{slip}{ending}")
    assert message.endswith(f"Write: {meant}")
    assert "line 2" in message or not ending
    assert tomllib.loads(meant)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("speed =\u00a02\n", "no-break space"),
        ("speed = 1\nspeed = 2\n", "Keep one"),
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
