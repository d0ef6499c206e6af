"""Errors as a reader is told of them: in the interface's language, with no command and no jargon.

The library words its errors in English, for whoever runs it. Each pattern here recognises some of
those, and its named groups fill the reader's sentence.
"""

import re

from starlette.requests import Request

from indexer.web.pages.texts import Texts, texts_of
from indexer.web.problems import Problem, problem_of

_DAMAGED = "The file is damaged, or is not what its name says."
# Why a file cannot be read.
_CAUSES = (
    (r"password", "The file is protected by a password."),
    (r"copy-protected", "The file is copy-protected."),
    (r"needs OCR for pages? (?P<pages>[\d, -]*\d)", "Scanned, with no text on page {pages}."),
    (r"\bOCR\b|Tesseract", "The pages are scans, and their text could not be recognised."),
    (r"web page saved as", "This is a web page and no PDF. Its download probably failed."),
    (r"save it as (?P<format>DOCX|UTF-8)", "Save the file as {format} and try again."),
    (r"file of records holds many", "This file holds many records. Only one document can be sent."),
    (r"^empty\b", "There is no text in it."),
    (r"^too large|nested too deeply|lack of memory", "The file is too large or too complex."),
    (r"^damaged|^could not be processed|crash|took longer", _DAMAGED),
    (r"not a format that|which is not read", "Files of this kind are not read."),
    (r"repeated id|id was used before", "Another document has the same identifier."),
    (r"[Pp]ermission denied", "The server may not read it."),
    (r"[Nn]o such file|does not exist", "It is no longer there."),
    (r"no review sheet|columns id, title, scheme", "This is not a review sheet."),
    (r"no header row|no term with a theme", "No terms with their themes were found in it."),
    (r'cannot be told from its themes|no "(term|themes)" column',
     "Its terms cannot be told from its themes. Head their columns “Term” and “Theme”."),
    (r"line (?P<n>\d+) has a theme but no term", "Line {n} has a theme but no term."),
)  # fmt: skip
_ERRORS = (
    (r'^There is no \S+ "(?P<name>.*)"\. Did you mean: (?P<close>.*)\?$',
     "“{name}” is not known. Did you mean: {close}?"),
    (r'^There is no \S+ "(?P<name>.*)"\.$', "“{name}” is not known."),
    (r"^A label must have from 1 to (?P<n>\d+)", "A label must have from 1 to {n} characters."),
    (r'^"(?P<name>.*)" came with the record', "“{name}” belongs to the record. Change it there."),
    (r"for the language of", "There are no such labels in this document’s language."),
    (r"not where it was indexed|no file of its own",
     "The original file has been moved, changed or deleted since it was indexed."),
    (r"has no document", "This document is not in the collection. It may have been withdrawn."),
    (r"is not withdrawn", "This document is not withdrawn."),
    (r"^.(?P<value>.*). is neither a year",
     "“{value}” is neither a year nor a range of years such as 1990-1999."),
    (r"knowledge base.*(not|is) installed",
     "A knowledge base is missing. Please tell whoever runs this catalogue."),
    (r"has no bookshelf", "There is no bookshelf yet"),
    (r"^There are no lexicons", "There are no lexicons yet"),
    (r"^Name the theme of", "Name the theme of these seeds."),
    (r"^That shelf is gone", "That shelf is gone: the bookshelf has been built anew."),
    (r"^This build was not stored", "The collection changed meanwhile. Please try again."),
    (r"is being trained", "Other long work is under way. Try again after it."),
    (r"over the limit of (?P<n>\d+) MB", "At most {n} MB can be sent."),
    (r"^Too many files\D*(?P<n>\d+)", "At most {n} files can be sent at a time."),
    (r"read-only", "This catalogue can only be read."),
    (r"takes effect only with|may have been stored",
     "The change may have been stored, but shows only after the next indexing run."),
    (r"^(?P<name>[a-z_]+)[.\w]*: (Input|Field|Value|String) ",
     "The value of “{name}” is not valid."),
)  # fmt: skip
# What is wrong with a row of the review sheet, where none of those above says it.
_ROWS = (
    (
        r'^the decision is .* not "(?P<word>.*)"',
        "The decision is accept, reject or empty, not “{word}”.",
    ),
    (r'^there is no document "(?P<id>.*)"', "There is no document “{id}”."),
    (
        r'^the id "(?P<id>.*)" may be',
        "The spreadsheet has changed the id to “{id}”. Type it again, as text.",
    ),
    (
        r'changed the label to "(?P<name>.*)"',
        "The spreadsheet has changed the label to “{name}”. Type it again, as text.",
    ),
    (r"is not that of the URI", "The label and the URI disagree. Clear one of them."),
    (r"opposite of row (?P<n>\d+)", "It says the opposite of row {n}."),
    (r'no kind of label "(?P<name>[^"]*)"', "“{name}” is not known."),
)
_BY_STATUS = {
    400: "The request was not understood.",
    401: "You are no longer signed in.",
    404: "There is nothing at this address.",
    422: "That could not be read.",
    500: "This is a fault in the program. Please tell whoever runs this catalogue.",
    503: "The catalogue is not available just now. Please try again later.",
}
_FOR_OPERATORS = re.compile(r"`|(?<!\w)--\w|INDEXER_|\w(Error|Exception)\b")
_PLACE = re.compile(r"\b(?:line|record|row) (\d+): ")
_LINE, _ROW, _UNCHANGED = "Entry {n}:", "Row {n}:", "Nothing was changed."
SENTENCES = (
    *(it for _, it in (*_CAUSES, *_ERRORS, *_ROWS)),
    *(*_BY_STATUS.values(), _LINE, _ROW, _UNCHANGED),
)


