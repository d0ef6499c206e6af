"""What the parts of the API share: a collection, its choice of knowledge bases, and taggers."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from indexer.api.wiki_choice import WikiChoice
from indexer.api.workspace import StrPath, Workspace, listed
from indexer.documents.tree import Document
from indexer.store.profile import Profile
from indexer.tagging.result import Tagging
from indexer.wiki.knowledge_base import KnowledgeBase

if TYPE_CHECKING:
    from indexer.tagging.suggesters import Suggesters

_POOLS = 16  # ways of tagging whose taggers are kept, with their caches


class Context:
    """One open collection, with a pool of taggers. Threads may share it."""

    def __init__(
        self,
        workspace: Workspace,
        name: str,
        wikis: StrPath | Sequence[StrPath] | None = None,
        jobs: int | None = None,
        progress: bool = False,
    ) -> None:
        """`wikis` are as for --wiki. With `progress`, long work says so on standard error."""
        self.workspace, self.jobs, self.progress = workspace, jobs, progress
        self.collection = workspace.collection(name)
        self.choice = WikiChoice(workspace, self.collection, listed(wikis or ()), jobs, progress)
        self._idle_taggers = lru_cache(_POOLS)(_new_pool)

    def wikis(self) -> dict[str, KnowledgeBase]:
        """Give the collection's own, and for other languages those given or else the largest."""
        versions = self.choice.for_storing().wikis
        return {lang: self.collection.open_wiki(wiki) for lang, wiki in versions.items()}

    def tag_many(
        self, documents: Sequence[Document], profile: Profile, explain: bool = False
    ) -> list[Tagging]:
        """Give full rankings, with the labels under the cut. Each thread borrows a tagger."""
        idle = self._idle_taggers(
            self.collection.schemes(profile), profile.settings, profile.encoder
        )
        try:
            tagger = idle.pop()
        except IndexError:
            tagger = self.collection.new_tagger(profile)
        taggings = tagger.tag_many(documents, explain)
        idle.append(tagger)
        return taggings

    def tag(self, document: Document, explain: bool = False) -> Tagging:
        """Give the full rankings that the collection would store."""
        return self.tag_many([document], self.choice.for_storing(), explain)[0]


def _new_pool(*cache_key: object) -> "list[Suggesters]":
    return []
