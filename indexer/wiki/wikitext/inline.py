"""The words that common English and German templates put into a sentence."""

import re
from collections.abc import Callable
from typing import NamedTuple

from indexer.wiki.wikitext.conventions import name_set


class Arguments(NamedTuple):
    name: str  # of the template, as written
    values: list[str]  # the positional ones
    named: dict[str, str]


Renderer = Callable[[Arguments], str]

CONSTANTS = {
    "nbsp": " ", "spaces": " ", "thinsp": " ", "nnbsp": " ", "ndash": "–", "mdash": "—",
    "mdashb": "—", "snd": " – ", "spaced ndash": " – ", "·": " · ", "'": "&#39;", "'s": "&#39;s",
    "=": "&#61;", "pipe": "&#124;", "co2": "CO2", "h2o": "H2O", "pi": "π",
}  # fmt: skip
# {{lang-la|…}}; the German {{laS|…}}; a country's code, as in {{USA}}
_LANGUAGE = re.compile(r"[Ll]ang-[a-z-]+|[A-Za-z][a-z]{1,2}S")
_COUNTRY = re.compile(r"(?!TOC)[A-Z]{3}")
_RANGE_WORDS = name_set("to, and, or, by, x, ×, -, –, +/-, ±, to(-), and(-)")


def renderer(name: str, written: str) -> Renderer | None:
    """Find what renders a template, by its name in lower case and as written."""
    if found := _RENDERERS.get(name):
        return found
    if _LANGUAGE.fullmatch(written):
        return _first
    return _country_code if _COUNTRY.fullmatch(written) else None


def _joined(*words: str) -> str:
    return " ".join(filter(None, words))


def _first(it: Arguments) -> str:
    return "".join(it.values[:1])


def _last(it: Arguments) -> str:
    return "".join(it.values[-1:])


def _first_two(it: Arguments) -> str:
    return _joined(*it.values[:2])


def _all_words(it: Arguments) -> str:
    return _joined(*it.values)


def _one_word(it: Arguments) -> str:
    return "".join(it.values)


def _name_and_number(it: Arguments) -> str:
    return _joined(it.name, *it.values[:1])


def _after(word: str) -> Renderer:
    return lambda it: _joined(word, "–".join(it.values[:2]))


def _country_code(it: Arguments) -> str:
    return "" if it.values else it.name


def _country(it: Arguments) -> str:
    country = _first(it).strip()
    label = f"|{it.named['name']}" if it.named.get("name") else ""
    return country if "[" in country + label else country and f"[[{country}{label}]]"


def _measure(it: Arguments) -> str:
    """{{convert|5|to|10|km|mi}} is "5 to 10 km"."""
    end = 1
    while end < len(it.values) and it.values[end].strip() in _RANGE_WORDS:
        end += 2
    return _joined(*it.values[: end + 1]).replace("(-)", "")


def _value(it: Arguments) -> str:
    """{{val|1.5|0.1|e=3|u=m|up=s}} is "1.5±0.1×10^3 m/s"."""
    number = "±".join(it.values[:2]).replace("±(", "(")
    power = f"×10^{it.named['e']}" if "e" in it.named else ""
    units = [it.named[key] for key in ("u", "ul", "up", "upl") if key in it.named]
    return _joined(number + power, "/".join(units))


def _fraction(it: Arguments) -> str:
    """{{frac|2}} is "1/2", and {{frac|1|2|3}} is "1 2/3"."""
    if not it.values:
        return "/"
    *whole, top, bottom = it.values[:3] if it.values[1:] else ["1", *it.values]
    return _joined(*whole, f"{top}/{bottom}")


def _date(it: Arguments) -> str:
    return "-".join(value.strip() for value in it.values[:3])


def _as_of(it: Arguments) -> str:
    return it.named.get("alt") or _joined("as of" if it.named.get("lc") else "As of", _first(it))


_RENDERERS: dict[str, Renderer] = {
    name: render
    for names, render in (
        (
            """nowrap, nobr, nobreak, nobold, noitalic, small, smaller, big, larger, em, strong,
            var, abbr, tooltip, sc, smallcaps, small caps, nihongo, vanchor, visible anchor, quote,
            blockquote, cquote, quotation, ill, interlanguage link, interlanguage link multi, math,
            mvar, sub, sup, code, kbd, samp, mono, angbr, angle bracket, iast, date, dts, nts,
            formatnum, format price, ordinal, railgauge, track gauge, pp., p., vol., zitat,
            kapitälchen, polytonisch, zahl, formatzahl, datum, formatdate, hochgestellt,
            tiefgestellt""",
            _first,
        ),
        (
            "lang, langx, rtl-lang, wikt-lang, script, transl, transliteration, columns-list",
            _last,
        ),
        (
            """sortname, sortkeyname, person, currency, nuclide, simplenuclide, ship, bibleverse,
            bibleref, maß, einheit""",
            _first_two,
        ),
        ("harvtxt, keypress, key press, taste, bibel", _all_words),
        ("chem, chem2, gaps, sic, not a typo, linktext", _one_word),
        (
            "uss, hms, hmas, hmcs, sms, rms, ss, mv, us$, usd, gbp, eur, euro, €, §, §§, art.",
            _name_and_number,
        ),
        ("circa, c., ca, ca.", _after("c.")),
        ("floruit, fl., fl", _after("fl.")),
        ("reign, r.", _after("r.")),
        ("e, x10^", lambda it: f"×10^{_first(it)}"),
        ("höhe", lambda it: _joined(_first(it), "m")),
        ("flag, flagu, flagcountry, flag country, flaglink", _country),
        ("convert, cvt", _measure),
        ("val", _value),
        ("frac, sfrac, fraction, bruch", _fraction),
        (
            """birth date, death date, birth date and age, death date and age, start date, end date,
            start date and age""",
            _date,
        ),
        ("as of", _as_of),
    )
    for name in name_set(names)
}
