"""What `import pulumi` gives: pulumi_like, with the wider `runtime` of the official package.

To make type checkers see it so too, put this line in a file `pulumi.pyi` beside the program::

    from pulumi_like.compat.pulumi import *
"""

from pulumi_like import *  # noqa: F403
from pulumi_like import __all__ as __all__
from pulumi_like.compat import runtime as runtime  # type: ignore[no-redef]
