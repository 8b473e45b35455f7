"""`pulumi-like diff` compares what it cannot know by where it comes from.

A run of the command is slow, so each pair of programs has many cases. In one, `«a|b»` is `a` on the
old side and `b` on the new.
"""

import json
import re

import pytest

from pulumi_like import testing
from tests.diff.helpers import Repository

pytestmark = pytest.mark.needs(tools=["git"])

HEAD = """\
import dataclasses, hashlib, ipaddress, json, os, pulumi_like as pulumi
from pulumi_like import Output

@pulumi.output_type
class Found:
    id: str = pulumi.property("id")
    arn: str = pulumi.property("arn")
    cidr: str = pulumi.property("cidr")
    names: list[str] = pulumi.property("names")
    size: int = pulumi.property("size")
    ready: bool = pulumi.property("ready")
    tags: dict[str, str] = pulumi.property("tags")
    user: str | None = pulumi.property("user", default=None)

class Thing(pulumi.CustomResource):
    text: Output[str]
    size: Output[int]

def find(what, token="find", provider=None):
    options = pulumi.InvokeOptions(provider=provider)
    return pulumi.runtime.invoke(f"echo:index:{token}", {"what": what}, options, Found).value

def thing(name, value=None, **options):
    props = {"text": None, "size": None, "value": value}
    return Thing("echo:index:Thing", name, props, pulumi.ResourceOptions(**options))

def hashed(text):
    return hashlib.md5(text.encode()).hexdigest()

config = pulumi.Config()
"""
VALUES = """
uses = {
    "id": lambda f: f.id, "hash": lambda f: hashed(f.id), "cut": lambda f: f.id[:4],
    "count": lambda f: len(f.names), "number": lambda f: f.size, "bool": lambda f: f.ready,
    "tag": lambda f: f.tags["Name"], "optional": lambda f: f.user,
    "arn": lambda f: f.arn.split(":")[5], "cidr": lambda f: str(ipaddress.ip_network(f.cidr)[9]),
}
for name, use in uses.items():
    for token in ("find", "mocked"):
        thing(f"same {token} {name}", use(find("same", token)))
        thing(f"other {token} {name}", use(find(«"a"|"b"», token)))
one, two = find(1, "pair"), find(2, "pair")
thing("other of two", len(«one|two».names))
thing("other bool of two", «one|two».ready)
thing("other key", one.tags.get(«"a"|"b"»))
east = pulumi.ProviderResource("echo", "east", {"region": "east"})
newer = pulumi.ProviderResource("echo", "same", {"region": "east", "version": "1.0.0"})
west = pulumi.ProviderResource("echo", "west", {"region": "west"})
thing("other provider", find(0, "where", «east|west»).id)
thing("same provider settings", find(0, "there", «east|newer»).id)
thing("other read", thing("read", id=«"a"|"b"»).text)
thing("same read", thing(«"was"|"is"», id="c").text)
left, right = thing("left"), thing("right")
thing("other resource", «left|right».size)

uses = {
    "whole": lambda v: v, "hash": hashed, "cut": lambda v: v[:2], "item": lambda v: v[0],
    "key": lambda v: v["a"]["b"], "loop": lambda v: [hashed(each) for each in v], "int": int,
}
net, mocked = pulumi.StackReference("net"), pulumi.StackReference("mocked")
for name, use in uses.items():
    thing(f"same output {name}", «net.get_output("a")|net.outputs["a"]».apply(use))
    thing(f"other output {name}", net.require_output(«"b"|"c"»).apply(use))
thing("other stack", pulumi.StackReference(«"x"|"y"»).get_output("a"))
thing("other mocked output", mocked.get_output(«"a"|"b"»))
thing("same mocked output", mocked.get_output("a"))

for key in ("same", "other"):
    thing(f"{key} secret", config.require_secret(key))
    thing(f"{key} secret length", config.require_secret(key).apply(len))
    thing(f"{key} secret number", config.require_secret_int(key))
    thing(f"{key} secret object", config.require_secret_object(key)["a"])
    thing(f"{key} secret part", config.require_secret_object("parts")[key])
thing("same ciphertext", config.require_secret(«"same"|"twin"»))
thing("same from ESC", config.require("from-esc"))
thing("other from ESC", config.get(«"esc-a"|"esc-b"»))
@dataclasses.dataclass
class Typed:
    other: Output[int]
    same: Output[int]
@dataclasses.dataclass
class Network:
    subnets: list[str]
    size: int
typed = config.load(Typed, allow_unknown=True)
thing("same typed", [typed.same, pulumi.reference(Network, "kept").subnets])
thing("other typed setting", typed.other)
thing("other typed output", pulumi.reference(Network, «"p"|"q"»).size)
thing("other file of a lookup", find("text.txt", "read").id)
thing("same folder of a lookup", find(".", "split").id)
thing("same order", list(set("abcdefgh")))
thing("same time", str(os.path.getmtime("Pulumi.yaml")))
thing("same missing file", pulumi.FileAsset(os.path.abspath("unbuilt.zip")))
thing("other missing file", pulumi.FileAsset(«"a.zip"|"b.zip"»))
thing("same failure", left.text.apply(lambda text: json.loads(text)["a"]))
"""
SETTINGS = """
environment: [shared]
config:
  same: {secure: "v1:same"}
  twin: {secure: "v1:same"}
  other: {secure: "v1:«a|b»"}
  unread: {secure: "v1:«c|d»"}
  parts: {same: {secure: "v1:part"}, other: {secure: "v1:«e|f»"}}
"""
MOCKS = {
    "invokes": {
        "echo:index:mocked": {
            "id": "i",
            "names": ["n"],
            "size": 1,
            "ready": False,
            "user": "u",
            "tags": {"Name": "n"},
            "arn": "a:b:c:d:e:f",
            "cidr": "10.0.0.0/8",
        }
    },
    "stack_references": {"mocked": {"a": "x", "b": "x"}},
}


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "repo")


