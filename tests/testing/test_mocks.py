"""Mocks, placeholders and injected failures."""

import json

import pytest

import pulumi_like as pulumi
from pulumi_like import testing
from tests.testing.sdk import Cluster, Database, Identity, Tier, database, get_identity, group

DATABASE = "cloud:db/database:Database"
GET_IDENTITY = "cloud:index/getIdentity:getIdentity"


def exported(value, **arguments):
    """What the program itself sees of `value()`."""
    return testing.run(lambda: pulumi.export("it", value()), **arguments).outputs["it"]


def test_unmocked_outputs_get_placeholders_of_their_declared_type():
    def seen():
        db = database()
        tier = db.tier.apply(lambda tier: tier is Tier.SMALL)
        return [db.arn, db.port, tier, db.endpoints[0].host_ip, db.primary.port, db.password]

    assert exported(seen) == ["db-arn", 0, True, "db-hostIP", 0, None]


def test_an_unmocked_invoke_repeats_its_arguments_and_makes_up_the_rest():
    def seen():
        identity = get_identity("west")
        return [identity.region, identity.account_id, len(set(identity.zones))]

    assert exported(seen) == ["west", "getIdentity-accountId", 3]


def test_a_structure_given_for_a_text_output_comes_back_as_json():
    policy = exported(lambda: database("db", {"policy": {"Version": 1}}).policy)
    assert json.loads(policy) == {"Version": 1}


def test_a_mocked_remote_component_makes_up_the_resources_that_it_refers_to():
    def program():
        cluster = Cluster("main", size=3)
        pulumi.export("seen", [cluster.url, cluster.database.arn])

    stack = testing.run(program)
    assert stack.outputs["seen"] == ["main-url", "main-database-arn"]
    assert (stack.one().kind, stack.one().inputs) == ("remote", {"size": 3})


@pytest.mark.parametrize(
    "key", [Database, pulumi.CustomResource, DATABASE, "cloud:db:Database", "cloud:*", "db", "d*"]
)
def test_outputs_are_mocked_by_class_token_pattern_or_name(key):
    assert exported(lambda: database().port, outputs={key: {"port": 5432}}) == 5432


def test_the_more_specific_mock_wins_output_by_output():
    mocks = {"db": {"port": 3}, Database: {"port": 2, "arn": "class"}, "cloud:*": {"arn": "any"}}
    stack = testing.run(lambda: [database("db"), database("other")], outputs=mocks)
    assert [(r.outputs["port"], r.outputs["arn"]) for r in stack.resources] == [
        (3, "class"),
        (2, "class"),
    ]


def test_a_function_mocks_from_the_inputs_and_a_secret_input_stays_secret():
    async def mock(resource):
        return {"id": f"id of {resource.name}", "password": resource.inputs["password"].upper()}

    program = lambda: database("db", {"password": pulumi.Output.secret("pw")})  # noqa: E731
    db = testing.run(program, outputs={Database: mock}).one()
    assert (db.id, db.outputs["password"], db.outputs.secrets) == ("id of db", "PW", {"password"})


@pytest.mark.parametrize("key", [get_identity, Identity, GET_IDENTITY])
@pytest.mark.parametrize("spelling", ["account_id", "accountId"])
def test_an_invoke_is_mocked_by_function_class_or_token_in_either_spelling(key, spelling):
    assert exported(lambda: get_identity().account_id, invokes={key: {spelling: "42"}}) == "42"


def test_nested_mocks_take_python_names_and_are_completed():
    outputs = {Database: {"endpoints": [{"host_ip": "10.0.0.1"}]}}
    db = testing.run(database, outputs=outputs).one()
    assert db.outputs["endpoints"] == [{"hostIP": "10.0.0.1", "port": 0}]


def test_a_resource_without_a_class_is_mocked_by_the_names_that_it_was_given():
    def seen():
        thing = pulumi.CustomResource("a:b:C", "c", {"accountId": None, "home_dir": None})
        return [thing.accountId, thing.home_dir]

    assert exported(seen, outputs={"a:b:C": {"account_id": "1", "homeDir": "/"}}) == ["1", "/"]


@pytest.mark.parametrize(
    ("mocks", "message"),
    [
        ({"outputs": {Database: {"prot": 1}}}, "no property 'prot'. Did you mean 'port'"),
        ({"outputs": {Database: {"primary": {"hostip": ""}}}}, "primary has no property 'hostip'"),
        ({"invokes": {get_identity: {"acount_id": ""}}}, "Did you mean 'account_id'"),
        ({"invokes": {get_identity: {"account_id": 42}}}, "account_id must be a string, not int"),
        ({"outputs": {Database: {"arn": object()}}}, "which no provider can return"),
        ({"outputs": {Database: lambda resource: [1]}}, "must give a mapping, not list"),
        ({"outputs": {Database: "text"}}, "must be a mapping or a function"),
        ({"outputs": [Database]}, "outputs must be a mapping"),
        ({"invokes": {lambda: None: {}}}, "cannot tell which token"),
    ],
)
def test_a_mock_that_does_not_fit_is_an_error(mocks, message):
    with pytest.raises(testing.MockError, match=message):
        testing.run(lambda: (database(), get_identity()), **mocks)


