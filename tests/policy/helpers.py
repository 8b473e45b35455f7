"""What the tests of policy packs share."""

import json
import textwrap

RULES_HEADER = """\
import pulumi_like as pulumi
from pulumi_like import policy, transforms

THING = "echo:index:Thing"

"""

#: The start of a program that runs on either SDK.
THINGS = """\
import pulumi

class Thing(pulumi.CustomResource):
    def __init__(self, name, opts=None, **inputs):
        super().__init__("echo:index:Thing", name, {"arn": None, **inputs}, opts)

"""


def program(project, source):
    project.program(THINGS + textwrap.dedent(source))


def write_pack(project, main, folder="pack"):
    """Write a pack's two files, and return the flag that applies it."""
    project.write(f"{folder}/PulumiPolicy.yaml", "runtime: pylike\nversion: 1.2.3\n")
    project.write(f"{folder}/__main__.py", main)
    return f"--policy-pack={project.path / folder}"


def serving(project, body):
    """The flag for a pack whose function of rules has this body."""
    apply = "def apply():\n" + textwrap.indent(textwrap.dedent(body), "    ")
    return write_pack(project, f'{RULES_HEADER}{apply}\npolicy.serve("company", apply)\n')


def levels(project, config):
    """The flag that gives a pack its configuration."""
    return f"--policy-pack-config={project.write('levels.json', json.dumps(config))}"


def verdicts(result):
    """The policy, resource, level and first line of each violation."""
    return [(v.policy, v.name, v.level, v.message.splitlines()[0]) for v in result.violations]
