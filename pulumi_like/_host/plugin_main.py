"""The process that RunPlugin starts: `PROGRAM ARGS...`, with `import pulumi` meaning us."""

from __future__ import annotations

import sys
from pathlib import Path

from pulumi_like import compat
from pulumi_like._project.program import run_as_main
from pulumi_like._runtime import problems
from pulumi_like._runtime.secrets import Secrets
from pulumi_like._runtime.site import NOWHERE


def main() -> int:
    try:
        with compat.installed():
            run_as_main(Path(sys.argv[1]), sys.argv[2:])
    except Exception as error:
        print(problems.explain(error, "", NOWHERE, Secrets(), debug=False), file=sys.stderr)
        return 1
    return 0
