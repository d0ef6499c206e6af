"""From a page's wikitext to its sections, links and categories.

Every pattern is possessive or stops at the next bracket or line, so that unclosed markup costs no
more than other text.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote

from indexer.wiki.dumps.export import CATEGORIES, FILES, PORTALS, Site
from indexer.wiki.kinds import LinkType
from indexer.wiki.titles import normal_title
from indexer.wiki.wikitext import conventions, marks
from indexer.wiki.wikitext.tags import strip_tags
from indexer.wiki.wikitext.templates import strip_templates

# Letters that follow a link join its anchor: [[bus]]es. Scripts without spaces have no such rule.
_LINK = re.compile(r"\[\[([\x01-\x03]?)([^\[\]|\n]*+)(?:\|([^\[\]]*+))?\]\]([a-zß-öø-ɏά-ώа-џ]*+)")
# Most targets are ASCII words with single spaces, and none of # % & : _
_PLAIN_TITLE = re.compile(r"[!\"$'-9;-^`-~]++(?: [!\"$'-9;-^`-~]++)*+")
_CAPTION = r"(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])*+"
_MEDIA_ENDING = r"[^\[\]|:\n]{2,20}+:[^\[\]|\n]{1,240}\.(?:jpe?g|png|svg|gif|tiff?|og[gv]|webm) *+"
_OTHER_LANGUAGE = re.compile(r"(?:[a-z]{2,3}(?:-[a-z]++)*+|simple):")
_TABLE_OR_BARE_LINK = re.compile(
    r"\n(?:[ :]*+(?:\{\||[|!])[^\n]*+|[*#:;]++ *+\[\[[^\[\]]*+\]\] *+(?=\n))"
)
_LIST_ENTRY = re.compile(r"\n[*#]++ *+[\"„“]?\[\[([^\[\]|\n]++)")
_HEADING = re.compile(r"\n(=[^\n]*+)")
_LINE_BREAK = re.compile(r"<(?i:br|/?p|/?div|/?li|/?t[dhr])\b[^<>]*+>")
_HTML_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*+(?:[ /][^<>\n]*+)?>")
_WEB_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+([^\[\]\n]*+)\]")
_BARE_URL = re.compile(r"https?://[^\s\[\]|]*+")
_SWITCH = re.compile(r"__[^\W_a-z]{2,30}+(?:_[^\W_a-z]{2,30}+){0,3}+__")
_ENTITY = re.compile(r"&#?\w{1,10}+;")
_MARKED_TYPES = {marks.MAIN: LinkType.MAIN.value, marks.SEE_ALSO: LinkType.SEE_ALSO.value}


# The target as written (see `Scanner.title`), the anchor, a LinkType, and whether it is in prose.
# A plain tuple, since there are hundreds of millions.
Link = tuple[str, str, int, bool]


@dataclass(slots=True)
class ScannedPage:
    sections: list[str] = field(default_factory=list)  # plain text, each after its heading
    links: list[Link] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    entries: list[str] = field(default_factory=list)  # targets of links that begin a list item
    templates: set[str] = field(default_factory=set)
    is_disambiguation: bool = False


class Scanner:
    def __init__(self, site: Site) -> None:
        self._capitalise = site.capitalised
        local = {FILES: "File", CATEGORIES: "Category", PORTALS: "Portal"} | site.namespaces
        self._portals = local[PORTALS]
        canonical = {"category": local[CATEGORIES], "portal": self._portals}
        self._namespaces = canonical | {name.lower(): name for name in local.values()}
        self._category_prefix = local[CATEGORIES] + ":"
        files = rf" *+(?:file|image|{re.escape(local[FILES])}) *+:|{_MEDIA_ENDING}(?=[|\]])"
        self._file = re.compile(rf"\[\[(?=[^\[\]|:]*+:)(?i:{files})({_CAPTION})\]\]")

    def scan(self, wikitext: str) -> ScannedPage:
        text, templates = strip_templates(strip_tags(wikitext), self._portals)
        page = ScannedPage(templates=templates)
        page.is_disambiguation = _marks_disambiguation(text, templates)
        text = self._file.sub(lambda file: marks.only_links(file[1]), _strip_formatting(text))
        for heading, body, role in _sections(f"\n{text}\n"):
            if role in (LinkType.LEAD, LinkType.BODY):
                page.entries += _LIST_ENTRY.findall(body)
                body = _TABLE_OR_BARE_LINK.sub(lambda line: "\n" + marks.only_links(line[0]), body)
                prose = self._take_links(body, role, page).strip()
                if prose.strip(" \n*#:;"):
                    heading = self._take_links(heading, role, page)
                    page.sections.append(_unescape(f"{heading}\n{prose}".lstrip()))
            else:
                self._take_links(marks.only_links(body), role or LinkType.BODY, page)
        return page

    def title(self, target: str) -> str:
        """Give the title of the page that a link leads to."""
        if _PLAIN_TITLE.fullmatch(target):
            return target[0].upper() + target[1:] if self._capitalise else target
        target = _unescape(unquote(target) if "%" in target else target).partition("#")[0]
        if ":" in target:
            target = target.strip().removeprefix(":")
            prefix, _, rest = target.partition(":")
            if namespace := self._namespaces.get(prefix.replace("_", " ").strip().lower()):
                return f"{namespace}:{normal_title(rest, capitalise=self._capitalise)}"
        return normal_title(target, capitalise=self._capitalise)

    def category(self, target: str) -> str | None:
        """Give the category that a link leads to, without its namespace."""
        title = self.title(target)
        is_category = title.startswith(self._category_prefix)
        return title[len(self._category_prefix) :] or None if is_category else None

    def _take_links(self, text: str, role: LinkType, page: ScannedPage) -> str:
        """Add the text's links to the page, and give the text that a reader sees."""
        pieces = _LINK.split(text)
        shown, usual_type = [pieces[0]], role.value
        fields, add_link = iter(pieces[1:]), page.links.append
        for mark, target, label, trail, after in zip(*[fields] * 5, strict=True):
            if ":" in target and not target.lstrip().startswith(":"):
                if category := self.category(target):
                    page.categories.append(category)
                    shown += trail, after
                    continue
                if label is None and _OTHER_LANGUAGE.match(target):
                    shown += trail, after
                    continue
            anchor = label or target.removeprefix(":")
            if mark:
                shown += trail, after
                add_link((target, _unescape(anchor), _MARKED_TYPES.get(mark, usual_type), False))
            else:
                anchor += trail
                shown += anchor, after
                add_link((target, _unescape(anchor) if "&" in anchor else anchor, usual_type, True))
        return "".join(shown)


