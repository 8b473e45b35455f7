"""Loads generated provider SDKs a class at a time.

An ordinary `import pulumi_aws.ec2` runs hundreds of modules and defines thousands of classes, of
which a program uses a dozen. With this loader the import still creates every module and runs every
import statement, in the ordinary order. What it puts off is the `class` and `def` statements, each
until somebody asks for the name that it defines.

`forms` decides which files that is safe for. Any other file is imported by Python as usual.
`finder` is the import hook, `namespace` makes a module look complete while it is not, and
`definitions` runs the statements that were put off. `index` remembers the forms between runs.

Nothing else in pulumi_like depends on whether the loader is on.
"""

from pulumi_like._loader.finder import SWITCH, install, uninstall

__all__ = ["SWITCH", "install", "uninstall"]