def test_a_broken_mock_fails_the_test_even_if_the_program_swallows_the_error():
    def careless():
        with pytest.raises(Exception, match="division"):
            get_identity()

    with pytest.raises(ZeroDivisionError):
        testing.run(careless, invokes={get_identity: lambda call: 1 / 0})


def test_a_mock_whose_key_is_nearly_right_is_pointed_out():
    with pytest.warns(testing.UnusedMockWarning, match=f"Did you mean '{DATABASE}'"):
        testing.run(database, outputs={"cloud:index:Database": {}, "other:index:Thing": {}})


def test_a_method_is_mocked_and_told_its_resource():
    def login(call):
        return {"user_name": f"{call.args['role']}@{call.resource.name}"}

    seen = lambda: database().login("admin").user_name  # noqa: E731
    assert exported(seen, methods={Database.login: login}) == "admin@db"
    assert exported(seen) == "login-userName"


@pytest.mark.parametrize("items", [[{"n": 1}, {"n": 2}], lambda call: ({"n": n} for n in (1, 2))])
def test_a_stream_is_mocked_by_its_items(items):
    def seen():
        return [item["n"] for item in pulumi.runtime.stream_invoke("cloud:index:watch", {})]

    assert exported(seen, streams={"cloud:index:watch": items}) == [1, 2]


def test_existence_is_mocked_by_id():
    def seen():
        return [pulumi.runtime.exists_resource(None, DATABASE, id_, {}, None) for id_ in "ab"]

    assert exported(seen, exists={Database: ["a"]}) == [True, False]


def test_a_read_gets_outputs_even_in_a_preview():
    assert exported(lambda: database(id="existing").arn, preview=True) == "db-arn"


def refer_to_network():
    network = pulumi.StackReference("organization/network/prod")
    pulumi.export("vpc", network.require_output("vpc_id"))
    pulumi.export("key", network.get_output("key"))


def test_a_stack_reference_gives_the_mocked_outputs_with_their_secrecy():
    other = {"vpc_id": 7, "key": testing.Secret("k")}
    stack = testing.run(refer_to_network, stack_references={"organization/network/prod": other})
    assert (stack.outputs, stack.outputs.secrets) == ({"vpc": 7, "key": "k"}, {"key"})


def test_an_unmocked_stack_reference_is_an_error_but_in_a_preview_unknown():
    with pytest.raises(testing.MockError, match="Did you mean 'organization/network/dev'"):
        testing.run(refer_to_network, stack_references={"organization/network/dev": {}})
    stack = testing.run(refer_to_network, preview=True)
    assert stack.outputs["vpc"] == testing.UNKNOWN and "stack_references" in stack.warnings[0]


def chain():
    database("dependant", {"password": database("db").arn})
    database("bystander")


def test_an_injected_failure_fails_the_run_and_stops_dependants():
    with pytest.raises(testing.ProviderError, match="quota exceeded"):
        testing.run(chain, failures={"db": "quota exceeded"})
    stack = testing.run(chain, failures={"db": "quota exceeded"}, check=False)
    assert {r.name: r.status for r in stack.resources} == {"db": "failed", "bystander": "ok"}
    assert [error.urn for error in stack.errors] == [stack.one(name="db").urn]


def test_with_continue_on_error_dependants_are_skipped():
    stack = testing.run(chain, failures={"db": "no"}, continue_on_error=True, check=False)
    assert stack.one(name="dependant").status == "skipped" and not stack.ok


def test_the_program_can_catch_a_failed_invoke():
    def seen():
        with pytest.raises(Exception, match="denied"):
            get_identity()
        return "caught"

    assert exported(seen, failures={get_identity: "denied"}) == "caught"


def test_an_error_hook_retries_a_failure_that_passes():
    heard = []

    def program():
        retry = pulumi.ErrorHook("retry", lambda args: heard.append(args.errors) or True)
        database(hooks=pulumi.ResourceHookBinding(on_error=[retry]))

    assert testing.run(program, failures={Database: ["first", "second"]}).ok
    assert heard == [["first"], ["second", "first"]]


@pytest.mark.parametrize(("preview", "expected"), [(False, ["db", "group"]), (True, [])])
def test_hooks_run_on_create_and_a_components_when_it_is_complete(preview, expected):
    heard = []

    def program():
        hook = pulumi.ResourceHook("note", lambda args: heard.append(args.name))
        hooks = pulumi.ResourceHookBinding(after_create=[hook])
        parent = group("group", hooks=hooks)
        parent.register_outputs({"arn": database(parent=parent, hooks=hooks).arn})

    testing.run(program, preview=preview)
    assert heard == expected


def test_a_failing_before_hook_prevents_the_create():
    def program():
        hook = pulumi.ResourceHook("veto", lambda args: 1 / 0)
        database(hooks=pulumi.ResourceHookBinding(before_create=[hook]))

    stack = testing.run(program, check=False)
    assert stack.one().status == "failed" and len(stack.errors) == 1
    assert "division by zero" in stack.errors[0].message


def test_default_providers_can_be_disabled():
    with pytest.raises(pulumi.RunError, match="Default provider for 'cloud' disabled"):
        testing.run(database, config={"pulumi:disable-default-providers": ["*"]})
