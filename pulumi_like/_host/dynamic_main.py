"""The process that runs dynamic providers, with the program's modules on its path."""

from __future__ import annotations

import os
import sys
from typing import NoReturn

from pulumi_like import compat
from pulumi_like.dynamic._plugin import DynamicPlugin
from pulumi_like.provider._plugin import server


def main() -> NoReturn:
    sys.path.insert(0, os.getcwd())
    with compat.installed():
        server.run(DynamicPlugin(), sys.argv[1:])
