"""The gate on realistic changes, and the tables beside the real providers."""

import gzip
import json
import os
import shutil
from importlib.metadata import version

import pytest

from pulumi_like import _tables, testing
from tests.diff.changes.cases import SDKS, cases

pytestmark = pytest.mark.needs(packages=[f"pulumi_{sdk}" for sdk in SDKS])


def gate(every):
    """The steps that fail the documented job, by the resource's name."""
    runs = (testing.run(lambda e=edited: [c.declare(e) for c in every]) for edited in (False, True))
    change = testing.diff(*runs)
    assert {step.name for step in change.steps} == {case.name for case in every}
    return {step.name: step for step in change.destructive}


@pytest.mark.engine  # as the other slow tests are: it imports much of five SDKs
def test_no_destructive_change_passes_and_few_others_fail():
    every = [case for sdk in SDKS for case in cases(sdk)]
    destructive = [case for case in every if case.replaces]
    harmless = [case for case in every if not case.replaces]
    assert min(len(destructive), len(harmless)) >= 50
    failed = gate(every)
    assert [str(case) for case in destructive if case.name not in failed] == []
    stopped = [case for case in harmless if case.name in failed]
    assert len(stopped) <= len(harmless) / 20, list(map(str, stopped))
    assert [str(case) for case in stopped if not failed[case.name].may_replace] == []


@pytest.mark.engine
@pytest.mark.needs(tools=["tofu", "terraform-provider-aws"])
@pytest.mark.parametrize("sdk", os.environ.get("DIFF_PLANS", "aws").split())
def test_the_cases_say_what_the_real_provider_plans(sdk, tmp_path):
    """`DIFF_PLANS="aws gcp azure"` needs terraform-provider-google and -azurerm on PATH too."""
    from tests.diff.changes.plans import replaced
    from tests.diff.measuring.__main__ import TERRAFORM_NAMES

    every = cases(sdk)
    planned = replaced(every, TERRAFORM_NAMES[sdk], tmp_path)
    assert [str(case) for case in every if case.replaces != (case.name in planned)] == []


@pytest.mark.engine
@pytest.mark.needs(tools=["terraform-provider-aws"])
def test_a_sample_of_the_table_is_what_the_real_provider_says():
    from tests.diff.measuring import bridged, probes, providers
    from tests.diff.measuring.__main__ import FACTS

    program, lines = shutil.which("terraform-provider-aws"), _tables.lines_of("aws")
    name = os.path.basename(os.path.realpath(program))
    assert json.loads(lines["versions"])["source"] == name.replace("_v", " ")
    sample = (
        "db_instance",
        "iam_role",
        "s3_bucket",
        "sqs_queue",
        "vpc_security_group_ingress_rule",
    )
    with providers.no_cloud() as (environment, settings):
        provider = probes.Provider(program, environment, settings["aws"])
        try:
            measured = {f"aws_{n}": probes.Type(provider, f"aws_{n}").measure() for n in sample}
        finally:
            provider.close()
    again = bridged.table("aws", measured, FACTS)
    shipped = {token: json.loads(text) for token, text in lines.items()}
    shipped = {token: node for token, node in shipped.items() if node.get("@") in measured}
    assert len(shipped) >= len(sample) and shipped == {token: again[token] for token in shipped}


def test_the_tables_are_small_and_made_for_the_sdks_that_we_test():
    files = [_tables.FOLDER / f"{package}.tsv.gz" for package in _tables.PACKAGES]
    assert sum(file.stat().st_size for file in files) < 2_000_000
    for package, file in zip(_tables.PACKAGES, files, strict=True):
        with gzip.open(file, "rt") as lines:
            key, versions = next(lines).split("\t")
        assert (key, json.loads(versions)["sdk"]) == ("versions", version(f"pulumi-{package}"))
