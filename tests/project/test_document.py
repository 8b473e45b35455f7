"""Reading YAML files as people save them, and refusing broken or explosive ones."""

import json

import pytest

from pulumi_like._project import document
from pulumi_like._project.document import read_document
from pulumi_like._project.errors import ProjectError

TEXT = "name: café\nconfig:\n  port: 80\n  motd: |\n    one\n    two\n"
DATA = {"name": "café", "config": {"port": 80, "motd": "one\ntwo\n"}}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "file.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_document(path)

    return read


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        b"\xfe\xff" + TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("port: 80", "port:\t80\t# web"),
        f"---\n{TEXT}---\nname: second\n",
        '{\n\t"name": "café",\n\t"config": {"port": 80, "motd": "one\\ntwo\\n"}\n}',
    ],
    ids=["bom", "utf-16", "utf-16-be", "crlf", "cr", "tabs", "two documents", "json"],
)
def test_the_way_a_file_was_saved_makes_no_difference(read, content):
    assert read(content) == DATA


@pytest.mark.parametrize("content", ["", "# nothing yet\n", "---\n"])
def test_an_empty_file_is_an_empty_mapping(read, content):
    assert read(content) == {}


def test_own_keys_win_over_merged_ones_and_earlier_merges_over_later(read):
    data = read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}")
    assert data["c"] == {"x": 3, "y": 1, "z": 2}


def test_tags_build_no_python_objects(read):
    assert read("a: !!python/object/apply:os.getcwd []") == {"a": []}


def test_a_value_that_reads_differently_from_how_it_looks_is_noted(read):
    data = read("version: 1.10\nport: 80\nquoted: '1.10'\naccount: 012345678901\n")
    assert [note.partition(";")[0] for note in data.notes] == [
        "file.yaml:1: the unquoted 1.10 is read as 1.1",
        "file.yaml:4: the unquoted 012345678901 is read as 12345678901",
    ]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("a: 1\nb:\n\tc: 2\n", 3, "spaces, not tabs"),
        ("a: 1\nb: 'open\nc: 2\n", 4, "starts on line 2"),
        ("a: 1\nb: c: d\n", 2, "not valid YAML"),
        ("a: 1\nb: 2\na: 3\n", 3, "already defined on line 1"),
        ("a: 1\nb: *nowhere\n", 2, "no finished anchor"),
        ("a: &a\n  b: *a\n", 2, "no finished anchor"),
        ("a: 1\nb: {{ template }}\n", 2, "a key must be a string"),
        ("a: 1\nb: {<<: 1}\n", 2, "only mappings"),
        ("a: 1\nb: .inf\n", 2, "not a finite number"),
        ("a: é\nb: \x00\n", 2, "control characters"),
        ("a: 1\nb: café\n".encode("latin-1"), 2, "not UTF-8"),
        ("a: 1\nb:\xa02\nc: 3\n", 3, "line 2 has a no-break space"),
        ("- a\n- b\n", 1, "expected a mapping"),
    ],
)
def test_a_broken_file_gives_file_line_and_cause(read, content, line, cause):
    with pytest.raises(ProjectError, match=rf"file\.yaml:{line}: .*{cause}"):
        read(content)


def test_an_error_does_not_quote_the_line(read):
    with pytest.raises(ProjectError) as raised:
        read("password: hunter2: oops\n")
    assert "hunter2" not in str(raised.value)


def chain(first, link, length):
    lines = [f"a0: &a0 {first}"]
    lines += [f"a{n}: &a{n} {link.replace('@', f'*a{n - 1}')}" for n in range(1, length)]
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (chain("x", "[@, @, @, @, @, @, @, @, @]", 30), "aliases expanded"),
        (chain("x" * 100_000, "[@, @]", 12), "aliases expanded"),
        (chain("{k: 1}", "{<<: [@, @]}", 40), "aliases expanded"),
        (chain("x", "[@]", 200), "nested more than"),
        ("a: " + "[" * 100_000, "nested more than|nesting depth"),
        ("#" * (document.MAX_FILE_BYTES + 1), "larger than the limit"),
    ],
    ids=["many values", "long text", "merges", "deep aliases", "deep brackets", "size"],
)
def test_a_file_past_the_limits_is_refused(read, content, cause):
    with pytest.raises(ProjectError, match=cause):
        read(content)


@pytest.mark.parametrize("options", [{}, {"ensure_ascii": False}, {"indent": "\t"}])
def test_whatever_json_dump_writes_is_read_as_json(read, options):
    texts = ["\N{ROCKET}", "a \x7f\x85\u2028 b", '\\"{[,: #', "", "<<", "1.10", "null"]
    data = {"texts": texts, "k" * 2000: {"<<": [1, -2.5, 1e-07, True, None, [], {}]}}
    assert read(json.dumps(data, **options)) == data


def test_json_keeps_its_lines_and_limits(read):
    with pytest.raises(ProjectError, match=r":3: 'a' is already defined on line 2"):
        read('{\r\n"a": "\\ud83d\\ude80",\r\n"a": 2}')
    with pytest.raises(ProjectError, match="nested more than"):
        read('{"a": ' + "[" * 200 + "]" * 200 + "}")


def test_a_broken_json_file_gets_the_cause_in_json(tmp_path):
    (path := tmp_path / "mocks.json").write_text('{"a": "\\ud83d\\ude80",\n"b" 2}')
    with pytest.raises(ProjectError, match=r"mocks.json:2: not valid JSON: Expecting ':'"):
        read_document(path)
