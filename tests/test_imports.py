"""No module imports itself by way of others, even inside a function or only for its types."""

from graphlib import TopologicalSorter

import grimp


def test_imports_make_no_circle():
    graph = grimp.build_graph("puzzlesat", "puzzlesat_cli", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100
