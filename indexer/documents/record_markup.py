"""The HTML, character entities and LaTeX that titles and abstracts bring with them."""

import html.entities
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from indexer.documents.slices import MAX_WHOLE

_MAY_HAVE_MARKUP = re.compile(r"[<&\\$]")
# And not just spoken of. Each branch starts with a fixed character, which is quick to search for.
_TAGS_IN_USE = re.compile(r"<(?:/|(?<=\S<)(?:br|p)>|(?<=^<)p\b)|/>", re.IGNORECASE)
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>]+))*+\s*/?>"""
_BLOCK_TAG = re.compile(
    r"</?(?:\w+:)?(?:p|div|br|hr|li|[uod]l|d[td]|h[1-6]|t[rdh]|table|tbody|blockquote|sec|title"
    rf"|abstract|abstracttext|list|list-item){_ATTRIBUTES}",
    re.IGNORECASE,
)
_INLINE_TAG = re.compile(
    r"</?(?:(?:mml|jats):[\w-]+|[abiu]|em|strong|span|font|img|su[bp]|inf|italic|bold|scp?|small"
    rf"|tt|code|cite|o:p){_ATTRIBUTES}",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:amp;)?(#?\w{1,30};)")
# Prices have a space inside a dollar sign, or a digit after the second one.
_FORMULA = r"(?<!\\)\$\$?(?=[^\s$])[^$\n]{1,300}(?<=[^\s\\])\$\$?(?!\d)|\\\([^\n]{1,300}?\\\)"
_GROUP = r"\{(?:[^{}]|\{[^{}]{0,300}\}){0,300}\}"
# What can be nothing but LaTeX: no path, no escaped quotation mark.
_SURE_LATEX = re.compile(
    rf"""(?=\$\w\$|\$[^$\n]{{0,300}}[\\^_{{]|\\\()(?:{_FORMULA})
    | \{{\\(?:["'`^~]|[cvuH]\ )\{{?\\?[a-zA-Z]\}}?\}} | \{{\\(?:ss|[oOlL]|aa|AA|ae)\}}
    | \\["'`^~cvuH]\{{\\?[a-zA-Z]\}} | (?<=[^\W\d])\\["'`^~][aeiou] | \\[%&]
    | \\(?:emph|text(?:it|bf|sc|tt|rm|sl)|cite[pt]?|url){_GROUP}
    | \{{\\(?:it|em|bf)\ [^{{}}]*\}}""",
    re.VERBOSE,
)
_LATEX_START = re.compile(r"[$\\{]")
_ANY_LATEX = re.compile(
    rf"""{_FORMULA} | \\(?:["'`^~=.]|[cvuHkrdb](?![a-zA-Z]))\ ?(?:{_GROUP}|\\[ij]\b\ ?|[a-zA-Z])
    | \\[a-zA-Z]+(?:(?:{_GROUP}){{1,2}}|\ ?) | \\. | ---? | `` | '' | [{{}}~]""",
    re.VERBOSE,
)
_STYLE = re.compile(r"\\(?:math[a-z]+|boldsymbol|operatorname)(?![a-z]) ?")


def without_markup(text: str) -> str:
    """Resolve what is surely markup. Other angle brackets, backslashes and dollars stay."""
    if len(text) > MAX_WHOLE or not _MAY_HAVE_MARKUP.search(text):
        return text
    text = _ENTITY.sub(lambda it: _character(it[1]) or it[0], text)
    if _TAGS_IN_USE.search(text):
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", text))
    return "".join(_latex_resolved(text)).strip()


def _latex_resolved(text: str) -> Iterator[str]:
    """Yield a text in pieces. Trying the pattern at every character would be far slower."""
    done = 0
    for start in _LATEX_START.finditer(text):
        if start.start() >= done and (found := _SURE_LATEX.match(text, start.start())):
            yield text[done : found.start()] + _latex_text(found[0])
            done = found.end()
    yield text[done:]


def from_latex(text: str) -> str:
    """Read a text that is known to be LaTeX. A bare % or & stays, as databases mean it."""
    return _ANY_LATEX.sub(lambda it: "" if it[0] in "{}" else _latex_text(it[0]), text)


def _character(entity: str) -> str:
    is_known = entity[0] == "#" or entity in html.entities.html5
    return html.unescape(f"&{entity}") if is_known else ""


@lru_cache(10_000)
def _latex_text(span: str) -> str:
    if span.startswith("\\cite"):
        return ""
    try:
        text = str(_converter().latex_to_text(re.sub(r"(?<!\\)%", r"\\%", _STYLE.sub("", span))))
    except Exception:  # the library raises all kinds on a macro with too few arguments
        return span
    return text.replace("ı\u0301", "í").replace("ı\u0308", "ï")


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
