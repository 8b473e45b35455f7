"""The provider of examples/static-site, unchanged, and a Python provisioner, under OpenTofu."""

import hashlib
import shutil

import pytest

from pulumi_like import terraform
from tests.support import ROOT
from tests.terraform.helpers import PLUGINS

PLUGIN = """
from provisioners import announce
from site_provider import site

from pulumi_like import terraform

terraform.serve(provider=site, provisioner=announce)
"""

CONFIGURATION = """
terraform {
  required_providers {
    site = { source = "localhost/python/site" }
  }
}
variable "title" {}
provider "site" { root = "public" }

resource "site_file" "index" {
  path    = "index.html"
  content = "<h1>${var.title}</h1>"

  provisioner "announce" { message = "published ${self.id}" }
  provisioner "announce" {
    when    = destroy
    message = "withdrawing ${self.id}"
  }
}
resource "site_file" "etag" {
  path    = "etags/index"
  content = site_file.index.sha256
}
data "site_list_files" "all" { depends_on = [site_file.etag] }
"""


@pytest.mark.engine
def test_apply_update_and_destroy(tofu):
    shutil.copy(ROOT / "examples/static-site/site-provider/site_provider.py", tofu.path)
    shutil.copy(PLUGINS / "provisioners.py", tofu.path)
    tofu.write(PLUGIN, "plugin.py")
    tofu.write(CONFIGURATION)
    terraform.install(tofu.path / "plugin.py", project=tofu.path)
    tofu.use_mirror(tofu.path / "terraform.d/plugins")
    tofu.run("init")
    public = tofu.path / "public"

    assert "(announce): published index.html" in tofu.run("apply", "-var=title=One").stdout
    assert (public / "index.html").read_text() == "<h1>One</h1>"
    assert tofu.state()["all"]["attributes"]["result"] == ["etags/index", "index.html"]

    assert "0 added, 2 changed, 0 destroyed" in tofu.run("apply", "-var=title=Two").stdout
    assert (public / "etags/index").read_text() == hashlib.sha256(b"<h1>Two</h1>").hexdigest()

    assert "(announce): withdrawing index.html" in tofu.run("destroy", "-var=title=Two").stdout
    assert [path for path in public.rglob("*") if path.is_file()] == []
