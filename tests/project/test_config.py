"""Projects and their stacks' configuration, alone and compared with the real CLI."""

import json

import pytest

from pulumi_like._project.config import load_stack_config
from pulumi_like._project.errors import ProjectError, ProjectNotFound
from pulumi_like._project.project import load_project
from pulumi_like._protocol.values import ENCRYPTED

HEAD = "name: proj\nruntime: pylike\n"

SCALARS = """
    1.10 3.0 .5 1. 1_0.5 1e3 1e20 1e21 1e400 0.0000001 123456789.5 -0 +5 010 089 0x1f -0x1f 0o17
    0b11 1_000 012345678901 9007199254740993 12345678901234567890123 yes off
    True FALSE 1:30 = 1.2.3 2024-01-02 2024-13-45 2024-1-2T01:02:03Z 2001-12-14T21:59:43.10-05:17
""".split()  # noqa: SIM905
SCALARS += ["2024-01-02 01:02:03", "'1.10'", "!!str 1.10", "!!binary aGk=", "!foo bar", '"<&é>"']

PROJECT_CONFIG = """
config:
  short: hi
  number: 1
  flags: [1, x]
  proj:qualified: true
  aws:region: west
  aws:tags: {value: {b: 1, a: [true, null]}}
  typed: {type: integer, default: 3}
  replaced: {default: {a: 1, b: {c: 1}}}
  list: {type: array, items: {type: integer}}
  loose: {secret: true, default: plain}
  db.port: 5432
  db.user: default
  db.tls.on: "true"
  db.zip: "007"
  db.offset: "-5"
  db.ratio: {value: 1.5}
  db.hosts: [a, 1]
  db.size: {type: integer}
  zones[1]: b
  zones[0]: a
  sparse[2]: c
  subnets[0].name: first
  '["a.b"]': quoted
  labels["k8s.io/name"]: web
  scalar.part: 1
  aws:defaultTags.tags.team: a
"""
STACK_CONFIG = """
config:
  proj:replaced: {b: {d: 2}}
  list: [1, "2"]
  db: {user: me, size: 2}
  scalar: text
  flat.key: 1
  aws:config:legacy: 1
  unsigned: 18446744073709551615
  nothing:
  empty: {}
  keys: {1.10: a, true: b, 010: c}
  notSecure: {secure: x, other: 1}
  base: &base {x: 1}
  merged: {<<: *base, y: 2}
"""

#: The project's config section, the stack's, and the place and cause of our error.
REFUSED = [
    ("a: 1.5", "", "Pulumi.yaml:4: .*fraction"),
    ("a: {x: 1}", "", "Pulumi.yaml:4: .*unknown attribute 'x'"),
    ("a:", "", "Pulumi.yaml:4: .*no value"),
    ("a: {type: text}", "a: 1", "Pulumi.yaml:4: the type 'text'"),
    ("a: {value: 1, default: 2}", "", "Pulumi.yaml:4: .*both"),
    ("aws:a: {default: 1}", "", "Pulumi.yaml:4: .*another namespace"),
    ("a: {type: array, default: [1]}", "", "Pulumi.yaml:4: .*items"),
    ("a: {type: string, default: 1}", "", "Pulumi.yaml:4: .*not of type string"),
    ("a: {type: string}", "", "Pulumi.yaml:4: .*Pulumi.dev.yaml does not set it"),
    ("a: {type: integer}", "a: x", "Pulumi.dev.yaml:2: .*of type integer"),
    ("a: {type: boolean}", "a: yes", "Pulumi.dev.yaml:2: .*of type boolean"),
    ("a: {type: array, items: {type: string}}", "a: [1]", "dev.yaml:2: .*array of string"),
    ("a: {type: string, secret: true}", "a: x", "Pulumi.dev.yaml:2: .*must be encrypted"),
    ("a[2]: x", "a: [1]", "Pulumi.yaml:4: .*gap in the list"),
    ("a[: x", "", "Pulumi.yaml:4: .*not a name, or a path"),
    ("a.b: x", "a: [1]", "Pulumi.yaml:4: .*not a map"),
    ("a.b.c: x", "a: {b: 1}", "Pulumi.yaml:4: .*not a map"),
    ("a.b: {type: string}", "a.b: x", "Pulumi.yaml:4: .*does not set it"),
    ("a.b: {type: integer}", "a: {b: x}", "Pulumi.dev.yaml:2: .*'a.b' must be of type integer"),
    ("a: 1", "a:b:c: x", "Pulumi.dev.yaml:2: .*not a configuration key"),
]


def write(folder, project="", stack=""):
    (folder / "Pulumi.yaml").write_text(HEAD + project, encoding="utf-8")
    (folder / "Pulumi.dev.yaml").write_text(stack, encoding="utf-8")


def load(folder, *args, stack="dev"):
    return load_stack_config(load_project(folder), stack, *args)


def test_the_program_gets_the_same_configuration_from_us_as_from_the_cli(project):
    everything = "".join(f"    - {scalar}\n" for scalar in SCALARS)
    singles = "".join(f"  s{index}: {scalar}\n" for index, scalar in enumerate(SCALARS))
    write(
        project.path,
        f"{PROJECT_CONFIG}  defaults:\n    value:\n{everything}",
        f"{STACK_CONFIG}{singles}  all:\n{everything}",
    )
    project.program("""
        import json
        from pulumi_like._sdk.running.context import RUN

        with open("config.json", "w") as file:
            json.dump(dict(RUN.get().settings.config), file)
    """)
    ours = load(project.path)
    project.preview()
    assert ours.values == json.loads((project.path / "config.json").read_text())
    assert ours.secret_keys == set()


