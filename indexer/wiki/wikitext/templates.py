"""Templates are never expanded. Their links are kept, and the words of common inline ones."""

import re

from indexer.wiki.wikitext import conventions as names
from indexer.wiki.wikitext import inline, marks

MAX_DEPTH = 20  # bounds how often any part of a page is read
_BRACES = re.compile(r"(\{\{|\}\})")
_ARGUMENT = re.compile(r"\|((?:[^|\[]++|\[\[[^\[\]]*+\]\]|\[)*+)")
_NAMED = re.compile(r"\s*+([\w -]++)=(.*)", re.DOTALL)
_TEXT_ARGUMENTS = ("text", "quote")
_LINKING = names.MAIN_TEMPLATES | names.SEE_ALSO_TEMPLATES | names.PORTAL_TEMPLATES


def strip_templates(text: str, portal_namespace: str) -> tuple[str, set[str]]:
    """Give the text without templates, and the templates' names in lower case."""
    used: set[str] = set()
    if "{{" not in text:
        return text, used
    kept: list[str] = []
    starts: list[int] = []
    for piece in _BRACES.split(text):
        if piece == "{{":
            starts.append(len(kept))
        elif piece != "}}":
            kept.append(piece)
        elif len(starts) > MAX_DEPTH:
            starts.pop()
        elif starts:
            start = starts.pop()
            body = "".join(kept[start:])
            name = template_name(body.partition("|")[0])
            used.add(name)
            kept[start:] = [_render(name, body, portal_namespace)]
    return "".join(kept), used


def template_name(written: str) -> str:
    return written.strip().lower().replace("_", " ")


def _render(name: str, body: str, portal_namespace: str) -> str:
    if name.startswith("formatnum:"):
        name, body = "formatnum", body.replace(":", "|", 1)
    written = body.partition("|")[0].strip()
    if render := inline.renderer(name, written):
        return render(_arguments(written, body))
    if name not in _LINKING:
        return inline.CONSTANTS.get(name) or marks.only_links(body)
    titles = _arguments(written, body).values
    if name in names.PORTAL_TEMPLATES:
        return _links(f"{marks.ASIDE}{portal_namespace}:", titles)
    return _links(marks.MAIN if name in names.MAIN_TEMPLATES else marks.SEE_ALSO, titles)


def _arguments(written_name: str, body: str) -> inline.Arguments:
    arguments = inline.Arguments(written_name, [], {})
    for argument in _ARGUMENT.findall(body):
        if not (named := _NAMED.match(argument)):
            arguments.values.append(argument)
        elif (name := named[1].strip().lower()).isdecimal() or name in _TEXT_ARGUMENTS:
            arguments.values.append(named[2])
        else:
            arguments.named[name] = named[2].strip()
    return arguments


def _links(prefix: str, titles: list[str]) -> str:
    return "".join(
        marks.only_links(title).replace(marks.ASIDE, prefix[0])
        if "[" in title
        else f"[[{prefix}{title.strip()}]]"
        for title in titles
    )
