"""The host's arguments, its runtime options, and its edits to a project's files."""

import asyncio
import sys

import pytest

from pulumi_like._host.environments.environment import Layout
from pulumi_like._host.environments.toolchains import link
from pulumi_like._host.errors import HostError
from pulumi_like._host.main import engine_address
from pulumi_like._host.options import RuntimeOptions
from pulumi_like._host.service import LanguageHost
from pulumi_like._protocol import pb_language as pb


@pytest.mark.parametrize(
    ("arguments", "address"),
    [
        (["--logtostderr", "-v=9", "--tracing", "file:trace", "127.0.0.1:1"], "127.0.0.1:1"),
        (["--tracing", "file:trace"], ""),
        (["-v=9"], ""),
        ([], ""),
    ],
)
def test_the_engine_address_is_told_from_the_flags(arguments, address):
    assert engine_address(arguments) == address


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"virtualEnv": "venv"}, "Did you mean 'virtualenv'"),
        ({"nodeargs": "x"}, "The options are virtualenv, toolchain"),
        ({"toolchain": "conda"}, "one of auto, pip, uv, poetry, not 'conda'"),
        ({"toolchain": ["uv"]}, "one of"),
        ({"strict": "no"}, "true or false"),
        ({"virtualenv": 3.12}, "a string"),
    ],
)
def test_a_bad_option_is_explained(options, message):
    with pytest.raises(HostError, match=message):
        RuntimeOptions.parse(options)


def test_an_empty_option_is_an_absent_one():
    assert RuntimeOptions.parse({"virtualenv": None, "toolchain": ""}) == RuntimeOptions()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_linking_appends_once_and_keeps_the_way_requirements_were_saved(tmp_path, encoding):
    file = tmp_path / "requirements.txt"
    file.write_bytes("-e ./sdks/a\r\nrequests".encode(encoding))
    layout = Layout(tmp_path, tmp_path, RuntimeOptions(toolchain="pip"))
    for _ in range(2):
        asyncio.run(link(layout, [tmp_path / "sdks/a", tmp_path / "sdks/b", tmp_path / "c"]))
    assert file.read_bytes() == "-e ./sdks/a\r\nrequests\r\nsdks/b\r\n./c\r\n".encode(encoding)


def test_a_plugin_does_not_require_the_providers_of_a_shared_environment(tmp_path, monkeypatch):
    sdk = tmp_path / "site/pulumi_mine"
    sdk.mkdir(parents=True)
    (sdk / "pulumi-plugin.json").write_text('{"resource": true, "version": "1.0.0"}')
    monkeypatch.setattr(sys, "path", [*sys.path, str(sdk.parent)])
    monkeypatch.setenv("PULUMI_PYTHON_CMD", sys.executable)
    info = pb.ProgramInfo(root_directory=str(tmp_path), program_directory=str(tmp_path))

    def required():
        call = LanguageHost("").GetRequiredPackages(pb.GetRequiredPackagesRequest(info=info))
        return [package.name for package in asyncio.run(call).packages]

    assert "mine" in required()
    (tmp_path / "PulumiPlugin.yaml").write_text("runtime: pylike")
    assert required() == []
