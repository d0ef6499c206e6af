"""The authors, year and DOI that a first page shows. In doubt it gives none."""

import datetime
import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple, Self

from indexer.documents.bylines import byline, in_usual_case
from indexer.documents.characters import one_line
from indexer.documents.headings import TITLE_PAGE, heading_number, named_heading, section_role
from indexer.documents.identifiers import dois_in
from indexer.documents.titles import SOURCE_LINE
from indexer.documents.tree import Document

_PAGE_CHARACTERS, _PAGE_LINES, _LINES_TO_BYLINE = 4000, 60, 5
_BY = re.compile(
    r"(?i)(?:(?:written|submitted|presented|prepared|vorgelegt|eingereicht|verfasst) )?(?:by|von)\b"
    r":?\s*|(?:authors?|author\(s\)|autor(?:in|en)?|verfasser(?:in)?)\s*(?::\s*|$)"
)
_OTHER_ROLE = re.compile(
    r"(?i)supervis|advis[oe]r|committee|examiner|edit(?:ed|ors?)\b|reviewed|translat|betreu"
    r"|gutachter|prüfer|herausge|übersetz|dekan|^(?:to|for|an|für)\b:?$|^(?:to|cc|an):"
)
_AFFILIATION = re.compile(
    r"(?i)@|universi|institut|department|college|school of|faculty|hochschule|fakultät|laborator"
)
_YEAR = r"(?<![\d./-])(1[6-9]\d\d|20\d\d)(?![\d/]|[-–.]\d)"
_MONTH = (
    r"(?:(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
    r"(?:uary?|ruary?|ch|z|il|[eiy]|ust|t|tember|ober|ember)?\b\.?|spring|summer|autumn|fall|winter)"
)
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_DATE = (
    rf"(?:(?:{_DAY} )?{_MONTH},? (?:{_DAY},? )?{_YEAR}|\d\d?\. ?\d\d?\. ?(\d{{4}})"
    r"|(\d{4})-\d\d-\d\d)"
)
_PUBLISHED = re.compile(
    r"(?i)\b(?:published|publication date|date of publication|publication year|veröffentlicht"
    rf"|erschienen|erscheinungsjahr)(?: online| on| am| in)*:? (?:{_DATE}|{_YEAR})"
)
_COPYRIGHT = re.compile(rf"(?i)(?:©[^\d©]{{0,40}}|\bcopyright(?: \(c\))? |^\(c\) ){_YEAR}")
_ARXIV = re.compile(rf"(?i)arXiv:\S+ +\[\S+\] +{_DATE}")
_DATE_LINE = re.compile(
    r"(?i)(?:(?:date|datum|stand|submitted|eingereicht|abgabe\w*)(?: on| am| in| im)?:? "
    rf"|[^:]{{1,40}}, (?:den |im )?|\()?{_DATE}\)?\.?"
)
_PLACE_AND_YEAR = re.compile(rf"(?:[A-ZÄÖÜ][^\W\d]+(?: [A-Z]\w+)?,? )?{_YEAR}")
_OTHER_DATE = re.compile(
    r"(?i)receiv|accept|revis|download|access|retriev|deposit|printed|born|geb\b|geboren|founded"
    r"|eingegangen|angenommen|abgerufen|heruntergeladen|since|seit|deadline|until"
)
_CITE = re.compile(r"(?i)\bcitation\b|\bcite (?:this|as)|reference format|zitier")
_DOI_LINE = re.compile(r"(?i)(?:^|\| )(?:\S*doi\b|digital object identifier|10\.\d{4})|\bdoi: ?10")
_FILLER_DOI = re.compile(r"nnnn|xxxx|1122445|/\D*$|[/-]$")


class FrontLine(NamedTuple):
    text: str
    style: object = None  # equal for lines in the same type


