"""`Config.load`, `export_all` and `reference`."""

import enum
from dataclasses import dataclass, field, make_dataclass
from pathlib import Path
from typing import Literal

import pytest

import pulumi_like as pulumi
from pulumi_like import Output, testing
from tests.sdk.harness import error_of, run, thing


class Tier(enum.Enum):
    SMALL = "small"
    LARGE = "large"


@dataclass
class Database:
    host_name: str
    password: Output[str]
    pin: Output[int] | None = None
    multi_az: bool = False


@dataclass
class Settings:
    storage_gb: int
    tier: Tier = Tier.SMALL
    ratio: float = 1.0
    version: str | int = "latest"
    home: Path | None = None
    tags: dict[str, str] = field(default_factory=dict)
    databases: list[Database] = field(default_factory=list)
    token: Output[str] | None = None
    mode: Output[Literal["a", "b"]] | None = None


def load(cls=Settings, config=None, secrets=None, **options):
    """The settings, and the inputs of a resource that is given them all."""
    found = []

    def program():
        found.append(pulumi.Config().load(cls, **options))
        thing("user", found[-1])

    stack = testing.run(program, config=config, secrets=secrets)
    return found[0], stack.one(name="user").inputs


def failure(*args, **kwargs):
    with pytest.raises(pulumi.RunError) as raised:
        load(*args, **kwargs)
    return str(raised.value)


def test_keys_types_and_defaults():
    config = {"storageGb": 5, "tier": "large", "ratio": "0.5", "version": "1.10", "home": "/a"}
    settings, _ = load(config=config | {"tags": {"cost_center": "1"}})
    assert settings == Settings(5, Tier.LARGE, 0.5, "1.10", Path("/a"), {"cost_center": "1"})
    assert load(config={"storageGb": 5})[0] == Settings(5)


@pytest.mark.parametrize("value", [False, 5, ["a"], "007", "1.10", "[x", "text"])
def test_a_whole_setting_is_the_member_of_a_union_that_it_was_set_as(value):
    cls = make_dataclass("Either", [("it", str | bool | float | list[str])])
    assert load(cls, {"it": value})[0].it == value


@pytest.mark.parametrize("how", ["config", "secrets"])
def test_an_output_field_is_secret_and_its_neighbours_are_not(how):
    password = testing.Secret("hunter22") if how == "config" else "hunter22"
    given = {"config": {"storageGb": 5, "token": "public-text"}, "secrets": {}}
    given[how]["databases"] = [{"hostName": "db.internal", "password": password, "pin": "4711"}]
    settings, inputs = load(**given)
    assert settings.databases[0].host_name == "db.internal"
    assert inputs["databases"][0]["pin"] == 4711
    paths = [["token"], *(["databases", 0, name] for name in ("password", "pin", "host_name"))]
    assert [inputs.is_secret(*path) for path in paths] == [True, True, True, False]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"storageGb": None}, "project:storageGb is missing; set it with `pulumi config set stor"),
        ({"storageGb": "many"}, "project:storageGb must be a whole number, not a string"),
        ({"storage_gb": 1}, "project:storage_gb is not a known key; did you mean 'storageGb'?"),
        ({"tier": "huge"}, "project:tier must be one of 'small', 'large'"),
        ({"databases": [{"hostName": "h"}]}, "set --secret --path databases[0].password"),
        (
            {"databases": [{"hostName": "h", "password": "p", "multiAZ": True}]},
            "project:databases[0].multiAZ is not a known key; did you mean 'multiAz'?",
        ),
        ({"storageGb": testing.Secret(4711)}, "project:storageGb is a secret, so its field needs"),
        ({"tags": {"a": testing.Secret("hunter22")}}, "project:tags is a secret"),
        (
            {"databases": [{"hostName": testing.Secret("hunter22"), "password": "p"}]},
            "project:databases[0].hostName is a secret",
        ),
        ({"mode": testing.Secret("hunter22")}, "project:mode must be one of"),
    ],
)
def test_a_mistake_names_the_key(config, message):
    text = failure(config={"storageGb": 1} | config)
    assert message in text
    assert "hunter22" not in text


@pytest.mark.filterwarnings("ignore:.*is never read")
def test_other_settings_may_be_allowed_but_not_another_spelling():
    assert load(config={"storageGb": 1, "other": 1, "aws:region": "x"}, allow_unknown=True)
    assert "did you mean 'tier'" in failure(config={"storageGb": 1, "Tier": 1}, allow_unknown=True)


def test_a_part_that_no_file_shows_to_be_plain_needs_an_output_field():
    config = {"shop:storageGb": "1", "shop:databases": '[{"hostName":"from-esc","password":"p1"}]'}
    how = {"config": config, "secret_keys": frozenset({"shop:databases"})}
    error = error_of(lambda: pulumi.Config().load(Settings), **how)
    assert "shop:databases[0].hostName may be a secret" in error
    assert "password" not in error and "from-esc" not in error


