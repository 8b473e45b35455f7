"""Python provisioners under the real OpenTofu and Terraform."""

import pytest

from pulumi_like import terraform
from tests.terraform.helpers import OLD_TERRAFORM, PLUGINS, Workspace, interrupt_once_it_makes

pytestmark = pytest.mark.engine


def configure(tofu, *provisioners):
    terraform.install(PLUGINS / "provisioners.py", project=tofu.path)
    tofu.write("\n".join(['resource "terraform_data" "it" {', *provisioners, "}"]))


def test_a_run_goes_on_after_a_warning_and_long_prints_and_a_failure_taints(tofu):
    configure(
        tofu,
        'connection {\n host = "example.test"\n port = 2222\n}',
        'provisioner "chore" { task = "connect" }',
        'provisioner "chore" {\n task = "fail"\n token = "hunter${1 + 1}"\n}',
    )
    applied = tofu.run("apply", check=False)
    assert "(chore): to example.test:2222" in applied.stdout
    assert "RuntimeError: [secret] was refused" in applied.stderr
    assert "hunter2" not in applied.output
    assert tofu.state()["it"]["status"] == "tainted"


def test_validate_points_at_the_bad_argument(tofu):
    configure(tofu, 'provisioner "announce" {\n message = "x"\n times = 1.5\n}')
    tofu.env["USE_TCP"] = "1"
    validated = tofu.run("validate", check=False)
    assert not validated.ok
    assert "times: must be a whole number" in validated.stderr


def test_ctrl_c_reaches_stop_and_taints_the_resource(tofu):
    configure(tofu, 'provisioner "chore" { task = "wait" }')
    with tofu.start("apply") as process:
        interrupt_once_it_makes(tofu.path / "started", process)
        applied = tofu.finish(process)
    assert "stopped before it had finished" in applied.stderr
    assert (tofu.path / "stopped").exists()
    assert tofu.state()["it"]["status"] == "tainted"


def test_terraform_0_12_runs_the_provisioner_and_the_provider(tmp_path, temporary):
    old = Workspace(tmp_path, temporary, OLD_TERRAFORM)
    provisioner, provider = terraform.install(PLUGINS / "notes.py", project=old.path)
    # Providers had no source addresses yet, and lay beside the provisioners.
    provider.path.rename(provisioner.path.with_name(provider.path.name))
    old.write("""
        provider "notes" { folder = "." }
        resource "notes_sticky_note" "it" {
          name = "todo"
          provisioner "shout" { text = self.serial }
        }
    """)
    old.run("init", "-get-plugins=false")
    assert "(shout): NO-TODO" in old.run("apply").stdout
