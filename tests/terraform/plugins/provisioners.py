"""Provisioners that the tests serve to OpenTofu and to the client, and use as hooks."""

import os
import time
from pathlib import Path

from pulumi_like import terraform


def announce(message: str, times: int = 1):
    """Say something."""
    for _ in range(times):
        yield message


class Chore:
    """Does as it is told, and notes in `folder` how far it got."""

    task: str
    folder: Path = Path()
    token: str = terraform.field(default="", secret=True)

    def check(self, ctx: terraform.Context):
        if not self.task:
            yield terraform.InvalidInput("is empty", "task")
        if self.task == "dated":
            ctx.warn("this task is going away")

    def provision(self, connection, ctx: terraform.Context):
        yield f"doing {self.task}"
        if self.task == "connect":
            ctx.warn("the host is far away")
            print("x" * 300_000)
            yield f"to {connection['host']}:{connection['port']}"
        elif self.task == "fail":
            raise RuntimeError(f"{self.token} was refused")
        elif self.task == "crash":
            print("out of cheese")
            os._exit(7)
        elif self.task == "wait":
            (self.folder / "started").touch()
            ctx.sleep(120)
        elif self.task == "hang":
            time.sleep(120)
        elif self.task == "meet":
            (self.folder / connection["host"]).touch()
            while len(os.listdir(self.folder)) < int(connection["port"]):
                ctx.sleep(0.01)

    def stop(self):
        if self.task == "wait":
            (self.folder / "stopped").touch()


if __name__ == "__main__":
    terraform.serve(provisioner=[announce, Chore], tcp="USE_TCP" in os.environ)
