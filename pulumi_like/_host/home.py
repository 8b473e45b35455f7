"""Where the Pulumi CLI keeps its plugins."""

from __future__ import annotations

import os
from pathlib import Path


def plugins_folder() -> Path:
    return Path(os.environ.get("PULUMI_HOME") or Path.home() / ".pulumi") / "plugins"
