"""The public Python interface. Start with `open_library`; docs/python.md is the guide.

Names are imported when they are first used, so that a command loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from indexer.api.documents import read_paths as read_paths
    from indexer.api.kibana import install_kibana as install_kibana
    from indexer.api.library import Library as Library
    from indexer.api.library import list_collections as list_collections
    from indexer.api.library import open_library as open_library
    from indexer.api.relatedness import related_pairs as related_pairs
    from indexer.api.suggesting import suggest_subjects as suggest_subjects
    from indexer.api.tagging import evaluate as evaluate
    from indexer.api.tagging import tag_paths as tag_paths
    from indexer.api.tagging import tag_text as tag_text
    from indexer.api.training import train_vocabulary as train_vocabulary
    from indexer.api.vocabularies import list_vocabularies as list_vocabularies
    from indexer.api.vocabularies import load_vocabulary as load_vocabulary
    from indexer.api.vocabularies import remove_vocabulary as remove_vocabulary
    from indexer.api.vocabularies import vocabulary_gaps as vocabulary_gaps
    from indexer.api.wikis import build_wiki as build_wiki
    from indexer.api.wikis import fetch_wiki as fetch_wiki
    from indexer.api.wikis import list_wikis as list_wikis
    from indexer.api.wikis import remove_wiki as remove_wiki
    from indexer.documents.options import ReadOptions as ReadOptions
    from indexer.documents.tree import Deletion as Deletion
    from indexer.documents.tree import Document as Document
    from indexer.documents.tree import Failure as Failure
    from indexer.errors import IndexerError as IndexerError
    from indexer.labels.label import Label as Label
    from indexer.labels.scheme import Scheme as Scheme
    from indexer.lexicons.settings import LexiconSettings as LexiconSettings
    from indexer.shelves.settings import ShelfSettings as ShelfSettings
    from indexer.sources.protocol import Checkpoint as Checkpoint
    from indexer.sources.protocol import Listing as Listing
    from indexer.sources.protocol import Source as Source
    from indexer.tagging.settings import TaggingSettings as TaggingSettings

_MODULES = {
    "api.documents": ["read_paths"],
    "api.kibana": ["install_kibana"],
    "api.library": ["Library", "list_collections", "open_library"],
    "api.relatedness": ["related_pairs"],
    "api.suggesting": ["suggest_subjects"],
    "api.tagging": ["evaluate", "tag_paths", "tag_text"],
    "api.training": ["train_vocabulary"],
    "api.vocabularies": [
        "list_vocabularies",
        "load_vocabulary",
        "remove_vocabulary",
        "vocabulary_gaps",
    ],
    "api.wikis": ["build_wiki", "fetch_wiki", "list_wikis", "remove_wiki"],
    "documents.options": ["ReadOptions"],
    "documents.tree": ["Deletion", "Document", "Failure"],
    "errors": ["IndexerError"],
    "labels.label": ["Label"],
    "labels.scheme": ["Scheme"],
    "lexicons.settings": ["LexiconSettings"],
    "shelves.settings": ["ShelfSettings"],
    "sources.protocol": ["Checkpoint", "Listing", "Source"],
    "tagging.settings": ["TaggingSettings"],
}
_MODULE_OF = {name: module for module, names in _MODULES.items() for name in names}


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"indexer.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_MODULE_OF)
