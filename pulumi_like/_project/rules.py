"""The names of outside rules, as a project's options and the environment give them."""

from __future__ import annotations

import os


def rule_names(value: object) -> tuple[str, ...]:
    """The names in a list, or in a text that separates them with commas.

    Raises:
        ValueError: The value is neither.
    """
    names = value.split(",") if isinstance(value, str) else value
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise ValueError(
            f"the runtime option 'rules' must be module:function or a list of those, not {value!r}"
        )
    return tuple(name.strip() for name in names if name.strip())


def named_by_environment() -> tuple[str, ...]:
    """The rules that a CI job asks of every program that it runs."""
    return rule_names(os.environ.get("PULUMI_LIKE_RULES", ""))


def located(name: str, directory: str | os.PathLike[str]) -> str:
    """`file.py:function` with its path made absolute from `directory`. Other names stay."""
    return os.path.join(os.path.abspath(directory), name) if ".py:" in name else name
