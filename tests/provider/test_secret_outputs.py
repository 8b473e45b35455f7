"""An output that holds a secret which its provider was given is secret, on the real CLI."""

import base64

from pulumi_like._protocol.values import Secret
from tests.provider.plugins import add_plugin

PLUGIN = """
import base64
from pulumi_like import provider

class Settings(provider.Config):
    key: str = provider.field(secret=True)

class Login(provider.Resource):
    password: str
    port: int
    url: str = provider.computed()
    facts: dict[str, str] = provider.computed()

    def create(self, settings: Settings):
        self.update(self, settings)
        return "login"

    def update(self, old, settings: Settings):
        self.url = f"db://admin:{self.password}@host"
        header = base64.b64encode(f"admin:{self.password}".encode()).decode()
        self.facts = {"header": header, "before": old.password, "key": settings.key, "host": "h"}

    @classmethod
    def read(cls, id, old):
        return old

provider.serve(provider.Provider("db", config=Settings, resources=[Login]))
"""

PROGRAM = """
import base64, os
import pulumi
from pulumi import dynamic

captured = pulumi.Output.secret("captured-secret")

class Logins(dynamic.ResourceProvider):
    def configure(self, req):
        self.key = req.config.require("key")

    def create(self, props):
        return dynamic.CreateResult("login", self.update("", props, props).outs)

    def update(self, id, olds, news):
        header = base64.b64encode(f"admin:{news['password']}".encode()).decode()
        facts = {"header": header, "before": olds["password"], "key": self.key, "host": "h"}
        url = f"db://admin:{news['password']}@host"
        return dynamic.UpdateResult({**news, "url": url, "facts": facts, "own": captured.get()})

inputs = {"password": pulumi.Output.secret(os.environ["PASSWORD"]), "port": 5432}
pulumi.CustomResource("db:index:Login", "class", inputs)
dynamic.Resource(Logins(), "dynamic", inputs)
"""


def test_outputs_that_hold_a_secret_are_secret_and_their_neighbours_are_not(project):
    add_plugin(project, "db", PLUGIN)
    project.program(PROGRAM)
    project.config(secrets={"key": "settings-key", "db:key": "settings-key"})
    for password in ("first-password", "second-password"):
        project.up("--refresh", env={"PASSWORD": password})
        header = base64.b64encode(f"admin:{password}".encode()).decode()
        stored, shown = project.state().text, project.export()
        for text in ("first-password", password, header, "settings-key", "captured-secret"):
            assert text not in stored
        for name in ("class", "dynamic"):
            outputs = shown[name]["outputs"]
            assert outputs["url"] == Secret(f"db://admin:{password}@host")
            assert outputs["facts"]["header"] == Secret(header)
            assert (outputs["port"], outputs["facts"]["host"]) == (5432, "h")
    project.up("--refresh", "--expect-no-changes", env={"PASSWORD": password})
