"""Runs the work that the stack's configuration names."""

import pulumi
import work

config = pulumi.Config()
if config.get_bool("transforms"):
    work.add_transforms()
getattr(work, config.require("work"))(config.require_int("count"))
