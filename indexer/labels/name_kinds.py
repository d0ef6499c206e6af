"""Telling from an article's categories whether it is about a person, a body or a place."""

import re
from functools import lru_cache
from typing import Literal

from indexer.wiki.knowledge_base import KnowledgeBase

NameKind = Literal["person", "body", "place"]

# Only categories whose members are all instances: "Rivers of Peru", but not "Rivers".
_CATEGORIES = {
    "en": re.compile(
        r"""
          (?P<person>Living\ people$|\d+(?:s|\w\w-century)?\ (?:BC\ )?(?:births|deaths)$)
        | (?P<place>(?:Cities|Towns|Villages|Municipalities|Populated\ (?:coastal\ )?places|Capitals
              |Countries|Provinces|Regions|Counties|Districts|Rivers|Lakes|Mountains|Islands|Seas
              |Mountain\ ranges|Deserts|Cities\ and\ towns|County\ seats)\ (?:in|of|on)\ (?!fiction)
            | (?:Populated\ places|States\ and\ territories)\ established\ in\ |Continents$
            | Member\ states\ of\ the\ |States\ of\ (?:the\ )?(?!matter)(?-i:[A-Z]))
        | (?P<body>(?:.*\ )?(?:companies|organi[sz]ations|institutions|universities\ and\ colleges
              |political\ parties|musical\ groups|agencies|clubs|banks|museums|libraries|institutes)
            \ (?:established\ in|based\ in|listed\ on)\ )
        | (?P<product>\d+\ software$|(?:Newspapers|Publications|Awards)\ established\ in\ )
        """,
        re.VERBOSE | re.IGNORECASE,
    ),
    "de": re.compile(
        r"""
          (?P<person>(?:Mann|Frau)$|(?:Geboren|Gestorben)\ (?:im\ )?\d)
        | (?P<place>(?:Ort|Stadt|Gemeinde|Hauptstadt|Millionenstadt|Staat|Fluss|See|Berg|Gebirge
              |Insel|Landkreis|Region)\ (?:in|im)\ |Mitgliedstaat\ de[rs]\ |Insel\ \()
        | (?P<body>Gegründet\ \d|Unternehmensgründung\ \d|\w*[Uu]nternehmen\ \()
        """,
        re.VERBOSE,
    ),
}
# An overview such as "Rivers of Peru" is filed among the instances.
_OVERVIEW = re.compile(r"Lists? of |Liste |\w+s (?:and \w+ )?(?:of|in) [A-Zt]")


def name_kind(kb: KnowledgeBase, title: str) -> NameKind | None:
    """Give None for any other subject, and where the categories do not tell."""
    last_word = title.partition(" (")[0].rpartition(" ")[2]
    if kb.lang not in _CATEGORIES or last_word.islower() or (concept := kb.concept(title)) is None:
        return None
    kinds = {_category_kind(kb, number) for number in kb.categories.of_article[concept].tolist()}
    if "person" in kinds:
        return "person"
    if "place" in kinds and not _OVERVIEW.match(title):
        return "place"
    return "body" if "body" in kinds and "product" not in kinds else None


@lru_cache(100_000)
def _category_kind(kb: KnowledgeBase, category: int) -> str | None:
    found = _CATEGORIES[kb.lang].match(kb.categories.title(category))
    return found.lastgroup if found else None
