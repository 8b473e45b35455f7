"""Writes `answers.jsonl`: what the AWS provider answers for seeded, varied policy documents.

    python record.py PLUGIN_FOLDER

It needs OpenTofu, and the `plugins` folder of conda-forge's `terraform-provider-aws` (6.46.0 wrote
the file). The provider computes these without a network, so run it with none.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ACTIONS = ["s3:GetObject", "s3:*", "*", "ec2:Describe*", "sts:AssumeRole", "S3:put", "a:&{b}"]
TEXTS = ["*", "arn:aws:s3:::b/&{aws:username}/*", "arn:aws:s3:::<a>&é", "b", "A", "${x}", "1"]
BLOCKS = {"statements": "statement", "conditions": "condition"}
SKIPS = [
    "credentials_validation",
    "metadata_api_check",
    "region_validation",
    "requesting_account_id",
]


def some(rng, make, sizes=(1, 1, 2, 3)):
    return [make() for _ in range(rng.choice(sizes))]


def part_of(rng, makers, chance):
    return {key: make() for key, make in makers.items() if rng.random() < chance}


def statement(rng):
    def texts(pool=TEXTS):
        return some(rng, lambda: rng.choice(pool), (0, 1, 1, 1, 1, 2, 2, 3, 4))

    def principal():
        return {"type": rng.choice(["AWS", "AWS", "*", "Service"]), "identifiers": texts()}

    def condition():
        test, variable = rng.choice(["StringLike", "Bool"]), rng.choice(["s3:prefix", "aws:&{x}"])
        return {"test": test, "variable": variable, "values": texts()}

    makers = {
        "sid": lambda: rng.choice(["", "A", "B", "C", "D", "E"]),
        "effect": lambda: rng.choice(["Allow", "Deny"]),
        **dict.fromkeys(["actions", "notActions"], lambda: texts(ACTIONS)),
        **dict.fromkeys(["resources", "notResources"], texts),
        **dict.fromkeys(["principals", "notPrincipals"], lambda: some(rng, principal)),
        "conditions": lambda: some(rng, condition),
    }
    return part_of(rng, makers, 0.35)


def policy_text(rng):
    def value(pool=TEXTS):
        return rng.choice([rng.choice(pool), some(rng, lambda: rng.choice(pool))])

    def principal():
        return rng.choice(["*", {"AWS": value()}, {"Service": value(), "AWS": value()}])

    def condition():
        return {"StringLike": {"b": value(), "a": rng.choice([True, value(), 5])}}

    makers = {
        "Sid": lambda: rng.choice(["", "A", "B", "F", "G", "H"]),
        "Resource": value,
        "Action": lambda: value(ACTIONS),
        "Effect": lambda: "Deny",
        "NotAction": lambda: value(ACTIONS),
        "Principal": principal,
        "Condition": condition,
    }
    header = {"Version": lambda: rng.choice(["2008-10-17", "2012-10-17"]), "Id": lambda: "theirs"}
    statements = some(rng, lambda: part_of(rng, makers, 0.5), (0, 1, 1, 2))
    return json.dumps({**part_of(rng, header, 0.5), "Statement": statements})


def arguments(seed):
    rng = random.Random(seed)
    makers = {
        "policyId": lambda: "mine",
        "version": lambda: rng.choice(["2008-10-17", "2012-10-17", "2012-10-17"]),
        "sourcePolicyDocuments": lambda: some(rng, lambda: policy_text(rng), (1, 1, 2)),
        "overridePolicyDocuments": lambda: some(rng, lambda: policy_text(rng), (1, 1, 2)),
    }
    statements = some(rng, lambda: statement(rng), (0, 1, 1, 1, 2, 3))
    return {"statements": statements, **part_of(rng, makers, 0.25)}


WRITTEN = [
    {},
    {"statements": [{"effect": "allow"}]},
    {"statements": [{"sid": "a b-c"}]},
    {"version": "2020-01-01"},
    {"statements": [{"principals": [{"type": "*", "identifiers": ["*"]}]}]},
    {"statements": [{"principals": [{"type": "AWS", "identifiers": ["*"]}]}]},
    {"statements": [{"actions": ["a:b"], "resources": ["\u2028\t\x7f\b\U0001f600"]}]},
    {"sourcePolicyDocuments": [""]},
    {"sourcePolicyDocuments": ["{}"], "overridePolicyDocuments": ["{}"]},
    {"sourcePolicyDocuments": ["{"]},
    {"sourcePolicyDocuments": ["[]"]},
    {"sourcePolicyDocuments": ['{"Statement": {"Effect": "Allow"}}']},
    {"sourcePolicyDocuments": ['{"statement": [{"effect": "Deny", "Other": 1, "Action": []}]}']},
    {"sourcePolicyDocuments": ['{"Statement": [{"Condition": {}, "Principal": {}}]}']},
    {"sourcePolicyDocuments": ['{"Statement": [{"Principal": "arn"}]}']},
    {"sourcePolicyDocuments": ['{"Statement": [{"Principal": {"*": "*"}}]}']},
]


def in_terraform(value):
    if isinstance(value, dict):
        return {
            BLOCKS.get(key) or re.sub("[A-Z]", r"_\g<0>", key).lower(): in_terraform(item)
            for key, item in value.items()
        }
    return list(map(in_terraform, value)) if isinstance(value, list) else value.replace("${", "$${")


def answers(cases, plugins, folder):
    """The result for each case, or None where the provider refuses it."""

    def tofu(*command):
        env = {**os.environ, "AWS_EC2_METADATA_DISABLED": "true"}
        return subprocess.run(["tofu", *command], cwd=folder, env=env, capture_output=True).stdout

    provider = {"region": "us-east-1", "access_key": "fake", "secret_key": "fake"}
    sources = {f"d{n}": in_terraform(case) for n, case in enumerate(cases)}
    while True:
        configuration = {
            "terraform": {
                "required_providers": {"aws": {"source": "registry.terraform.io/hashicorp/aws"}}
            },
            "provider": {"aws": provider | {f"skip_{each}": True for each in SKIPS}},
            "data": {"aws_iam_policy_document": sources},
        }
        (folder / "main.tf.json").write_text(json.dumps(configuration, indent=1))
        tofu("init", f"-plugin-dir={plugins}")
        events = map(json.loads, tofu("apply", "-auto-approve", "-json").splitlines())
        errors = [each["diagnostic"] for each in events if each["@level"] == "error"]
        assert all("did not respond" not in each["summary"] for each in errors), "it crashed"
        if not errors:
            break
        for name in {error["address"].rpartition(".")[2] for error in errors}:
            del sources[name]
    state = json.loads((folder / "terraform.tfstate").read_text())
    found = {each["name"]: each["instances"][0]["attributes"] for each in state["resources"]}
    return [found.get(f"d{n}") for n in range(len(cases))]


if __name__ == "__main__":
    cases = WRITTEN + [arguments(seed) for seed in range(200)]
    with tempfile.TemporaryDirectory() as scratch:
        results = answers(cases, sys.argv[1], Path(scratch))
    with Path(__file__).with_name("answers.jsonl").open("w") as file:
        for case, result in zip(cases, results, strict=True):
            kept = result and {key: result[key] for key in ("id", "json", "minified_json")}
            print(json.dumps({"args": case, "result": kept}), file=file)
