"""On PYTHONPATH, makes Linux take the path that macOS takes, with its limits."""

import multiprocessing
import os
import resource

os.environ["PYLIKE_AS_MACOS"] = "1"
multiprocessing.context._default_context._default_context = multiprocessing.get_context("spawn")
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
