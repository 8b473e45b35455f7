"""The process that RunPlugin starts: `PROGRAM ARGS...`, with `import pulumi` meaning us.

PROGRAM is a file to run, or the folder of a Python package to serve.
"""

from __future__ import annotations

import importlib
import os
import runpy
import sys
from pathlib import Path

from pulumi_like import compat
from pulumi_like._host.environments.pyproject import PACKAGE_VARIABLE
from pulumi_like._host.errors import HostError
from pulumi_like._host.workers import debugging
from pulumi_like._project.program import run_as_main
from pulumi_like._protocol.masking import Secrets
from pulumi_like._runtime import problems
from pulumi_like._runtime.site import NOWHERE


def main() -> int:
    program = Path(sys.argv[1])
    debugging.prepare_breakpoints(terminal="")
    try:
        if engine_address := os.environ.pop(debugging.ENGINE_VARIABLE, ""):
            debugging.wait_for_debugger(engine_address, f"Plugin {program.parent.name}")
        with compat.installed():
            if package := os.environ.pop(PACKAGE_VARIABLE, ""):
                _serve_package(package, program, sys.argv[2:])
            else:
                run_as_main(program, sys.argv[2:])
    except HostError as error:
        message = str(error)
    except Exception as error:
        message = problems.explain(error, "", NOWHERE, Secrets(), debug=False)
    else:  # serving never returns
        message = f"{program} ended without serving a provider. End it with provider.serve(...)."
    # The CLI shows this straight after a sentence of its own.
    print(f"\n{message}", file=sys.stderr)
    return 1


def _serve_package(name: str, folder: Path, args: list[str]) -> None:
    """Serve the components of the module that is named after a distribution, or else run it."""
    from pulumi_like.compat.provider import experimental

    sys.argv = [str(folder), *args]
    sys.path += [str(folder / "src"), str(folder)]  # For a package that is not installed.
    module = importlib.import_module(name.replace("-", "_"))
    if components := experimental.components_from_module(module):
        experimental.component_provider_host(components, name)
    else:
        runpy.run_module(module.__name__, run_name="__main__", alter_sys=True)
