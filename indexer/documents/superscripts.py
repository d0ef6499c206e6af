"""Keeping a raised note number apart from the word before it, in office files.

anydoc gives raised text as ordinary text, so an invisible mark is put before it in the markup.
"""

import io
import re
import zipfile

from indexer.documents.properties import ZIP_FAULTS

_MARK = "\u2063"
_WORD_RUN = re.compile(rb'"superscript"\s*/>(?:(?!</w:r>).){0,600}?<w:t(?: [^>]*)?>', re.DOTALL)
_RAISED_STYLE = re.compile(
    rb'style:name="([^"]+)"[^>]*>\s*<style:text-properties[^>]*text-position="(?:super|[1-9])'
)
_SPAN = re.compile(rb'<text:span text:style-name="([^"]+)">')
_SUP = re.compile(rb"<sup(?:\s[^<>]*)?>")
_RTF_SUPER = re.compile(rb"\\super(?:\s*\\[a-z]+-?\d*)*+ ?(?=\d)")
_NOTE = re.compile(rf"(?<=[^\W\d_]{{3}}){_MARK}(?=\d|[a-f]\b)")
_MARKUP = (".xml", ".xhtml", ".html", ".htm")


def with_raised_marked(data: bytes, format: str) -> bytes:
    """Give the file with the marks, or as it is if it has no raised text or is in DOC."""
    if format == "rtf":
        return _RTF_SUPER.sub(lambda found: found[0] + rb"{\uc1\u8291?}", data)
    if format == "doc":
        return data
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as old:
            parts = {it: old.read(it) for it in old.namelist() if it.lower().endswith(_MARKUP)}
            marked = {name: _marked(part, format) for name, part in parts.items()}
            if marked == parts:
                return data
            with zipfile.ZipFile(repacked := io.BytesIO(), "w") as new:
                for name in dict.fromkeys(old.namelist()):
                    is_needed = name.lower().endswith((".rels", ".opf", ".ncx", "mimetype"))
                    new.writestr(name, marked.get(name) or (old.read(name) if is_needed else b""))
    except ZIP_FAULTS:  # the parser reports what matters of that
        return data
    return repacked.getvalue()


def parted_from_raised(text: str) -> str:
    """Put a space before a note's number or letter. "km²" and "2nd" stay whole."""
    return _NOTE.sub(" ", text).replace(_MARK, "") if _MARK in text else text


def _marked(markup: bytes, format: str) -> bytes:
    mark = b"&#x2063;"
    if format == "odt":
        raised = set(_RAISED_STYLE.findall(markup))
        return _SPAN.sub(lambda span: span[0] + mark * (span[1] in raised), markup)
    return (_WORD_RUN if format == "docx" else _SUP).sub(lambda found: found[0] + mark, markup)
