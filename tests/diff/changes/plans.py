"""Asks OpenTofu and a real provider what each case does. It uses nothing of the tables."""

import json
import os
import shutil

from tests.diff.measuring.providers import no_cloud
from tests.support.processes import run


def _converted(inputs, members, renamed=None):
    """Inputs under Terraform's names, which are singular for blocks."""
    config = {}
    for key, value in inputs.items():
        spellings = (renamed or {}).get(key), key, key[:-1], key[:-2], f"{key[:-3]}y"
        name = next(each for each in spellings if each in members)
        if value is not None and (inner := members[name]):
            items = [
                _converted(each, inner) for each in (value if type(value) is list else [value])
            ]
            # An attribute that holds objects must have all their keys.
            value = [dict.fromkeys(inner.get("", ())) | each for each in items]
        config |= {} if value is None else {name: value}
    return config


def _members(block):
    members = {name: _members(each["block"]) for name, each in block.get("block_types", {}).items()}
    for name, attribute in block.get("attributes", {}).items():
        match attribute["type"]:
            case ["list" | "set", ["object", fields]]:
                members[name] = dict.fromkeys(fields) | {"": list(fields)}
            case _:
                members[name] = None
    return members


def replaced(cases, provider, folder):
    """By name, the cases whose resource the provider would replace, and for which paths."""
    source = f"registry.opentofu.org/hashicorp/{provider}"
    program = f"terraform-provider-{provider}"
    (folder / "plugins").mkdir()
    (folder / "plugins" / program).symlink_to(shutil.which(program))
    overrides = f'dev_overrides {{ "{source}" = "{folder / "plugins"}" }}'
    (folder / "tofurc").write_text(f"provider_installation {{\n{overrides}\n}}")
    with no_cloud() as (environment, settings):
        env = environment | {
            "PATH": os.environ["PATH"],
            "TF_CLI_CONFIG_FILE": str(folder / "tofurc"),
        }

        def tofu(*arguments):
            return run(["tofu", *arguments], cwd=folder, env=env, timeout=280).stdout

        def configure(**blocks):
            document = {"provider": {provider: settings[provider]}, **blocks}
            (folder / "main.tf.json").write_text(json.dumps(document))

        def plan(edited):
            resources = {}
            for case in cases:
                type_ = case.about["terraform"]
                members = _members(schemas[type_]["block"])
                config = _converted(case.inputs(edited), members, case.about.get("renamed"))
                resources.setdefault(type_, {})[case.name] = config
            configure(resource=resources)
            tofu("plan", "-refresh=false", "-no-color", "-out=plan")
            changes = json.loads(tofu("show", "-json", "plan"))["resource_changes"]
            return {each["name"]: each["change"] for each in changes}

        configure()
        described = json.loads(tofu("providers", "schema", "-json"))["provider_schemas"]
        schemas, saved = described[source]["resource_schemas"], []
        created = plan(edited=False)
        for case in cases:
            type_ = case.about["terraform"]
            values = created[case.name]["after"] | {"id": case.name} | case.about.get("cloud", {})
            instance = {"schema_version": schemas[type_]["version"], "attributes": values}
            saved.append({"mode": "managed", "type": type_, "name": case.name})
            saved[-1] |= {"provider": f'provider["{source}"]', "instances": [instance]}
        state = {"version": 4, "serial": 1, "lineage": "cases", "resources": saved}
        (folder / "terraform.tfstate").write_text(json.dumps(state))
        changes = plan(edited=True).items()
        return {name: c.get("replace_paths") for name, c in changes if "delete" in c["actions"]}
