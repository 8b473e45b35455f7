"""A replacement that creates first and gets the old ID, under OpenTofu and Pulumi's bridge."""

import sys

import pytest

from pulumi_like import terraform

pytestmark = pytest.mark.engine

PLUGIN = """
import os
from pathlib import Path
from pulumi_like import provider, terraform

class File(provider.Resource):
    path: str
    text: str

    def create(self):
        Path(self.path).write_text(self.text)
        return self.path

    def delete(self):
        Path(self.path).unlink()

terraform.serve(provider=provider.Provider("disk", version="1.0.0", resources=[File]))
"""

CONFIGURATION = """
terraform {
  required_providers {
    disk = { source = "localhost/python/disk" }
  }
}
variable "text" {}
resource "disk_file" "creates_first" {
  path = "first"
  text = var.text
  lifecycle { create_before_destroy = true }
}
resource "disk_file" "deletes_first" {
  path = "second"
  text = var.text
}
resource "disk_file" "moves" {
  path = "moved-${var.text}"
  text = var.text
  lifecycle { create_before_destroy = true }
}
"""


def test_under_opentofu(tofu):
    tofu.write(PLUGIN, "plugin.py")
    terraform.install(tofu.path / "plugin.py", project=tofu.path)
    tofu.use_mirror(tofu.path / "terraform.d/plugins")
    tofu.write(CONFIGURATION)
    tofu.run("init")
    tofu.run("apply", "-var=text=1")
    tofu.run("apply", "-var=text=2")
    assert [(tofu.path / name).read_text() for name in ("first", "second", "moved-2")] == ["2"] * 3
    assert not (tofu.path / "moved-1").exists()


def test_under_the_bridge_also_after_a_failure(project):
    project.add_bridge()
    plugin = project.write("terraform-provider-disk", f"#!{sys.executable}{PLUGIN}")
    plugin.chmod(0o755)
    project.program(f"""
        import base64, json, os
        import pulumi

        value = base64.b64encode(json.dumps({{"local": {{"path": {str(plugin)!r}}}}}).encode())
        package = pulumi.runtime.register_package(
            "terraform-provider", "0.14.0", "", "disk", "0.0.0", value.decode()
        )
        inputs = {{"path": os.path.abspath("file"), "text": os.environ["TEXT"]}}
        file = pulumi.CustomResource("disk:index/file:File", "file", inputs, package_ref=package)
        if "FAIL" in os.environ:
            file.id.apply(lambda _: 1 / 0)
    """)
    file = project.path / "file"
    project.up(env={"TEXT": "1"})
    project.up(env={"TEXT": "2"})
    assert file.read_text() == "2"
    assert not project.up(check=False, env={"TEXT": "3", "FAIL": "1"}).ok
    project.up(env={"TEXT": "3"})
    assert (file.read_text(), project.state().names) == ("3", ["file"])
    project.destroy()
    assert not file.exists()
