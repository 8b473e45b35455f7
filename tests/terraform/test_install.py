"""Installing a plugin. That OpenTofu finds what is installed is shown in test_tofu_*.py."""

import pytest

from pulumi_like import terraform
from tests.terraform.helpers import PLUGINS

PLUGIN = """
from pulumi_like import terraform
def say_hi(): return "hi"
terraform.serve(provisioner=say_hi)
"""


def test_a_path_with_shell_characters_stays_a_path_and_other_plugins_are_kept(tmp_path):
    script = tmp_path / "it's $(a) `plugin`.py"
    script.write_text(PLUGIN)
    (installed,) = terraform.install(script, project=tmp_path)
    assert installed.path.stem == "terraform-provisioner-say-hi"
    lines = []
    with terraform.launch(installed.path) as plugin:
        plugin.provisioner.provision({}, on_output=lines.append)
    assert lines == ["hi"]

    launcher = installed.path.read_bytes()
    installed.path.write_text("somebody else's")
    with pytest.raises(terraform.PluginError, match="is another plugin"):
        terraform.install(script, project=tmp_path)
    assert installed.path.read_text() == "somebody else's"
    terraform.install(script, project=tmp_path, force=True)
    assert installed.path.read_bytes() == launcher


@pytest.mark.parametrize(
    ("source", "message"),
    [(None, "does not exist"), ("pass", "never calls terraform.serve"), ("1 / 0", "ZeroDivision")],
)
def test_a_script_that_is_no_plugin_is_refused(tmp_path, source, message):
    if source:
        (tmp_path / "plugin.py").write_text(source)
    with pytest.raises(terraform.PluginError, match=message):
        terraform.install(tmp_path / "plugin.py", project=tmp_path)
    assert not (tmp_path / "terraform.d").exists()


def test_a_source_that_is_no_address_is_refused(tmp_path):
    with pytest.raises(terraform.PluginError, match=r"must look like example\.com/team/notes"):
        terraform.install(PLUGINS / "notes.py", project=tmp_path, source="../../notes")
    assert not (tmp_path / "terraform.d").exists()