@pytest.mark.parametrize(("declared", "given", "message"), REFUSED)
def test_bad_configuration_is_refused_at_its_line(tmp_path, declared, given, message):
    write(tmp_path, f"config:\n  {declared}\n", f"config:\n  {given}\n")
    with pytest.raises(ProjectError, match=message):
        load(tmp_path)


def test_the_cli_refuses_all_that_we_refuse(project):
    project.program("")
    accepted = []
    for declared, given, _ in [("a: 1", "", ""), *REFUSED]:
        write(project.path, f"config:\n  {declared}\n", f"config:\n  {given}\n")
        if project.preview(check=False).ok:
            accepted.append((declared, given))
    assert accepted == [("a: 1", "")]


def test_overrides_beat_the_stack_which_beats_the_project(tmp_path):
    write(tmp_path, "config: {a: p, b: p, c: p, d: {type: integer}}", "config: {b: s, c: s}")
    config = load(tmp_path, {"c": "o", "proj:d": "4", "aws:e": "o"}, {"f": "o"})
    expected = {"proj:a": "p", "proj:b": "s", "proj:c": "o", "proj:d": "4", "aws:e": "o"}
    assert config.values == {**expected, "proj:f": "o"}
    assert config.secret_keys == {"proj:f"}


def test_a_path_s_default_is_merged_into_an_override(tmp_path):
    write(tmp_path, "config: {db.port: 5432, db.user: default}")
    assert load(tmp_path, {"db": '{"user": "me"}'}).values == {
        "proj:db": '{"port":5432,"user":"me"}'
    }


def test_a_key_that_an_esc_environment_may_supply_gets_a_placeholder(tmp_path):
    declared = "config: {size: {type: integer}, key: {type: string, secret: true}, zone: a}"
    write(tmp_path, declared, "environment: [shared]")
    config = load(tmp_path)
    assert config.values == {"proj:size": "1234567", "proj:key": ENCRYPTED, "proj:zone": "a"}
    assert config.secret_keys == {"proj:key"}
    assert config.notes[-1] == "placeholders stand in for key, size, which ESC may supply"


def test_an_override_of_the_wrong_type_is_refused_without_showing_it(tmp_path):
    write(tmp_path, "config: {pin: {type: integer, secret: true}}")
    with pytest.raises(ProjectError, match="of type integer") as raised:
        load(tmp_path, {"pin": "hunter2"})
    assert "hunter2" not in str(raised.value)


def test_encrypted_values_become_secret_placeholders_of_the_declared_type(tmp_path):
    write(
        tmp_path,
        "config: {pin: {type: integer, secret: true}}",
        "config:\n  key: {secure: v1:a}\n  db: {user: me, keys: [{secure: v1:b}]}\n"
        "  pin: {secure: v1:c}\n  given: {secure: v1:d}\n",
    )
    config = load(tmp_path, {"given": "by hand"})
    assert config.secret_keys == {"proj:key", "proj:db", "proj:pin", "proj:given"}
    assert config.values["proj:key"] == ENCRYPTED
    assert json.loads(config.values["proj:db"]) == {"user": "me", "keys": [ENCRYPTED]}
    assert config.values["proj:pin"].isdigit()
    assert config.notes == [
        "placeholders stand in for the encrypted values of proj:db, proj:key, proj:pin"
    ]


def test_the_project_is_found_from_below_and_says_where_its_parts_are(tmp_path):
    for folder in ("app", "stacks"):
        (tmp_path / folder).mkdir()
    (tmp_path / "app/infra.py").touch()
    (tmp_path / "Pulumi.yml").write_text(HEAD + "main: app/infra.py\nstackConfigDir: stacks\n")
    (tmp_path / "stacks/Pulumi.eu.prod.yml").write_text("config: {a: 1}")
    project = load_project(tmp_path / "app")
    assert (project.program_directory, project.entry_point) == (tmp_path / "app", "infra.py")
    assert project.stacks() == ["eu.prod"]
    config = load_stack_config(project, "acme/proj/eu.prod")
    assert (config.values, config.notes) == ({"proj:a": "1"}, [])


def test_a_stack_file_that_the_cli_would_ignore_is_read_with_a_note(tmp_path):
    write(tmp_path)
    (tmp_path / "Pulumi.prod.yml").write_text("config: {a: 1}")
    config = load(tmp_path, stack="prod")
    assert config.values == {"proj:a": "1"}
    assert "rename it to Pulumi.prod.yaml" in config.notes[0]


def test_a_value_outside_the_config_section_is_pointed_out(tmp_path):
    write(tmp_path, stack="encryptionsalt: v1\nconfig:\nproj:size: 1\n")
    (note,) = load(tmp_path).notes
    assert note.startswith("Pulumi.dev.yaml:3: 'proj:size' is ignored")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("runtime: pylike", "needs a 'name'"),
        ("runtime: pylike\nname: a b", ":2: a project needs a 'name'"),
        ("name: 123\nruntime: pylike", ":1: 'name' must be a string"),
        ("name: proj", "needs a runtime"),
        (HEAD + "main: nowhere", ":3: 'main' is .*does not exist"),
        (HEAD + "config: [1]", ":3: 'config' must be a mapping"),
    ],
)
def test_a_bad_project_file_is_refused(tmp_path, text, message):
    (tmp_path / "Pulumi.yaml").write_text(text)
    with pytest.raises(ProjectError, match=message):
        load_project(tmp_path)


def test_a_folder_outside_any_project_is_told_apart(tmp_path):
    with pytest.raises(ProjectNotFound):
        load_project(tmp_path)