def test_encrypted_settings_work_offline(tmp_path):
    (tmp_path / "Pulumi.yaml").write_text("{name: shop, runtime: pylike}")
    (tmp_path / "Pulumi.dev.yaml").write_text("""config:
      storageGb: 1
      mode: {secure: v1}
      databases: [{hostName: db, password: {secure: v1}, pin: {secure: v1}}]
    """)
    (tmp_path / "__main__.py").write_text(
        "import pulumi_like\n"
        + Path(__file__).read_text().partition("\ndef load(")[0].replace("from tests", "# ")
        + "pulumi_like.Stash('user', input=pulumi_like.Config().load(Settings))"
    )
    inputs = testing.run(tmp_path, stack="dev").one(name="user").inputs
    assert inputs["input"]["mode"] == "a"
    assert inputs["input"]["databases"][0]["pin"] == 1234567
    assert not inputs.is_secret("input", "databases", 0, "host_name")


@pytest.mark.needs(packages=["pydantic"])
def test_a_pydantic_model_validates_as_usual():
    import pydantic

    class Inner(pydantic.BaseModel):
        max_size: int = pydantic.Field(3, le=9)

    class Model(pydantic.BaseModel):
        api_key: Output[str]
        inner: Inner = Inner()
        network: pydantic.IPvAnyNetwork | None = pydantic.Field(None, alias="CIDR", exclude=True)

    def settings(**config):
        found = []
        testing.run(lambda: found.append(pulumi.Config().load(Model)), config=config)
        return found[0]

    loaded = settings(apiKey="k", inner={"maxSize": 4}, CIDR="10.0.0.0/8")
    assert (loaded.inner.max_size, loaded.network.prefixlen) == (4, 8)
    text = failure(Model, {"apiKey": "k", "inner": {"maxSize": 10}})
    assert "project:inner.maxSize is not valid: Input should be less than or equal to 9" in text


@pytest.mark.needs(packages=["pydantic"])
def test_pydantic_drops_no_setting():
    import pydantic

    class Open(pydantic.BaseModel, extra="allow"):
        max_size: int = pydantic.Field(3, validation_alias=pydantic.AliasChoices("most", "top"))

    class Keyed(pydantic.BaseModel):
        by_port: dict[int, Open]

    @pydantic.dataclasses.dataclass
    class Checked:
        max_size: int = pydantic.Field(le=9)

    assert load(Open, {"most": 4, "more": "x"})[0].model_dump() == {"max_size": 4, "more": "x"}
    assert "project:more is a secret" in failure(Open, secrets={"more": "hunter22"})
    assert "project:maxSize is not valid" in failure(Checked, {"maxSize": 10})
    with pytest.raises(TypeError, match="by_port is a map, so its keys must be str"):
        load(Keyed, {"byPort": {"80": {"most": 4}}})


@dataclass
class Network:
    subnet_ids: list[str]
    database: Database
    tier: Tier
    vpc_id: Output[str]
    zone: str | None = "default"


def network(**changes):
    database = Database("db.internal", Output.secret("hunter22"))
    fields = {"subnet_ids": [thing("a").id, "b"], "database": database, "tier": Tier.LARGE}
    return fields | {"vpc_id": thing("vpc").id, "zone": None} | changes


def consume(outputs, program=None, **how):
    def default():
        thing("user", pulumi.reference(Network, "acme/net/prod"))

    return testing.run(program or default, stack_references={"acme/net/prod": outputs}, **how)


@pytest.mark.parametrize(
    "export",
    [
        lambda: pulumi.export_all(Network(**network())),
        lambda: pulumi.export_all(Network, **network()),
    ],
)
def test_what_one_stack_exports_another_reads(export):
    def program():
        with pulumi.scope(parent=thing("parent"), protect=True):
            first = pulumi.reference(Network, "acme/net/prod")
        found.extend([first, pulumi.reference(Network, "acme/net/prod")])
        pulumi.export("old", pulumi.StackReference("acme/net/prod").get_output("tier"))
        thing("user", first)

    found = []
    stack = consume(run(export).exports, program)
    assert [(n.subnet_ids, n.tier, n.zone) for n in found] == [
        (["a-id", "b"], Tier.LARGE, None)
    ] * 2
    inputs = stack.one(name="user").inputs
    paths = (["database", "password"], ["database", "host_name"], ["vpc_id"])
    assert [inputs.is_secret(*path) for path in paths] == [True, False, False]
    assert stack.one(name="acme/net/prod").parent is None
    assert stack.outputs == {"old": "large"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda: {"subnet_ids": [Output.secret("hunter22")]}, "subnet_ids[0] is a secret"),
        (lambda: {"subnet_ids": thing("x").id}, "subnet_ids must be a list, not a string"),
        (lambda: {"vpc_id": None}, "vpc_id is missing"),
    ],
)
def test_a_misfit_fails_either_stack(change, message):
    assert message in error_of(lambda: pulumi.export_all(Network(**network(**change()))))
    exports = run(lambda: [pulumi.export(*each) for each in network(**change()).items()]).exports
    with pytest.raises(pulumi.RunError) as raised:
        consume(exports)
    assert message in str(raised.value)


def test_unknown_values_pass_the_exporters_preview_and_stop_a_reader_that_needs_them():
    run(lambda: pulumi.export_all(Network(**network())), dry_run=True)
    with pytest.raises(pulumi.RunError, match=r'stack_references: {"a/b/c": {subnet_ids: '):
        testing.run(lambda: pulumi.reference(Network, "a/b/c"), preview=True)