def change(repo, files):
    for side in (1, 2):
        for name, text in files.items():
            repo.write(name, re.sub(r"«(.*?)\|(.*?)»", rf"\{side}", text, flags=re.DOTALL))
        if side == 1:
            repo.commit()


def test_the_same_origin_is_unchanged_and_another_is_a_change(repo, tmp_path):
    change(repo, {"__main__.py": HEAD + VALUES, "Pulumi.dev.yaml": SETTINGS, "text.txt": "«1|2»"})
    (mocks := tmp_path / "mocks.json").write_text(json.dumps(MOCKS))
    found = repo.ops("HEAD", "--mocks", mocks)
    found.remove(("unknown", "__main__.py"))  # for the bools, which show no origin
    assert [each for each in found if each[0] != "update" or "other" not in each[1]] == []
    assert len(found) == 2 * 10 + 5 + 7 + 2 + 5 + 1 + 4
    repo.commit()
    assert repo.ops("HEAD") == []


def test_fewer_turns_of_a_loop_and_answers_that_cannot_be_followed(repo):
    program = """
zones = find("zones").names
for n, zone in enumerate(zones[:«3|2»]):
    thing(f"third-{n}")
for n, zone in enumerate(zones«|[:4]»):
    thing(f"fifth-{n}")
for n, zone in enumerate(find(«"all"|"some"», "filtered").names):
    thing(f"filtered-{n}")
for n, zone in enumerate(zones):
    thing(f"tagged-{n}", «1|2»)
for _ in range(«1|len(zones) < 5»):
    thing("flagged", «1|2»)
pulumi.StackReference("net").get_output("id").apply(lambda id_: thing(«"old"|"new"», id_))
pulumi.runtime.invoke("echo:index:untyped", {"of": «1|2»})
thing("db").text.apply(lambda text: thing(json.loads(text)[«"a"|"b"»]))
thing("indexed", thing("list").text[«100|101»])
"""
    change(repo, {"__main__.py": HEAD + program, "Pulumi.dev.yaml": "environment: [«a|b»]"})
    assert repo.ops("HEAD") == [
        ("create", "new"),
        ("delete", "old"),
        ("delete", "third-2"),
        ("unknown", "__main__.py"),
        ("unknown", "__main__.py:45"),
        ("unknown", "__main__.py:46"),
        ("unknown", "environment"),
        ("unknown", "fifth-4"),
        ("unknown", "filtered-4"),
        ("unknown", "flagged"),
        ("unknown", "untyped"),
        ("update", "indexed"),
        *(("update", f"tagged-{n}") for n in range(3)),
    ]