class FrontPage(NamedTuple):
    outer: Sequence[str] = ()  # the lines above the title and in the margins
    lines: Sequence[FrontLine] = ()  # those after the title
    has_title: bool = False

    @classmethod
    def of(cls, document: Document) -> Self:
        """Take the opening of a document that has no pages."""
        blocks = takewhile(lambda block: block.start < _PAGE_CHARACTERS, document.blocks)
        texts = (document.text[b.start : min(b.end, _PAGE_CHARACTERS)] for b in blocks)
        lines = [line for text in texts for line in text.split("\n") if line][:_PAGE_LINES]
        title = document.title.lower()
        ends = (n for n, it in enumerate(lines, 1) if len(it) > 3 and title.endswith(it.lower()))
        end = next(ends, 0)
        return cls(lines[: max(end - 1, 0)], list(map(FrontLine, lines[end:])), end > 0)

    def authors(self, claimed: Iterable[str] = ()) -> list[str]:
        """Give the byline's names, or else those of the file's own claim that the page shows."""
        front = self._front()
        page = " ".join([*self.outer, *(line.text for line in front)]).lower()
        labelled = {it.text[by.end() :] for it in self.lines if (by := _BY.match(it.text))}
        shown = [name for name in claimed if name in labelled or _is_shown(name, page)]
        for at, line in enumerate(front):
            if _OTHER_ROLE.search(line.text):
                break
            label = _BY.match(line.text)
            is_labelled = bool(label or (at and _BY.fullmatch(front[at - 1].text)))
            if not (is_labelled or (self.has_title and at < _LINES_TO_BYLINE)):
                continue
            if at and not is_labelled and _AFFILIATION.search(front[at - 1].text):
                continue  # a town or a country
            found = byline(line.text[label.end() if label else 0 :], is_labelled)
            after = front[at + 1].text if front[at + 1 :] else ""
            # Without type to go by, a name alone may be a caption or a quotation's source.
            is_likely = found and found.is_likely and (line.style is not None or at == 0)
            if found and (found.is_sure or is_likely or _is_backed(found.names[0], after, shown)):
                names = [*found.names, *_further_names(front[at:])]
                return list(dict.fromkeys(map(in_usual_case, names)))
        return shown

    def year(self) -> int | None:
        """Take the source's citation, else a stated publication, the copyright or a date line."""
        front, texts = [line.text for line in self._front()], self._before_references()
        sources = [it for it in (*self.outer, *front) if SOURCE_LINE.search(it)]
        sources += [it for it in self._citations() if not _PUBLISHED.search(it)]
        own = [it for it in (*self.outer, *front) if not _OTHER_DATE.search(it)]
        own = [part for it in own for part in it.split("\t")]
        is_title_page = len(front) == len(self.lines) or TITLE_PAGE.search(" ".join(front).lower())
        tiers = (
            (_cited_year(it) for it in sources if not _OTHER_DATE.search(it)),
            (
                found
                for it in texts
                if not _is_running_text(it)
                for found in _PUBLISHED.finditer(it)
            ),
            (found for it in texts for found in _COPYRIGHT.finditer(it)),
            map(_ARXIV.search, texts),
            map(_DATE_LINE.fullmatch, own),
            map(_PLACE_AND_YEAR.fullmatch, own[-2:] if is_title_page and self.authors() else ()),
        )
        for tier in tiers:
            years = {int(found[found.lastindex or 0]) for found in tier if found}
            if years := {it for it in years if 1600 <= it <= datetime.date.today().year + 1}:
                return years.pop() if len(years) == 1 else None
        return None

    def doi(self) -> str | None:
        """Take the only one that stands apart from the running text."""
        apart = [*self.outer, *(line.text for line in self._front()), *self._citations()]
        labelled = [it for it in self._before_references() if _DOI_LINE.match(it)]
        for texts in (apart, labelled):
            dois = {doi for it in texts for doi in dois_in(it) if not _FILLER_DOI.search(doi)}
            if dois:
                return dois.pop() if len(dois) == 1 else None
        return None

    def _front(self) -> Sequence[FrontLine]:
        """Give the lines between the title and the abstract or the running text."""
        texts = [line.text for line in self.lines]
        is_thesis = TITLE_PAGE.search(" ".join([*self.outer, *texts[:30]]).lower())
        for at, text in enumerate(texts):
            is_running = _is_running_text(text) and _is_running_text(
                "".join(texts[at + 1 : at + 2])
            )
            is_long = len(text) > 200 and _is_running_text(text)
            is_section = named_heading(text) or (heading_number(text) == (1,) and len(text) < 30)
            if is_section or is_long or (is_running and not is_thesis):
                return self.lines[:at]
        return self.lines

    def _before_references(self) -> list[str]:
        texts = (line.text for line in self.lines)
        return [*self.outer, *takewhile(lambda it: section_role(it) != "references", texts)]

    def _citations(self) -> list[str]:
        """Give what follows a request to cite the work in a certain way."""
        texts = self._before_references()
        starts = [at for at, it in enumerate(texts) if len(it) < 200 and _CITE.search(it[:30])]
        return [
            " ".join(takewhile(lambda it: not _OTHER_DATE.match(it), texts[at : at + 4]))
            for at in starts
            if ":" in texts[at] or len(texts[at]) < 30
        ]


def _further_names(lines: Sequence[FrontLine]) -> list[str]:
    """Follow a byline that runs on, or whose authors each stand above their own address."""
    names: list[str] = []
    runs_on, is_set_apart = True, True
    for at, line in enumerate(lines[1:], 1):
        if _OTHER_ROLE.search(line.text):
            break
        found = byline(line.text) if line.style == lines[0].style else None
        is_joined = lines[at - 1].text.endswith((",", " and", " und")) or line.text[0].islower()
        if found and (
            (runs_on and (is_joined or found.is_sure or found.is_likely))
            or (is_set_apart and line.style is not None)
            or (found.is_likely and "@" in lines[at - 1].text)
        ):
            names += found.names
        else:
            runs_on = False
            is_set_apart = is_set_apart and line.style != lines[0].style
    return names


def _is_backed(name: str, next_line: str, shown: list[str]) -> bool:
    """Tell that a name of everyday words, such as "Mark Brown", is one all the same."""
    surname = name.split()[-1].lower()
    if any(surname in it.lower() for it in shown) or ("@" in next_line and surname in next_line):
        return True
    found = byline(f"{name.split()[0]} Xy")
    is_given_name = bool(found and found.is_likely) and len(surname) < 9 and name.count(" ") < 3
    return is_given_name and bool(_AFFILIATION.search(next_line) or _DATE_LINE.fullmatch(next_line))


def _is_shown(name: str, page: str) -> bool:
    """One word, such as "IEEE" or an account's name, is on many a page for other reasons."""
    words = re.findall(r"\w{2,}", name.lower())
    spellings = (" ".join(words), " ".join(words[1:] + words[:1]))
    return len(words) > 1 and any(it in " ".join(re.findall(r"\w{2,}", page)) for it in spellings)


def _cited_year(citation: str) -> re.Match[str] | None:
    """A page number may look like a year, so brackets or a month decide between several."""
    text = re.sub(r"(?i)\S*10\.\d{4}\S*|issn:? ?\S+|\S+://\S+|©.*", "", one_line(citation))
    found = list(re.finditer(_YEAR, text))
    if len({it[1] for it in found}) == 1:
        return found[0]
    return re.search(rf"\({_YEAR}\)", text) or re.search(rf"(?i){_MONTH},? {_YEAR}", text)


def _is_running_text(line: str) -> bool:
    words = line.split(None, 30)[:30]
    return len(words) >= 6 and 2 * sum(word[0].islower() for word in words) >= len(words)
