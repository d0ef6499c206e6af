"""Tagging without storing, and measuring it against labelled records."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from indexer.api.batching import Labeller, label_in_batches
from indexer.api.context import Context
from indexer.api.documents import read_paths
from indexer.api.workspace import DEFAULT_COLLECTION, StrPath, Workspace, listed
from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.documents.plain import parse_text
from indexer.documents.tree import Document, Failure
from indexer.encoder.version import default_jobs
from indexer.errors import IndexerError
from indexer.labels.scheme import Scheme
from indexer.store.lowering import cut_tagging
from indexer.store.profile import Profile
from indexer.tagging.blocklist import warn_of_unknown_blocks
from indexer.tagging.result import Tagging
from indexer.tagging.settings import TaggingSettings, as_settings
from indexer.tagging.tagger import BATCH_CHARACTERS, BATCH_DOCUMENTS
from indexer.wiki.sections import SectionSearch

if TYPE_CHECKING:
    from indexer.evaluation.scores import Score


@dataclass(frozen=True, slots=True)
class Choices:
    """The keywords that these functions share, named after the command line's options.

    Knowledge bases and settings that are not given are the collection's.
    """

    wikis: StrPath | Sequence[StrPath] | None = None
    settings: TaggingSettings | StrPath | None = None
    collection: str = DEFAULT_COLLECTION
    url: str | None = None
    home: StrPath | None = None
    jobs: int | None = None
    progress: bool = False
    min_weight: float | None = None
    schemes: Sequence[Scheme] = ()
    vocabs: str | Sequence[str] = ()  # beside the collection's


@dataclass(slots=True)
class Evaluation:
    scores: "list[Score]"
    failed: list[Failure] = field(default_factory=list)


def tag_text(text: str, *, title: str = "", explain: bool = False, **choices: Any) -> Tagging:
    """Tag one text. For many, `open_library().tag` keeps its caches between calls."""
    [tagging] = _tag([parse_text(text, title)], explain, Choices(**choices))
    if isinstance(tagging, Failure):
        raise IndexerError(tagging.reason)
    return tagging


def tag_paths(
    paths: StrPath | Iterable[StrPath],
    *,
    columns: ReadOptions = DEFAULT_OPTIONS,
    metadata: StrPath | None = None,
    explain: bool = False,
    **choices: Any,
) -> Iterator[Tagging | Failure]:
    """Tag files, folders and records, in order. No bad file ends the run."""
    chosen = Choices(**choices)
    documents = read_paths(listed(paths), columns, metadata=metadata, jobs=chosen.jobs)
    return _tag(documents, explain, chosen)


def evaluate(
    gold: StrPath, *, k: int | None = None, columns: ReadOptions = DEFAULT_OPTIONS, **choices: Any
) -> Evaluation:
    """Score tagging against records that have `tags`, `articles`, `categories` or `subjects`."""
    from indexer.evaluation.gold import read_gold
    from indexer.evaluation.scores import Scoreboard

    uncut = replace(Choices(**choices), min_weight=0)
    with Workspace(uncut.home, uncut.url, uncut.schemes) as workspace:
        profile = (collection := workspace.collection(uncut.collection)).profile()
        profile.vocabs |= workspace.versions_of(listed(uncut.vocabs))
        records, failed = read_gold(Path(gold), columns, collection.all_schemes(profile).others)
    board = Scoreboard(k)
    needs_wiki = any(record.needs_wiki for record in records)
    taggings = _tag((record.document for record in records), False, uncut, needs_wiki)
    for record, tagging in zip(records, taggings, strict=True):
        if isinstance(tagging, Failure):
            failed.append(tagging)
            continue
        board.add_subjects(tagging, record.subjects)
        if tagging.wiki:
            board.add(tagging, record.labels)
        elif record.needs_wiki:
            failed.append(Failure(tagging.id, f'no knowledge base for language "{tagging.lang}"'))
    return Evaluation(board.scores(), failed)


def _tag(
    items: Iterable[Document | Failure], explain: bool, choices: Choices, with_wikis: bool = True
) -> Iterator[Tagging | Failure]:
    with Workspace(choices.home, choices.url, choices.schemes) as workspace:
        context = Context(
            workspace, choices.collection, choices.wikis, choices.jobs, choices.progress
        )
        profile = _profile(context, choices, with_wikis)
        wikis = context.collection.schemes(profile).wikis.all()
        warn_of_unknown_blocks(wikis, profile.settings)
        for kb in wikis:
            SectionSearch(kb, workspace.engine).load(choices.progress)
        start = partial(_start_tagger, workspace, choices.collection, profile, explain)
        jobs = choices.jobs or default_jobs(profile.encoder)
        yield from label_in_batches(items, start, jobs, BATCH_DOCUMENTS, BATCH_CHARACTERS)


def _profile(context: Context, choices: Choices, with_wikis: bool) -> Profile:
    settings = None if choices.settings is None else as_settings(choices.settings)
    vocabs = context.workspace.versions_of(listed(choices.vocabs))
    profile = replace(context.collection.profile(), wikis={})
    if with_wikis:  # a vocabulary can do without
        profile = context.choice.for_reading(may_lack=bool(vocabs or profile.vocabs))
    profile.vocabs |= vocabs
    return replace(profile, settings=(settings or profile.settings).with_cut(choices.min_weight))


def _start_tagger(
    workspace: Workspace, name: str, profile: Profile, explain: bool
) -> Labeller[Tagging]:
    collection = workspace.collection(name)
    tagger, schemes = collection.new_tagger(profile), collection.schemes(profile)

    return lambda documents: (
        cut_tagging(uncut, collection, schemes, profile.settings.min_weight)
        for uncut in tagger.tag_many(documents, explain)
    )