def _marks_disambiguation(text: str, templates: set[str]) -> bool:
    return (
        not templates.isdisjoint(conventions.DISAMBIGUATION_TEMPLATES)
        or "__DISAMBIG__" in text
        # {{Species Latin name disambiguation}}, but not {{Italic disambiguation}}
        or any(
            name.endswith(" disambiguation") and not name.startswith(("italic", "r ", "needs"))
            for name in templates
        )
    )


def _strip_formatting(text: str) -> str:
    text = text.replace("'''", "").replace("''", "")
    if "<" in text:
        text = _HTML_TAG.sub("", _LINE_BREAK.sub(" ", text))
    if "//" in text:
        text = _BARE_URL.sub("", _WEB_LINK.sub(r"\1", text))
    return _SWITCH.sub("", text) if "__" in text else text


def _sections(text: str) -> Iterator[tuple[str, str, LinkType | None]]:
    """Give each heading and body, with the type of its links: None in references and the like."""
    pieces = _HEADING.split(text)
    yield "", pieces[0] + "\n", LinkType.LEAD
    role: LinkType | None = LinkType.BODY
    role_level = 0
    for line, body in zip(pieces[1::2], pieces[2::2], strict=True):
        level, heading = len(line) - len(line.lstrip("=")), line.strip("= \t\r")
        if role == LinkType.BODY or level <= role_level:  # subsections inherit the other roles
            role, role_level = _role(heading.lower()), level
        yield heading, body + "\n", role


def _role(heading: str) -> LinkType | None:
    if heading in conventions.SEE_ALSO_HEADINGS:
        return LinkType.SEE_ALSO
    return None if heading in conventions.APPENDIX_HEADINGS else LinkType.BODY


def _unescape(text: str) -> str:
    if "&" not in text:
        return text
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).replace("\xad", "")
