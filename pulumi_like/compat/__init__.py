"""Run code written for the official `pulumi` package, such as provider SDKs, on pulumi_like.

The language host, `pulumi-like preview` and the test harness switch this on by themselves.
Anywhere else, call `install()` before anything imports `pulumi`.
"""

from pulumi_like.compat._importing.switch import OfficialPackageLoadedError, install, installed

__all__ = ["OfficialPackageLoadedError", "install", "installed"]
