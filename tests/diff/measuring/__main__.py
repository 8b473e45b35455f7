"""Makes the tables in `pulumi_like/_tables` again, for the SDKs that are installed.

    unshare -n sh -c 'ip link set lo up && python -m tests.diff.measuring aws PROVIDER'

`aws`, `azure` and `gcp` take the executable of Terraform's provider, as conda-forge has them, and
some twenty minutes each. `azure-native` takes the output of `pulumi package get-schema`, and
if that is older than the SDK, `--packages` from `pip install --pre --no-deps --target` of the
`azure-mgmt-*` that the table's first line names. `kubernetes` takes nothing. All take what probing
cannot find out from facts.yaml.
"""

import argparse
import gzip
import json
from importlib.metadata import version
from pathlib import Path

import yaml

from pulumi_like import _tables
from tests.diff.measuring import bridged, native, probes, providers

FACTS = yaml.safe_load(Path(__file__).with_name("facts.yaml").read_text(encoding="utf-8"))
TERRAFORM_NAMES = {"aws": "aws", "azure": "azurerm", "gcp": "google"}


def measure(package, program, cache):
    """Each type is kept in a file, so that a run can be taken up again."""
    cache.mkdir(parents=True, exist_ok=True)
    with providers.no_cloud() as (environment, settings):
        provider = probes.Provider(program, environment, settings[TERRAFORM_NAMES[package]])
        for name in provider.schema.resources:
            if not (file := cache / f"{name}.json").exists():
                print(name, flush=True)
                measured = probes.Type(provider, name, FACTS["needs"].get(name)).measure()
                file.write_text(json.dumps(measured))
        provider.close()
    return {file.stem: json.loads(file.read_text()) for file in sorted(cache.glob("*.json"))}


def write(package, lines, source):
    settings = dict.fromkeys(FACTS["settings"][package].split(), "uuu")
    versions = {"sdk": version(f"pulumi-{package}"), "source": source}
    lines = {"versions": versions, f"pulumi:providers:{package}": {"": "uuu", **settings}, **lines}
    text = "".join(f"{k}\t{json.dumps(v, separators=(',', ':'))}\n" for k, v in lines.items())
    (_tables.FOLDER / f"{package}.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", choices=_tables.PACKAGES)
    parser.add_argument("source", nargs="?", type=Path)
    parser.add_argument("--cache", type=Path, default=Path("build/measured"))
    parser.add_argument("--packages", type=Path, default=Path("build/azure"))
    arguments = parser.parse_args()
    package, source = arguments.package, arguments.source
    if package == "kubernetes":
        write(package, native.kubernetes(FACTS[package]), FACTS[package]["version"])
    elif source is None:
        parser.error(f"{package} needs a source")
    elif package == "azure-native":
        schema = json.loads(source.read_bytes())
        packages = sorted(each.stem for each in arguments.packages.glob("azure_mgmt_*.dist-info"))
        lines = native.azure_native(schema, arguments.packages, FACTS[package])
        write(package, lines, ", ".join([f"schema {schema['version']}", *packages]))
    else:
        name = source.resolve().name  # such as terraform-provider-aws_v6.46.0
        measured = measure(package, source, arguments.cache / name)
        write(package, bridged.table(package, measured, FACTS), name.replace("_v", " "))


if __name__ == "__main__":
    main()
