"""The interface's languages. Templates hold the English texts, and de.json translates them."""

import json
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path

from starlette.requests import Request

from indexer.shelves.cells import ELSEWHERE_LABEL
from indexer.wiki.categories.table import OTHER

INTERFACE_LANGUAGES = {"en": "English", "de": "Deutsch"}
LANGUAGE_COOKIE = "indexer_language"
_DAYS = {"en": "%Y-%m-%d", "de": "%d.%m.%Y"}
LANGUAGE_NAMES = {
    "cs": "Czech", "da": "Danish", "de": "German", "en": "English",
    "es": "Spanish", "fi": "Finnish", "fr": "French", "hu": "Hungarian", "it": "Italian",
    "la": "Latin", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese",
    "ru": "Russian", "sv": "Swedish", "tr": "Turkish", "uk": "Ukrainian",
    "und": "Unknown language",
}  # fmt: skip
FORMAT_NAMES = {"text": "Plain text", "markdown": "Markdown", "html": "Web page"}
FORMAT_NAMES |= dict.fromkeys(("record", "records"), "Record")
OWN_LABELS = (OTHER, ELSEWHERE_LABEL)


@dataclass(frozen=True, slots=True)
class Texts:
    """Everything that it gives is plain text, which the templates escape."""

    lang: str
    translations: dict[str, str]

    def __call__(self, english: str, **values: object) -> str:
        text = self.translations.get(english, english)
        return text.format(**values) if values else text

    def count(self, n: int, one: str, several: str) -> str:
        return self(one if n == 1 else several, n=self.number(n))

    def number(self, n: int) -> str:
        return f"{n:,}".replace(",", ".") if self.lang == "de" else f"{n:,}"

    def percent(self, share: float) -> str:
        return f"{share:.0%}".replace("%", "\u202f%") if self.lang == "de" else f"{share:.0%}"

    def label(self, name: str) -> str:
        """Translate a category's or a shelf's name, if it is one of the program's own."""
        return self(name) if name in OWN_LABELS else name

    def date(self, iso: str) -> str:
        """Give the day where the server is."""
        return f"{datetime.fromisoformat(iso).astimezone():{_DAYS[self.lang]}}"

    def language(self, code: str) -> str:
        return self(LANGUAGE_NAMES[code]) if code in LANGUAGE_NAMES else code

    def format(self, name: str) -> str:
        return self(FORMAT_NAMES[name]) if name in FORMAT_NAMES else name.upper()


@cache
def texts_in(lang: str) -> Texts:
    path = Path(__file__).with_name(f"{lang}.json")
    return Texts(lang, {} if lang == "en" else json.loads(path.read_bytes()))


def language_of(request: Request) -> str:
    """Take the visitor's choice, or else the first that the browser lists."""
    listed = request.headers.get("accept-language", "").lower().split(",")
    codes = (item.partition(";")[0].partition("-")[0].strip() for item in listed)
    wishes = (request.cookies.get(LANGUAGE_COOKIE, ""), *codes)
    return next((code for code in wishes if code in INTERFACE_LANGUAGES), "en")


def texts_of(request: Request) -> Texts:
    return texts_in(language_of(request))
