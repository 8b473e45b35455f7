"""Who answers to `import pulumi`. Each case runs in a fresh interpreter."""

import os
import sys
import sysconfig
import textwrap
from pathlib import Path

import pytest

from tests.support import ROOT
from tests.support.processes import run

needs_sdks = pytest.mark.needs(packages=["pulumi", "pulumi_random", "pulumi_command"])


def python(source, *flags, **options):
    prelude = "import sys, pulumi_like\nfrom pulumi_like import compat\n"
    return run([sys.executable, *flags, "-c", prelude + textwrap.dedent(source)], **options).stdout


def test_names_are_our_own_objects_however_they_are_imported():
    python("""
        compat.install()
        compat.install()
        import pulumi, pulumi.asset, pulumi.runtime.invoke, pulumi.deprecated
        from pulumi.output import Output
        from pulumi.runtime.proto import resource_pb2
        assert pulumi.Output is Output is pulumi_like.Output
        assert pulumi.resource.ResourceOptions is pulumi_like.ResourceOptions
        assert pulumi.runtime.invoke is pulumi_like.runtime.invoke
        assert pulumi.deprecated is pulumi_like.deprecated
        names = {}
        exec("from pulumi.asset import *", names)
        assert "FileAsset" in names and "set" not in names
        assert not {"grpc", "pulumi_like._monitor"} & sys.modules.keys()
    """)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("from pulumi import policy", "ImportError: pulumi.policy is not available: policy packs"),
        ("import pulumi.transforms", "ImportError: pulumi.transforms is not available: write `fro"),
        ("import pulumi; pulumi.absent", "AttributeError: pulumi.absent is not available"),
        ("import pulumi; pulumi.CustomResource('a:b:C', 'x')", "ProgramError: Declaring a resou"),
    ],
)
def test_what_cannot_work_says_why(statement, message):
    printed = python(f"""
        compat.install()
        try:
            {statement}
        except Exception as error:
            print(f"{{type(error).__name__}}: {{error}}")
    """)
    assert printed.startswith(message)


@needs_sdks
def test_nothing_is_taken_over_until_asked_and_asking_too_late_is_explained():
    printed = python("""
        import pulumi
        assert pulumi.Output is not pulumi_like.Output
        try:
            compat.install()
        except compat.OfficialPackageLoadedError as error:
            print(error)
        assert sys.modules["pulumi"] is pulumi
    """)
    assert "already imported" in printed
    assert "conftest.py" in printed


@needs_sdks
def test_a_block_borrows_the_name_and_gives_it_back():
    python("""
        import pulumi as official, pulumi_random as official_random
        finders = list(sys.meta_path)
        seen = []
        for _ in range(2):
            with compat.installed(), compat.installed():
                import pulumi, pulumi_random
                assert issubclass(pulumi_random.RandomPet, pulumi_like.CustomResource)
                seen.append(pulumi_random)
                try:
                    official_random.RandomPet("lost")
                except compat.OfficialPackageLoadedError as error:
                    seen.append("RandomPet was imported with the official" in str(error))
            import pulumi.runtime, pulumi_random
            assert (pulumi, pulumi_random, sys.meta_path) == (official, official_random, finders)
        assert seen == [seen[0], True, seen[0], True]
        import asyncio
        asyncio.set_event_loop(asyncio.new_event_loop())
        official_random.RandomPet("fine")
    """)


@needs_sdks
def test_provider_sdks_work_where_the_official_package_is_not_installed(tmp_path):
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if entry.name != "pulumi":
            (tmp_path / entry.name).symlink_to(entry)
    source = """
        import importlib.util
        assert importlib.util.find_spec("pulumi") is None
        compat.install()
        import pulumi_random
        assert issubclass(pulumi_random.RandomPet, pulumi_like.CustomResource)
        from pulumi_command._utilities import resource_pb2
        assert resource_pb2.Parameterization(name="a").name == "a"
        try:
            import pulumi_like.automation
        except ImportError as error:
            print(error)
    """
    printed = python(source, "-S", env=os.environ | {"PYTHONPATH": f"{ROOT}{os.pathsep}{tmp_path}"})
    assert "pip install 'path/to/clone[automation]'" in printed


@needs_sdks
def test_a_service_module_is_imported_on_first_use_only():
    python("""
        import inspect, pickle
        compat.install()
        from pulumi_command import local, remote
        inspect.getmodule(sys._getframe())  # touches every entry of sys.modules
        assert "pulumi_command.local" not in sys.modules
        from pulumi_command.local import Command
        assert local.Command is Command is vars(local)["Command"] and "run" in dir(local)
        local.extra = 1
        assert sys.modules["pulumi_command.local"].extra == 1
        assert "pulumi_command.remote" not in sys.modules
        assert pickle.loads(pickle.dumps(remote)).Command is remote.Command
    """)


def test_the_package_has_a_file_for_tools_that_ask():
    python("""
        import inspect
        compat.install()
        import pulumi
        assert "pulumi_like" in inspect.getfile(pulumi)
    """)
