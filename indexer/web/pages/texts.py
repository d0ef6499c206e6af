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
    "af": "Afrikaans", "ar": "Arabic", "be": "Belarusian", "bg": "Bulgarian", "bn": "Bengali",
    "bo": "Tibetan", "bs": "Bosnian", "ca": "Catalan", "cs": "Czech", "cy": "Welsh", "da": "Danish",
    "de": "German", "el": "Greek", "en": "English", "es": "Spanish", "et": "Estonian",
    "eu": "Basque", "fa": "Persian", "fi": "Finnish", "fr": "French", "ga": "Irish", "he": "Hebrew",
    "hi": "Hindi", "hr": "Croatian", "hu": "Hungarian", "hy": "Armenian", "id": "Indonesian",
    "is": "Icelandic", "it": "Italian", "ja": "Japanese", "ka": "Georgian", "ko": "Korean",
    "la": "Latin", "lt": "Lithuanian", "lv": "Latvian", "nl": "Dutch", "no": "Norwegian",
    "pl": "Polish", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian", "sa": "Sanskrit",
    "sk": "Slovak", "sl": "Slovenian", "sq": "Albanian", "sr": "Serbian", "sv": "Swedish",
    "sw": "Swahili", "ta": "Tamil", "th": "Thai", "tr": "Turkish", "uk": "Ukrainian", "ur": "Urdu",
    "vi": "Vietnamese", "yi": "Yiddish", "zh": "Chinese",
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
