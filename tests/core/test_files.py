import codecs
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labsim.errors import BadInput
from labsim.input.toml_reading import LONGEST_LINE, MOST_BYTES, read_text, read_toml
from tests.sizes import size

TEXT = 'name = "Caf\u00e9 \u2019s"\nabout = """one\ntwo"""\n\n[table]\nn = 3\n'
KEYS = {"name": "Caf\u00e9 \u2019s", "about": "one\ntwo", "table": {"n": 3}}
WESTERN_NAMES = [
    *("é", "Côte d\u2019Ivoire", "“Größe”", "ÀÉÎÕÜ", "€5 \u2013 ½", "Œuvre™", "£", "±3°", "ÿþ"),
    *("Señor ¿qué?", "éééééé", "§9.3…", "coding: cp1252 é", "plain"),
]
OTHER_NAMES = ["反恐", "反恐战争" * 30, "Россия", "Łódź", "😀"]
SHORT_FILES = ['name = "{}"', 'name="{}"\n', "#{}\n[us]\na=1", "# {}\nprestige = 5\n", "a = “{}”\n"]


def saved(folder, contents):
    path = folder / "typed.toml"
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return path


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_every_way_of_saving_gives_the_same_keys(tmp_path, mark, encoding, line_end):
    path = saved(tmp_path, mark + TEXT.replace("\n", line_end).encode(encoding))
    assert read_text(path) == TEXT
    assert read_toml(path) == KEYS
    for name in WESTERN_NAMES + ([] if encoding == "cp1252" else OTHER_NAMES):
        for short in SHORT_FILES:
            text = short.format(name)
            path = saved(tmp_path, mark + text.replace("\n", line_end).encode(encoding))
            assert read_text(path) == text


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("a = \u201cLet\u2019s Roll!\u201d", {"a": "Let\u2019s Roll!"}),
        ("a = [\u2018Let\u2019s\u2019, \u2018b\u2019]", {"a": ["Let\u2019s", "b"]}),
        ('a = "mixed\u201d', {"a": "mixed"}),
        ("a = “x”\nb = \"“y”\" # “z\nc = '“'", {"a": "x", "b": "“y”", "c": "“"}),
        ('a = “x”\nb = """\n[x y]\n“z”"""', {"a": "x", "b": "[x y]\n“z”"}),
        ("[c.“Gulf States”]", {"c": {"Gulf States": {}}}),
        ("[c.Gulf States]\nn = 1", {"c": {"Gulf States": {"n": 1}}}),
        ("[c.Let's Roll!] # note", {"c": {"Let's Roll!": {}}}),
        ("[c.Kenya/Tanzania]\n[c.'x.y']", {"c": {"Kenya/Tanzania": {}, "x.y": {}}}),
        ("[a b]\nc = [\n  [1],\n  [true]\n]", {"a b": {"c": [[1], [True]]}}),
    ],
)
def test_curly_quotes_and_spaces_in_a_tables_name_are_read_as_meant(tmp_path, typed, keys):
    assert read_toml(saved(tmp_path, typed)) == keys


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("a = 1\nposture = hard", "line 2 .*posture = hard; text goes in quotes"),
        ("a = “x”\nb = True", "line 2 .*b = True; write true and false in lower case"),
        ("a = \u22121", "line 1 .*minus sign"),
        ("a = 1\nb\u00a0= 1", "line 2 .*invisible character"),
        ("```toml\na = 1\n```\n", "line 1 .*remove the lines of backticks"),
        ("a = 1\na = 2", "line 2 .*only once"),
        ("[t]\n[t]", "line 2 .*only once"),
        ('a = "open\nb = 1', "line 1 .*missing quote"),
        ("a = [1, 2", "missing quote, comma or bracket"),
        ("us posture = 1", "no spaces inside the key"),
        ('extends = "C:\\Users\\me.toml"', "path with /"),
        (b"PK\x03\x04\x00\x00\x81", "not plain text"),
        (b"{\\rtf1\\ansi a = 1}", "not plain text"),
        (codecs.BOM_UTF16_LE + b"a\x00=", "not plain text"),
        (b"#\n" * (MOST_BYTES // 2 + 1), "too large"),
        ("#" * (LONGEST_LINE + 1), "line 1 is too long"),
        (('"\\' * 24_000 + "\n") * 20, "is not valid TOML"),
        ("a." * 5000 + "a = 1", "dots"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a = " + "9" * 5000, "number too long"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_broken_file_is_named_with_its_cause(tmp_path, contents, message):
    with pytest.raises(BadInput, match=f"typed.toml: .*{message}"):
        read_toml(saved(tmp_path, contents))


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(BadInput, match=r"gone\.toml: no such file"):
        read_toml(tmp_path / "gone.toml")
    with pytest.raises(BadInput, match="is a folder"):
        read_toml(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.toml")
    with pytest.raises(BadInput, match="not an ordinary file"):
        read_toml(tmp_path / "pipe.toml")


@settings(max_examples=size(200, 5000), derandomize=True, deadline=None, database=None)
@given(st.binary() | st.text("ab1 .=,#\n\"'[]{}\\\u201c\u201d\u2018\u2019\u00a0\x1b"))
def test_any_bytes_give_keys_or_a_printable_error(tmp_path_factory, contents):
    path = saved(tmp_path_factory.getbasetemp(), contents)
    try:
        result = read_toml(path)
    except BadInput as error:
        result = str(error)
    assert isinstance(result, dict) or (result.startswith(f"{path}: ") and result.isprintable())
