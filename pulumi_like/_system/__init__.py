"""All that differs between Linux, macOS and Windows. `posix.py` says what each name does."""

import sys

if sys.platform == "win32":
    from pulumi_like._system.windows import *  # noqa: F403
else:
    from pulumi_like._system.posix import *  # noqa: F403
