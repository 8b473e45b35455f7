"""The Automation API: create and deploy stacks from Python, with inline programs on this runtime.

The names are those of the official `pulumi.automation`, which the `automation` extra installs.
Importing this module makes `import pulumi` mean pulumi_like, so import it before any provider SDK.
"""

from pulumi_like import compat as _compat

_compat.install()

from pulumi.automation import *  # noqa: E402, F403
from pulumi.automation import __all__ as __all__  # noqa: E402
from pulumi.automation import errors as errors  # noqa: E402
from pulumi.automation import events as events  # noqa: E402
