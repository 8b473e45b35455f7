"""A value that only becomes secret changes nothing, on the real bridge and the `local` provider."""

import shutil

from tests.support.needs import require_tool

PROGRAM = """
import base64, json, os
import pulumi

password = pulumi.Config().require("password")
source = {"local": {"path": os.path.abspath("terraform-provider-local")}}
package = pulumi.runtime.register_package(
    "terraform-provider", "0.14.0", "", "local", "0.0.0",
    base64.b64encode(json.dumps(source).encode()).decode(),
)
inputs = {"filename": os.path.abspath("env"), "content": f"PASSWORD={password}"}
options = pulumi.ResourceOptions(replacement_trigger=password)
pulumi.CustomResource("local:index/file:File", "env", inputs, options, False, package)

provider = pulumi.ProviderResource("echo", "echo", {"token": password})
options = pulumi.ResourceOptions(provider=provider)
script = pulumi.StringAsset(f"login {password}")
pulumi.CustomResource("echo:index:Thing", "thing", {"value": script}, options)
"""


def test_a_deployed_stack_is_not_updated_and_its_state_loses_the_plain_text(project):
    project.add_bridge()
    shutil.copy(require_tool("terraform-provider-local"), project.path)
    project.program(PROGRAM)
    project.config({"password": "hunter2-horse"})
    project.up()
    assert "hunter2-horse" in project.state().text
    written = (project.path / "env").stat().st_mtime_ns

    project.config(secrets={"password": "hunter2-horse"})
    # The engine itself compares the settings of a provider that has no DiffConfig.
    assert project.up().changed == [("update", "echo")]
    assert (project.path / "env").stat().st_mtime_ns == written
    assert "hunter2-horse" not in project.state().text