STEERED = """
from typing import TYPE_CHECKING
import lib, long
region = find("region").id
if region == "eu-west-1":
    thing(«"a"|"b"»)  # doubt
if region == "eu-west-2":
    '''«A text|Another»'''
    thing("c")  # «a comment|another»
if region == «"eu-west-3"|"eu-west-4"»:
    thing("d")  # doubt
try:
    find("image")
except Exception:
    thing(«"e"|"f"»)  # doubt
thing("g", «1|2» if region == "x" else 0)  # doubt
thing("h", region == "x" and «1|2»)  # doubt
for zone in [each for each in find("zones").names«| if each != "us-east-1e"»]:  # doubt
    thing(zone)
NAME = «"i"|"j"»
if region == "y":
    thing(NAME)  # doubt
    import lazy  # doubt
    thing(config.require("replicas"))  # doubt
    thing(open("data/eu.txt").read())  # doubt
if pulumi.get_stack() == "prod":
    thing("k", «1|2»)
if TYPE_CHECKING:
    import «os|sys»
«|thing("new").text.apply(lambda text: thing("in an apply", text.upper()))»
"""


def test_a_change_of_code_that_ran_in_no_stack_is_a_doubt(repo):
    files = {
        "__main__.py": HEAD + STEERED,
        "lib.py": "def kept():\n    return 1\n«def gone():\n    return 2\n|»",
        "long.py": "TEXT = " + " + ".join(["'a'"] * 600),
        "lazy.py": "import deeper, lazy",
        "deeper.py": "import lazy\n«1|2» + 1",
        "data/eu.txt": "«1|2»",
        "tests/test_it.py": "def test():\n    assert «1|2»",
        "Pulumi.dev.yaml": "config: {replicas: «1|2»}",
        "Pulumi.prod.yaml": "",
    }
    change(repo, files)
    steps = repo.report("HEAD", "--stack", "*")["steps"]
    lib, main = (step for step in steps if step["op"] == "unknown")
    lines = [n for n, line in enumerate(files["__main__.py"].splitlines(), 1) if "# doubt" in line]
    assert main["source"] == f"__main__.py:{lines[0]}"
    assert f"lines {', '.join(map(str, lines[:8]))} and 2 more," in main["reasons"][0]
    assert lib["source"] == "lib.py:4" and "of BASE" in lib["reasons"][0]
    others = {(step["op"], step["name"]) for step in steps if step["op"] != "unknown"}
    assert others == {("update", "k"), ("create", "new"), ("create", "in an apply")}


@pytest.mark.parametrize("test", ["not pulumi.runtime.is_dry_run()", "os.getenv('DEPLOY')"])
def test_so_is_code_that_only_a_deployment_may_run(repo, test):
    change(repo, {"__main__.py": HEAD + f"if {test}:\n    thing(«'a'|'b'»)"})
    assert repo.ops("HEAD") == [("unknown", "__main__.py")]


def test_reading_the_environment_is_no_choice_of_a_made_up_value(repo):
    program = """
given = os.environ.get("TEAM"), "CI" in os.environ, dict(os.environ).get("TEAM")
thing("a", [find("region").id, *given, «1|2»])
"""
    change(repo, {"__main__.py": HEAD + program})
    assert repo.ops("HEAD") == [("update", "a")]


def test_code_is_no_doubt_where_nothing_made_up_can_lead_to_it(repo):
    program = """
def unused():
    return «1|2»
def called():
    thing(«"a"|"b"»)
def in_an_apply(text):
    if text == "special":
        called()
thing("db").text.apply(in_an_apply)
if find("region", "mocked").id == "eu-west-1":
    thing(«"c"|"d"»)
"""
    change(repo, {"__main__.py": HEAD + program, "mocks.json": json.dumps(MOCKS)})
    (step,) = repo.report("HEAD", "--mocks", "mocks.json")["steps"]
    assert "touches line 35, which ran in no stack" in step["reasons"][0]


