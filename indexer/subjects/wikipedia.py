"""Tying concepts to a knowledge base's articles, for their synonyms, translations and senses."""

import re
from collections import Counter
from collections.abc import Sequence
from urllib.parse import unquote

from indexer.subjects.concepts import Concept, Kind, Name
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.titles import without_qualifier

_ITEM = re.compile(r"https?://(?:www\.)?wikidata\.org/(?:entity|wiki)/(Q\d+)")
_PAGE = re.compile(r"https?://(?:(\w+)\.)?(?:wikipedia\.org/wiki|dbpedia\.org/resource)/(.+)")
_SYNONYMS, _CONTEXT = 6, 25
_SHORTEST = 4


def tie_to_articles(concepts: Sequence[Concept], wikis: Sequence[KnowledgeBase]) -> None:
    """Add what the articles know to the concepts, whose languages are settled."""
    live = [concept for concept in concepts if not concept.is_deprecated]
    if not (wikis and live):
        return
    # The vocabulary's own names come first: a synonym that is one of them would mislead.
    taken = {without_qualifier(name.text).casefold() for it in live for name in it.names}
    preferred = ({text for kind, _, text in it.names if kind == Kind.PREFERRED} for it in live)
    labels = Counter(without_qualifier(text) for texts in preferred for text in texts)
    for concept in live:
        found = {kb: article for kb in wikis if (article := _article(concept, kb)) is not None}
        if not found:
            continue
        if item := next(filter(None, (kb.wikidata(it) for kb, it in found.items())), None):
            others = ((kb, kb.concept_by_wikidata(item)) for kb in wikis if kb not in found)
            found |= {kb: article for kb, article in others if article is not None}
        is_homonym = any(labels[without_qualifier(name.text)] > 1 for name in concept.names)
        for kb, article in found.items():
            concept.inlinks = max(concept.inlinks, int(kb.inlink_counts[article]))
            for text in (kb.title(article), *kb.synonyms(article, _SYNONYMS)):
                text = without_qualifier(text)
                if len(text) >= _SHORTEST and text.casefold() not in taken:
                    concept.names.append(Name(Kind.WIKIPEDIA, kb.lang, text))
            if is_homonym:
                concept.context += tuple(map(kb.terms.text, kb.article_terms[article][:_CONTEXT]))


def _article(concept: Concept, kb: KnowledgeBase) -> int | None:
    """Go by a mapping, or else by the preferred label with its qualifier."""
    for uri in concept.mappings:
        article = None
        if item := _ITEM.fullmatch(uri):
            article = kb.concept_by_wikidata(item[1])
        elif (page := _PAGE.fullmatch(uri)) and (page[1] or "en") == kb.lang:
            article = kb.concept(unquote(page[2]))
        if article is not None:
            return article
    for kind, lang, text in concept.names:
        if kind == Kind.PREFERRED and lang == kb.lang:
            return kb.concept(text.replace("<", "(").replace(">", ")"))
    return None
