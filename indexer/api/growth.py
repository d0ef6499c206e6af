"""Growing a collection's lexicons over a sequence of corpora."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from indexer.api.context import Context
from indexer.api.documents import read_paths
from indexer.api.workspace import StrPath, listed
from indexer.documents.body import language_of
from indexer.documents.tree import Document, Failure
from indexer.errors import NotFoundError, UsageError
from indexer.language.keys import word_key
from indexer.lexicons.corpus import Corpus, Text
from indexer.lexicons.growing import Round, grow_round
from indexer.lexicons.seed_files import read_seeds, read_terms
from indexer.lexicons.seeds import category_seeds, check_count, merge_seeds
from indexer.lexicons.settings import LexiconSettings
from indexer.lexicons.terms import COLLECTION, OWN, Lexicon, Proposal, term_key, tidy
from indexer.progress import OnProgress, tracked
from indexer.sources.roots import Roots, file_hash
from indexer.store.collection import Collection
from indexer.store.withdrawals import Withdrawals

Seeds = StrPath | Mapping[str, str | Sequence[str]]
# A file or folder, a list of them, or "collection:NAME".
CorpusSource = StrPath | Sequence[StrPath]


@dataclass(slots=True)
class Growth:
    rounds: list[Round] = field(default_factory=list)
    # All rounds' proposals, best first; or, in their own order, the listed terms.
    terms: list[Proposal] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)  # files that could not be read
    dropped_seeds: list[str] = field(default_factory=list)  # stored, but not among the new ones
    changed_documents: int = 0  # whose `theme` facet changed

    @property
    def learnt(self) -> bool:
        """Whether any corpus held enough seeds of any theme."""
        return any(result.threshold is not None for result in self.rounds)


class Grower:
    """One run. It changes `lexicon` in memory, and stores nothing."""

    def __init__(
        self, context: Context, lexicon: Lexicon, settings: LexiconSettings, report: OnProgress
    ) -> None:
        self._context, self._lexicon, self._settings = context, lexicon, settings
        self._growth, self._report = Growth(), report

    def set_seeds(self, seeds: Seeds | None, categories: Sequence[str], add: bool) -> None:
        """Take these seeds and the categories' articles; with `add` or no seeds, the stored too."""
        stored = self._lexicon.seeds
        pairs = [(x.term, x.themes) for x in stored.values()] if add or seeds is None else []
        if isinstance(seeds, Mapping):
            pairs += [(term, listed(themes)) for term, themes in seeds.items() if term.strip()]
        elif seeds is not None:
            pairs += read_seeds(Path(seeds))
        for category in categories:
            pairs += category_seeds(self._context.wikis().values(), category)
        merged = merge_seeds(pairs)
        self._growth.dropped_seeds = [stored[key].term for key in stored if key not in merged]
        self._lexicon.set_seeds(merged)
        if not self._lexicon.themes():
            raise UsageError("There are no seeds. Give a file of them, or --category.")

    def grow(
        self,
        corpora: Sequence[CorpusSource],
        terms: StrPath | Sequence[str] | None,
        on_round: Callable[[Round], object],
    ) -> Growth:
        asked = read_terms(Path(terms)) if isinstance(terms, str | os.PathLike) else terms
        check_count(asked or (), "listed terms")
        named = [self._named(listed(corpus)) for corpus in corpora]
        found: dict[str, Proposal] = {}
        self._drop_proposals({name for name, _ in named})
        for name, paths in named:
            corpus = Corpus(self._texts(paths), self._settings.lang)
            self._report("Learning", 0, 0)
            settled = {key for key, proposal in found.items() if proposal.themes}
            left = asked and [tidy(x) for x in asked if term_key(x) not in settled and x.strip()]
            kb = self._context.wikis().get(corpus.lang)
            result, quoted = grow_round(self._lexicon, corpus, name, kb, left, self._settings)
            self._lexicon.add_round(result.proposals, result.seeds, quoted)
            found |= {term_key(proposal.term): proposal for proposal in result.proposals}
            self._growth.rounds.append(result)
            on_round(result)
        best_first = sorted(found.values(), key=lambda x: -max(x.scores.values(), default=0))
        self._growth.terms = best_first if asked is None else self._answers(asked, found)
        return self._growth

    def _drop_proposals(self, names: set[str]) -> None:
        """A corpus that is read again starts afresh, so that a repeated run gives the same.

        A proposal with a decision stays, so that it waits for review again after an undo.
        """
        self._lexicon.proposals = {
            key: proposal
            for key, proposal in self._lexicon.proposals.items()
            if proposal.corpus not in names
            or key in self._lexicon.decisions
            or self._settings.lang not in (None, proposal.lang)
        }

    def _answers(self, asked: Iterable[str], found: dict[str, Proposal]) -> list[Proposal]:
        answers = []
        for term in dict.fromkeys(asked):
            if self._lexicon.is_given(key := term_key(term)):
                themes = self._lexicon.given_themes(key)
                answers.append(Proposal(term, themes, dict.fromkeys(themes, 1.0)))
            else:
                answers.append(replace(found.get(key) or Proposal("", [], {}), term=term))
        return answers

    def _named(self, paths: list[StrPath]) -> tuple[str, list[str]]:
        """Check a corpus before any work is done, and give the name that it is remembered by."""
        parts = [os.fspath(path) for path in paths]
        for part in parts:
            if part.startswith(COLLECTION):
                self._context.workspace.collection(part.removeprefix(COLLECTION)).require()
            elif part != "-" and not Path(part).exists():
                raise NotFoundError(f"{part}: there is no such file or folder.")
        full = sorted(x if x.startswith(COLLECTION) else str(Path(x).resolve()) for x in parts)
        if not full:
            raise UsageError("A corpus needs at least one path.")
        if len(full) == 1:
            return full[0], parts
        digest = word_key("\n".join(full))
        return f"{full[0]} and {len(full) - 1} more ({digest:016x})", parts

    def _texts(self, parts: list[str]) -> Iterator[Text]:
        for part in parts:
            if part.startswith(COLLECTION):
                collection = self._context.workspace.collection(part.removeprefix(COLLECTION))
                name = OWN if collection.name == self._context.collection.name else collection.name
                entries = tracked(collection.scan(), "Reading", collection.count(), self._report)
                yield from (Text.of(entry, name) for entry in entries)
        if not (files := [part for part in parts if not part.startswith(COLLECTION)]):
            return
        likely, is_withdrawn = tuple(self._context.wikis()), _withdrawn(self._context.collection)
        for document in tracked(
            read_paths(files, jobs=self._context.jobs), "Reading", 0, self._report
        ):
            if isinstance(document, Failure):
                self._growth.failures.append(document)
            elif not is_withdrawn(document):
                yield Text(language_of(document, likely), document.title, document.text)


def _withdrawn(collection: Collection) -> Callable[[Document], bool]:
    """Give a test for whether a document read from a file is one that the collection withdrew."""
    holdings = [withdrawal.holding for withdrawal in Withdrawals(collection).all()]
    record_ids = {x.id for x in holdings if x.kind == "record"}
    files, roots = [x for x in holdings if x.kind == "file"], collection.profile().roots
    paths = {Roots(roots).locate(x.file, x.place) for x in files if x.root in roots}
    hashes = {x.hash for x in files}

    def is_withdrawn(document: Document) -> bool:
        if document.format == "record":
            return document.id in record_ids
        if not (files and (path := Path(document.id)).is_file()):
            return False
        return path.resolve() in paths or file_hash(path) in hashes

    return is_withdrawn
