"""What a run is told before it starts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Settings:
    project: str
    stack: str
    organization: str = "organization"
    root_directory: str = ""
    dry_run: bool = False
    #: How many operations the engine runs at once; zero or less for no limit.
    parallel: int = 0
    #: Decrypted values by `namespace:name`. Structured values are JSON text.
    config: Mapping[str, str] = field(default_factory=dict, repr=False)
    secret_keys: frozenset[str] = frozenset()
    #: For a test's structured secret settings: their JSON, with a placeholder for each secret.
    outlines: Mapping[str, str] = field(default_factory=dict, repr=False)
    #: Turn warnings into errors.
    strict: bool = False
    #: Record what each transform changes.
    explain: bool = False
    #: With `explain`, also log each change against its resource.
    log_changes: bool = False
    #: With `explain`, also name the transforms that had no effect.
    log_idle: bool = False
    #: Keep our own frames in tracebacks.
    debug: bool = False
    #: After a failure, still register what was declared. For monitors that deploy nothing.
    finish_after_failure: bool = False
    #: Let pass what the official mocks do, such as two resources with one URN. Nothing deploys.
    lenient: bool = False
