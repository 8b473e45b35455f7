"""Getting schemas from files, and from providers that are written with `pulumi_like.provider`."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable

from pulumi_like._diff.readers import DiffError, read_schema
from pulumi_like._diff.schemas import Schemas


def load_schemas(sources: Iterable[object]) -> Schemas:
    """Each source is a JSON file, a `Provider`, or a plugin's folder. Raises `DiffError`."""
    schemas = Schemas()
    for source in sources:
        if isinstance(source, str | os.PathLike) and not os.path.isdir(source):
            read_schema(source, schemas)
        else:
            schemas.add(json.loads(_schema_of(source)))
    return schemas


def _schema_of(provider: object) -> str:
    from pulumi_like.provider._embedded import schema_of  # most comparisons need none of that

    try:
        return schema_of(provider)
    except Exception as error:  # loading a folder runs its code
        raise DiffError(f"{provider} gives no schema: {type(error).__name__}: {error}") from error
