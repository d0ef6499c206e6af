"""Descriptive data, bounded so that no value can make an engine reject its document."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from indexer.documents.characters import one_line
from indexer.documents.front_page import FrontPage
from indexer.documents.identifiers import dois_in
from indexer.documents.limits import (
    MAX_FACET_VALUE,
    MAX_METADATA_FIELDS,
    MAX_METADATA_NAME,
    MAX_METADATA_VALUE,
    MAX_TITLE,
)
from indexer.documents.titles import choose_title
from indexer.documents.tree import Document

_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?:(?:0\d|1[0-2])[0-3]\d)?(?!\d)")
_DATE = re.compile(r"(?:D:)?(1\d{3}|20\d\d)(?:-?(0[1-9]|1[0-2])(?:-?([0-3]\d))?)?")
# Catalogues write ISO 639-2 codes, MARC's variant first here, or the language's name.
_LANGUAGES = {
    "en": "eng english englisch", "de": "ger deu german deutsch",
    "fr": "fre fra french französisch français", "es": "spa spanish spanisch español",
    "it": "ita italian italienisch italiano", "nl": "dut nld dutch niederländisch nederlands",
    "pt": "por portuguese portugiesisch", "ru": "rus russian russisch", "la": "lat latin latein",
    "pl": "pol polish polnisch", "sv": "swe swedish schwedisch", "da": "dan danish dänisch",
    "no": "nor norwegian norwegisch", "fi": "fin finnish finnisch", "tr": "tur turkish türkisch",
    "cs": "cze ces czech tschechisch", "hu": "hun hungarian ungarisch", "uk": "ukr ukrainian",
    "el": "gre ell greek griechisch", "ro": "rum ron romanian", "ar": "ara arabic arabisch",
    "zh": "chi zho chinese chinesisch", "ja": "jpn japanese japanisch", "ko": "kor korean",
    "he": "heb hebrew", "hi": "hin hindi", "ca": "cat catalan", "lv": "lav latvian",
    "af": "afr", "be": "bel", "bg": "bul", "bn": "ben", "bs": "bos", "cy": "wel cym", "eo": "epo",
    "et": "est", "eu": "baq eus", "fa": "per fas", "ga": "gle", "gd": "gla", "gl": "glg",
    "hr": "hrv", "hy": "arm hye", "id": "ind", "is": "ice isl", "ka": "geo kat", "lb": "ltz",
    "lt": "lit", "mk": "mac mkd", "ms": "may msa", "nb": "nob", "nn": "nno", "sa": "san",
    "se": "sme", "sk": "slo slk", "sl": "slv", "sq": "alb sqi", "sr": "srp", "sw": "swa",
    "ta": "tam", "th": "tha", "tl": "tgl", "ur": "urd", "vi": "vie", "yi": "yid",
    "aa": "aar", "ab": "abk", "ae": "ave", "ak": "aka", "am": "amh", "an": "arg", "as": "asm",
    "av": "ava", "ay": "aym", "az": "aze", "ba": "bak", "bi": "bis", "bm": "bam", "bo": "tib bod",
    "br": "bre", "ce": "che", "ch": "cha", "co": "cos", "cr": "cre", "cu": "chu", "cv": "chv",
    "dv": "div", "dz": "dzo", "ee": "ewe", "ff": "ful", "fj": "fij", "fo": "fao", "fy": "fry",
    "gn": "grn", "gu": "guj", "gv": "glv", "ha": "hau", "ho": "hmo", "ht": "hat", "hz": "her",
    "ia": "ina", "ie": "ile", "ig": "ibo", "ii": "iii", "ik": "ipk", "io": "ido", "iu": "iku",
    "jv": "jav", "kg": "kon", "ki": "kik", "kj": "kua", "kk": "kaz", "kl": "kal", "km": "khm",
    "kn": "kan", "kr": "kau", "ks": "kas", "ku": "kur", "kv": "kom", "kw": "cor", "ky": "kir",
    "lg": "lug", "li": "lim", "ln": "lin", "lo": "lao", "lu": "lub", "mg": "mlg", "mh": "mah",
    "mi": "mao mri", "ml": "mal", "mn": "mon", "mr": "mar", "mt": "mlt", "my": "bur mya",
    "na": "nau", "nd": "nde", "ne": "nep", "ng": "ndo", "nr": "nbl", "nv": "nav", "ny": "nya",
    "oc": "oci", "oj": "oji", "om": "orm", "or": "ori", "os": "oss", "pa": "pan", "pi": "pli",
    "ps": "pus", "qu": "que", "rm": "roh", "rn": "run", "rw": "kin", "sc": "srd", "sd": "snd",
    "sg": "sag", "si": "sin", "sm": "smo", "sn": "sna", "so": "som", "ss": "ssw", "st": "sot",
    "su": "sun", "te": "tel", "tg": "tgk", "ti": "tir", "tk": "tuk", "tn": "tsn", "to": "ton",
    "ts": "tso", "tt": "tat", "tw": "twi", "ty": "tah", "ug": "uig", "uz": "uzb", "ve": "ven",
    "vo": "vol", "wa": "wln", "wo": "wol", "xh": "xho", "yo": "yor", "za": "zha", "zu": "zul",
}  # fmt: skip
_CODES = {name: code for code, names in _LANGUAGES.items() for name in names.split()}
_ACCOUNT = re.compile(
    r"admin(?:istrator)?|user|benutzer|owner|unknown|unbekannt|anonymous|author|autor|default"
    r"|(?:microsoft office|windows)[ -](?:user|benutzer|anwender)|[\W\d]*",
    re.IGNORECASE,
)


class Properties(NamedTuple):
    """What a file claims about itself."""

    title: str = ""
    authors: Sequence[str] = ()
    created: str = ""  # when the file was made, which says nothing of when the work appeared
    published: str = ""
    language: str = ""
    doi: str = ""
    is_edited: bool = False  # written on purpose, and not filled in by a program

    def put_on(
        self, document: Document, shown_title: str | None = "", pages: Sequence[FrontPage] = ()
    ) -> Document:
        """`pages` are the first page and any cover sheet, where the format has pages."""
        if self.is_edited and self.title.strip().lower() not in ("", "unknown", "untitled"):
            document.title = one_line(self.title)[:MAX_TITLE]
        else:
            document.title = choose_title(document, self.title, shown_title)
        names = (one_line(name) for names in self.authors for name in names.split(";"))
        claimed = [name for name in names if not _ACCOUNT.fullmatch(name)]
        fields = {"created": self.created, "published": self.published, "language": self.language}
        if document.format in ("html", "epub") or (self.is_edited and claimed):
            authors, year, doi = (
                claimed,
                year_in(self.published),
                next(iter(dois_in(self.doi)), None),
            )
        else:  # the claim is often a typist's, a template's or a program's name
            pages = pages or [FrontPage.of(document)]
            authors = next(filter(None, (page.authors(claimed) for page in pages)), [])
            year = year_in(self.published) or next(filter(None, map(FrontPage.year, pages)), None)
            doi = next(filter(None, map(FrontPage.doi, pages)), None)
            fields["file author"] = "" if authors else "; ".join(claimed)
        document.authors, document.year = short_values(list(map(one_line, authors))), year
        document.identifiers = short_values([f"doi:{doi}"] if doi else [])
        document.metadata = bounded(fields | {"doi": doi or ""})
        return document


def short_values(values: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(value[:MAX_FACET_VALUE] for value in values))


def language_code(stated: str) -> str | None:
    """Give "de" for "de-AT", "ger" or "German", and None for several languages or an unknown."""
    name = re.split(r"[-_]", stated.strip().lower())[0]
    return _CODES.get(name) or (name if re.fullmatch("[a-z]{2}", name) else None)


def marc_language(code: str) -> str:
    """Give "ger" for "de", and "und" for a language that is not known."""
    return _LANGUAGES.get(code, "und")[:3]


def year_in(stated: str) -> int | None:
    """Find the year in "1998", "[c1998]", "3.5.1998" or "19980503"."""
    found = _YEAR.search(stated)
    return int(found[1]) if found else None


def iso_date(stamp: str) -> str:
    """Shorten an XML or PDF time stamp to its date."""
    found = _DATE.match(stamp.strip())
    return "-".join(filter(None, found.groups())) if found else ""


def bounded(fields: Mapping[str, str]) -> dict[str, str]:
    filled = [(name, text) for name, value in fields.items() if (text := one_line(value))]
    return {
        name[:MAX_METADATA_NAME]: text[:MAX_METADATA_VALUE]
        for name, text in filled[:MAX_METADATA_FIELDS]
    }
