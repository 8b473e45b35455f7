"""The CPU time of a policy pack's process during `pulumi preview`."""

import re
import shlex
import sys

from benchmarks.workspace import HERE, config, tool


def pack_cpu(count):
    """The packs judge the same program. The official one runs on the official SDK."""

    def take(workspace, contender):
        workspace.warm_up((contender, "pack"), lambda: _preview(workspace, contender, 20))
        return _preview(workspace, contender, count)

    return take


def _pack(workspace, contender):
    """What `--policy-pack` is given. The CLI starts an executable by itself, with no host."""
    folder = HERE / "packs" / contender
    if contender == "ours":
        return folder
    script = workspace.folder / f"{contender}-pack"
    command = shlex.join([sys.executable, "-u", "__main__.py"])
    script.write_text(f"#!/bin/sh\ncd {shlex.quote(str(folder))} && exec {command}\n")
    script.chmod(0o755)
    return script


def _preview(workspace, contender, count):
    workspace.use_runtime("pylike")
    flags = [f"--config={k}={v}" for k, v in config("stashes", count, False).items()]
    flags.append(f"--policy-pack={_pack(workspace, contender)}")
    command = [tool("pulumi"), "preview", "--non-interactive", "--stack=dev", *flags]
    shown = workspace.run(command, PULUMI_SKIP_CHECKPOINTS="true")
    violations = 0 if contender == "floor" else 1
    if f"{count + 1} to create" not in shown or shown.count("does not hold") != violations:
        sys.exit(f"the preview with the {contender} pack is not as expected:\n{shown}")
    return float(re.search(r"cpu=([\d.]+)", shown)[1])
