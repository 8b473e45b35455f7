"""What the layer contracts cannot say: how tangled the modules within one layer are."""

import sys

import pytest


@pytest.mark.skipif(sys.version_info < (3, 11), reason="import-linter needs Python 3.11")
@pytest.mark.needs(packages=["grimp"])
def test_no_circle_of_imports_has_more_than_ten_files():
    import grimp

    graph = grimp.build_graph("pulumi_like", cache_dir=None)  # with imports of types
    circles = {
        frozenset(
            {module} | (graph.find_upstream_modules(module) & graph.find_downstream_modules(module))
        )
        for module in graph.modules
    }
    assert len(largest := max(circles, key=len)) <= 10, sorted(largest)
