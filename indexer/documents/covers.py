"""Recognising the sheet that a repository or publisher puts in front of a paper."""

import re
from collections.abc import Iterable

from indexer.documents.headings import section_role

_NOTICES = re.compile(
    r"repositor(?:y|ium)|dokumentenserver|publikationsserver|open access archive|research online"
    r"|(?:accepted|author['’]?s?|peer.reviewed|published|final|submitted) (?:manuscript|version)"
    r"|post-?print|zweitveröffentlichung|downloaded from|take.?down|general rights"
    r"|copyright and reuse"
    r"|terms (?:and|&) conditions|terms of use|nutzungsbedingungen|private (?:study|research)"
    r"|breaches copyright|copyright (?:holders?|owners?)|moral rights|urheberrecht|commercial gain"
    r"|(?:recommended|suggested) citation|citation for (?:the )?published|to cite this|please cite"
    r"|empfohlene zitierung|zitiervorschlag|stable url|your use of|submit your article"
    r"|follow this and additional|brought to you|accepted for inclusion|see discussions, stats"
    r"|all content following this page|multi-disciplinary open|to link to this|hal id"
)
_MAX_CHARACTERS, _PROSE_CHARACTERS = 4000, 400


def is_cover_sheet(paragraphs: Iterable[str]) -> bool:
    """Tell a first page that has several notices about the copy, and none of the work's text."""
    notices, size, is_abstract = set[str](), 0, False
    for text in paragraphs:
        found = _NOTICES.findall(text[:_MAX_CHARACTERS].lower())
        notices.update(found)
        is_work = len(text) > _PROSE_CHARACTERS and not found and not is_abstract
        if (size := size + len(text)) > _MAX_CHARACTERS or is_work or section_role(text) == "body":
            return False
        is_abstract = section_role(text) == "abstract"
    return len(notices) >= (2 if size < 1000 else 3)