#: Each paragraph is a module, in which `here` declares a resource. No stand-in shows the change.
HIDDEN = """
here({"eu": «1|2»}.get(REGION, 0))

here(«0|{"eu": 1}.get(REGION, 0)»)

here(config.require_object("sizes").get(REGION))

here(config.get(f"size-{REGION}"))

try:
    size = {"123": «1|2»}[find(1).arn.split(":")[4]]
except KeyError:
    size = 0
here(size)

here(REGION in «["a"]|["a", "b"]»)

here(bool(re.match(«"eu"|"us"», REGION)))

here(REGION«|.replace(".", "-")»)

for n, _ in enumerate(ZONES[:«40|30»]):
    here(0, n)

for n in range(min(len(ZONES), «40|30»)):
    here(0, n)

for _, n in zip(ZONES, range(«40|30»)):
    here(0, n)

SIZE = «1|2»
print(SIZE)
if REGION == "eu":
    here(SIZE)

KIND = «1|2»
print(KIND)
def rare():
    here(KIND)
if "eu" in ZONES:
    rare()

def f(key):
    if REGION != "eu":
        return
    here(key)
f(«1|2»)

for key in («1|2», 3):
    for zone in [z for z in ZONES if z < "!"]:
        here(key)

AGE = «1|2»
print(AGE)
try:
    find(2)
except Exception:
    here(AGE)

if find(3, "partly").id == "eu":
    here(«1|2»)

is_prod = REGION == "eu"
here(«is_prod|False»)

def g(flag, other):
    here(«flag|other»)
g(REGION == "eu", False)

class Db(pulumi.ComponentResource):
    def __init__(self, args):
        super().__init__("a:b:Db", "db")
        here(«args.big|False»)
@dataclasses.dataclass
class Args:
    big: bool
Db(Args(big=REGION == "eu"))

stage = {"1": "prod"}.get(REGION, "dev")
here({"dev": 0, "prod": «1|2»}[stage])

extra = {}
extra.update({"eu": {"a": 1}}.get(REGION, {}))
here(«extra|{}»)

here(Output.from_input(REGION == "eu").apply(lambda is_eu: «is_eu|False»))

here(os.path.exists(path := f"sizes/{REGION}.txt") and open(path).read())

KEY = «1|2»
print(KEY)
try:
    here([{"eu": 1}[REGION], KEY])
except KeyError:
    pass

a, b, c = (find(n, "three") for n in range(3))
here([«a|c».ready, {"k": «c|a».ready}, b.id])

up, down = here(0, 1), here(0, 2)
here(«up|down».ready)

here(here(0, 1).text.apply(lambda text: {"eu": «1|2»}.get(text)))

here(pulumi.StackReference("net").get_output("tier").apply(lambda tier: tier == «"a"|"b"»))
"""
#: These pass through what is made up, and lose nothing.
SHOWN = """
here({"eu": 1}.get(REGION, 0))
here(«1|2», 1)

«labels|own» = {"region": REGION, "team": «"a"|"b"»}
here(dict(«labels|own»))

how = {"region": REGION, "n": «1|2», "on": None}
here([how["n"], how.get("on"), len(how)])

def f(tags, backup):
    if backup:
        here(tags, 1)
    here(tags)
f([REGION, «1|2»], False)

for i, az in enumerate(ZONES[:2]):
    here([az.lower(), ["x", «1|2»][i]], i)

here(json.dumps({"Resource": find(1).arn, "Action": «"a"|"b"»}))

here(Output.all(here(0, 1).text, «1|2»).apply(lambda both: f"{both[0]}{both[1]}"))

is_live = REGION == "eu"
here(is_live)
«|Thing("a:b:C", "new", {"a": is_live, "b": REGION > "a"})»

«|for i, az in enumerate(ZONES[:3]):
    here(az, i)»

«|assert REGION != "eu"»
here(«"-".join([REGION, "a"])|f"{REGION}-a"»)

N = «1|2»
if find(3, "mocked").id == "eu":
    here(N, 1)
here(N)
"""
SHARED = """
import re, sys
class Thing(pulumi.CustomResource):
    text: Output[str]
    ready: Output[bool]
REGION, ZONES = find("region").id, find("zones").names
def here(value, n=0):
    props = {"text": None, "ready": None, "value": value}
    return Thing("echo:index:Thing", f"{sys._getframe(1).f_globals['__name__']}-{n}", props)
"""


