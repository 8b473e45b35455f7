"""Serving checks and transforms as a policy pack, which holds for stacks in any language.

A pack is a folder with a `PulumiPolicy.yaml` that says `runtime: pylike`, and a `__main__.py`::

    from company.rules import apply
    from pulumi_like import policy

    policy.serve("company", apply)

The engine starts the pack as a process of its own and calls its Analyzer service. `_server` answers
until the engine has named the stack. `_run` then makes a run that has the stack's settings but no
monitor, so that rules can read configuration and log, and cannot invoke or declare anything. The
function of rules is called once in that run, and `_pack` makes a policy of each check and each
transform that it registered. The engine then makes three kinds of call:

- **Remediate**, for each resource, with the inputs that its provider's Check returned.
  `_remediation` takes them through the same chain of transforms that a program uses, so whatever no
  transform changed goes back exactly as it came. The engine takes back only inputs, and no verdict.
  A rejection or a change to an option is therefore kept for the next call.
- **Analyze**, for the same resource, once every pack has remediated it. The checks run on the
  evaluator that a program uses, which `_resources` feeds from the engine's messages.
- **AnalyzeStack**, at the end, for the stack checks. It brings outputs and dependencies but no
  inputs, so those are kept from Analyze.

A fault in a transform, or in the function of rules, fails the run. From then on every call fails
with its message, which stops the deployment: a broken pack lets nothing through.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NoReturn

from pulumi_like._rules.checks.loading import Rules
from pulumi_like._runtime.errors import ProgramError

__all__ = ["serve"]


def serve(name: str, rules: Rules | Sequence[Rules]) -> NoReturn:
    """Serve rules to the Pulumi engine as a policy pack. Make this the last line of `__main__.py`.

    Args:
        name: The pack's name in the CLI's output: letters, digits, `-`, `_` and `.`.
        rules: A function that registers checks, exemptions and transforms, or its name as
            `module:function`, or a list of those. Each is called once, when the stack is known.

    Raises:
        ProgramError: The engine would not accept the name.
    """
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z0-9._-]{1,100}", name):
        raise ProgramError(
            "serve() takes the pack's name first: up to 100 letters, digits, hyphens, underscores "
            f"and periods, not {name!r}"
        )
    # Imported late, so that importing this package does not load gRPC.
    from pulumi_like.policy._pack import Pack
    from pulumi_like.policy._server import PackServer

    server = PackServer.current or PackServer.start()
    listed = [rules] if isinstance(rules, str) or callable(rules) else list(rules)
    pack = Pack(server.driver, name, listed)
    if not pack.has_transforms:
        server.leave_out("Remediate")
    server.serve(pack.answer)
