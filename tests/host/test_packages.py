"""What the host reads from installed packages' files."""

import json

import pytest

from pulumi_like._host.environments.packages import dependencies, required_packages, semver
from pulumi_like._host.errors import HostError


def manifest(folder, **facts):
    folder.mkdir(parents=True)
    (folder / "pulumi-plugin.json").write_text(json.dumps({"resource": True, **facts}))


def distribution(site, name, version, *requires):
    folder = site / f"{name}-{version}.dist-info"
    folder.mkdir(parents=True)
    lines = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {r}" for r in requires)]
    (folder / "METADATA").write_text("\n".join(lines))
    return folder


def required(*folders):
    return [(each.name, each.version) for each in required_packages(map(str, folders))]


def test_every_provider_sdk_is_found_whatever_its_folder_is_called(tmp_path):
    manifest(tmp_path / "pulumi_aws", name="aws", version="7.1.0")
    manifest(tmp_path / "acme_widgets", name="widgets", version="1.0.0")
    manifest(tmp_path / "pulumi_like", resource=False)
    (tmp_path / "pulumi_policy").mkdir()
    assert required(tmp_path, tmp_path / "absent.zip") == [("widgets", "1.0.0"), ("aws", "7.1.0")]


def test_a_shadowed_sdk_is_not_reported(tmp_path):
    manifest(tmp_path / "first/pulumi_aws", name="aws", version="7.0.0")
    manifest(tmp_path / "second/pulumi_aws", name="aws", version="6.0.0")
    assert required(tmp_path / "first", tmp_path / "second") == [("aws", "7.0.0")]


def test_an_editable_sdk_is_found_at_its_source(tmp_path):
    manifest(tmp_path / "my sdk/pulumi_mine", name="mine", version="1.0.0")
    origin = {"url": (tmp_path / "my sdk").as_uri(), "dir_info": {"editable": True}}
    record = distribution(tmp_path / "site", "pulumi_mine", "1.0.0") / "direct_url.json"
    record.write_text(json.dumps(origin))
    assert required(tmp_path / "site") == [("mine", "1.0.0")]


def test_the_distribution_fills_in_what_a_manifest_omits(tmp_path):
    manifest(tmp_path / "pulumi_old")
    distribution(tmp_path, "pulumi_old", "2.1.0a17")
    assert required(tmp_path) == [("old", "2.1.0-alpha.17")]


def test_both_kinds_of_parameterization_are_decoded(tmp_path):
    parameters = {"name": "local", "version": "2.0.0", "value": "aGk="}
    manifest(tmp_path / "a", name="base", version="1.0.0", parameterization=parameters)
    manifest(tmp_path / "b", name="base", version="1.0.0", extensionParameterization=parameters)
    replaced, extended = required_packages([str(tmp_path)])
    assert (replaced.parameterization.value, replaced.HasField("extension")) == (b"hi", False)
    assert (extended.extension.name, extended.HasField("parameterization")) == ("local", False)


def test_a_damaged_manifest_is_named(tmp_path):
    manifest(tmp_path / "pulumi_aws", version=7)
    with pytest.raises(HostError, match=r"pulumi_aws.pulumi-plugin\.json is damaged"):
        required(tmp_path)


@pytest.mark.parametrize(
    ("version", "expected"),
    [
        ("1.2", "1.2.0"),
        ("2024.01.5", "2024.1.5"),
        ("1.2.3rc1", "1.2.3-rc.1"),
        ("1.2.3.dev4+abc", "1.2.3-dev.4+abc"),
        ("1.2.3.post1", "1.2.3+post.1"),
        ("1!2.3", ""),
    ],
)
def test_python_versions_become_semver(version, expected):
    assert semver(version) == expected


def test_direct_dependencies_leave_out_what_others_require_except_pulumi_packages(tmp_path):
    distribution(tmp_path, "app", "1", "Some.Lib>=2", "pulumi-aws", "optional; extra == 'x'")
    for name in ("some_lib", "pulumi_aws", "optional"):
        distribution(tmp_path, name, "2")
    direct = {"app": "1", "optional": "2", "pulumi_aws": "2"}
    assert dependencies([str(tmp_path)], transitive=False) == direct
    assert dependencies([str(tmp_path)], transitive=True) == {**direct, "some_lib": "2"}