def test_a_choice_that_a_made_up_value_decides_must_be_the_same_on_both_sides(repo):
    cases = {f"hidden{n}": text for n, text in enumerate(HIDDEN.split("\n\n"))}
    cases |= {f"shown{n}": text for n, text in enumerate(SHOWN.split("\n\n"))}
    mocks = {"invokes": {**MOCKS["invokes"], "echo:index:partly": {"size": 1}}}
    files = {f"{name}.py": f"from shared import *\n{text}" for name, text in cases.items()}
    files |= {"shared.py": HEAD + SHARED, "__main__.py": f"import {', '.join(cases)}"}
    files["sizes/eu.txt"] = "«1|2»"
    files["Pulumi.dev.yaml"] = "config: {sizes: {eu: «1|2»}, size-eu: «1|2»}"
    change(repo, files | {"mocks.json": json.dumps(mocks)})
    found = repo.ops("HEAD", "--mocks", "mocks.json")
    doubted = {name for op, name in found if op not in ("update", "create")}
    assert doubted == {f"{name}.py" for name in cases if "hidden" in name}


def test_a_file_does_not_say_how_a_choice_went(repo, tmp_path):
    repo.write("__main__.py", HEAD + 'thing("a", {"eu": 1}.get(find("region").id))')
    testing.assert_snapshot(testing.run(repo.path), tmp_path / "s.json", update=True)
    assert repo.ops(tmp_path / "s.json") == [("unknown", "__main__.py")]


@pytest.mark.needs(packages=["pulumi_aws", "pulumi_gcp"])
def test_made_up_numbers_renewed_outputs_and_unread_files_may_replace(repo):
    program = """
import pulumi_gcp as gcp, pulumi_aws as aws
gcp.compute.Disk("grows", size=«10|500»)
gcp.compute.Disk("may shrink", size=«find("disk").size|500»)
aws.lambda_.Function("function", role="r", code=pulumi.FileArchive("dist/a"))
aws.lambda_.LayerVersion("layer", layer_name="l", code=pulumi.FileArchive("dist/b"))
thing("an output that is not set", aws.sqs.Queue("q").delay_seconds)
template = aws.ec2.LaunchTemplate("template", image_id=«"a"|"b"»)
aws.ec2.Instance("follows", launch_template={"version": template.latest_version.apply(str)})
for name in ("named", "other"):
    pulumi.ComponentResource("a:b:Remote", name, {"files": [f"{name}/*.yaml", "*"]}, remote=True)
thing("listed", open("dist/c").read())
open("dist/d", "w").close(), open("dist/d").close()
"""
    files = dict.fromkeys(["dist/a/x", "dist/b/x", "dist/c"], "") | {".gitignore": "dist"}
    change(repo, files | {"__main__.py": HEAD + program, "named/a.yaml": "«1|2»"})
    steps = repo.report("HEAD")["steps"]
    assert sorted((s["name"], s["op"], s["may_replace"]) for s in steps) == [
        ("dist/b", "unknown", False),
        ("dist/c", "unknown", False),
        ("follows", "update", True),
        ("grows", "update", False),
        ("may shrink", "update", True),
        ("named/a.yaml", "unknown", False),
        ("template", "update", False),
    ]


def test_a_check_is_not_decided_on_what_stands_for_a_setting_from_esc(repo):
    repo.commit()
    program = """
@pulumi.check("echo:index:Thing", id="kind")
def kind(r):
    if r.props.value == "rude":
        r.reject("it is rude")
thing("a", config.require("word"))
"""
    repo.write("app/Pulumi.yaml", "name: app\nruntime: pylike")
    repo.write("app/Pulumi.dev.yaml", "environment: [shared]")
    repo.write("app/__main__.py", HEAD + program)
    (finding,) = repo.report("HEAD", "app")["findings"]
    assert finding["status"] == "undecided" and "--config app:word=" in finding["message"]