def refusal(request: Request, error: Exception) -> str:
    """Give the message for a form that is shown again."""
    return error_message(texts_of(request), problem_of(error, request.state.access))


def error_message(t: Texts, problem: Problem) -> str:
    if rows := re.findall(r"^row (\d+): (.*)$", problem.detail, re.MULTILINE):
        lines = (f"{t(_ROW, n=n)} {_row_message(t, fault)}" for n, fault in rows)
        return "\n".join([t(_UNCHANGED), *lines])
    if problem.status == 422:
        name, colon, cause = problem.detail.partition(": ")
        return f"{name}: {cause_message(t, cause)}" if colon else cause_message(t, name)
    general = t(_BY_STATUS.get(problem.status, _BY_STATUS[400]))
    if message := _recognised(t, _ERRORS, problem.detail):
        return message
    is_telling = problem.status not in (401, 500, 503) and problem.detail != problem.title
    return (is_telling and t.lang == "en" and _without_commands(problem.detail)) or general


def _row_message(t: Texts, fault: str) -> str:
    sentence = fault if fault.endswith("?") else f"{fault}."
    return _recognised(t, (*_ROWS, *_ERRORS), sentence) or cause_message(t, fault)


def cause_message(t: Texts, cause: str) -> str:
    """Say why a file or a record cannot be read."""
    where = ""
    if place := _PLACE.search(cause):
        where, cause = f"{t(_LINE, n=place[1])} ", cause[place.end() :]
    # A parser's own words follow the first colon.
    plain = t.lang == "en" and _without_commands(cause.partition(": ")[0])
    fallback = f"{plain[0].upper()}{plain[1:].rstrip('.')}." if plain else t(_BY_STATUS[422])
    return where + (_recognised(t, _CAUSES, cause) or fallback)


def _recognised(t: Texts, patterns: tuple[tuple[str, str], ...], english: str) -> str | None:
    for pattern, sentence in patterns:
        if found := re.search(pattern, english):
            return t(sentence, **found.groupdict())
    return None


def _without_commands(english: str) -> str:
    parts = re.split(r"(?<=[.;]) ", english)
    return " ".join(part for part in parts if not _FOR_OPERATORS.search(part))
