"""Imports all that the killed commands need, once for all of them."""

from importlib import import_module
from pkgutil import walk_packages

import indexer

for module in walk_packages(indexer.__path__, "indexer."):
    if not module.name.startswith(("indexer.__main__", "indexer.web", "indexer.wiki.building")):
        import_module(module.name)
for name in ("tests.kills.killing", "filelock", "opensearchpy", "pytest", "tqdm"):
    import_module(name)
