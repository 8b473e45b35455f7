"""What the tests share: the real CLI, child processes, optional tools and the docs' code."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
