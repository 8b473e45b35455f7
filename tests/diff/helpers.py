"""A git repository to run `pulumi-like diff` in, and short ways to declare resources."""

import json
import textwrap

import pulumi_like as pulumi
from tests.support.engine import offline_environment
from tests.support.processes import run, script


class Repository:
    def __init__(self, path):
        self.path = path
        self.write("Pulumi.yaml", "name: proj\nruntime: pylike\n")
        self.git("init", "-q")

    def write(self, name, text):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text).removeprefix("\n"), encoding="utf-8")
        return file

    def git(self, *arguments):
        author = "-c", "user.name=test", "-c", "user.email=test@example.com"
        return run(["git", *author, *arguments], cwd=self.path).stdout

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "A change", "--no-gpg-sign")

    def change(self, before, after):
        """Commit one program, and leave another in the working tree."""
        self.write("__main__.py", before)
        self.commit()
        self.write("__main__.py", after)

    def diff(self, *arguments, env=None):
        command = [script("pulumi-like"), "diff", *map(str, arguments)]
        return run(command, cwd=self.path, env=offline_environment() | (env or {}), check=False)

    def report(self, *arguments, env=None):
        done = self.diff(*arguments, "--format", "json", env=env)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    def ops(self, *arguments, env=None):
        report = self.report(*arguments, env=env)
        assert not report["errors"], report["errors"]
        return sorted((step["op"], step["name"]) for step in report["steps"])


def ops(change):
    return sorted((step.op, step.name) for step in change.steps)


def thing(name, inputs=None, type_="echo:index:Thing", **options):
    return pulumi.CustomResource(type_, name, inputs or {}, pulumi.ResourceOptions(**options))
