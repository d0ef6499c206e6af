"""Choosing an id for a reference, whose format has no field that is sure to hold one."""

import re

_SCOPUS_ID = re.compile(r"[?&]eid=(2-s2\.0-\d+)")
_OWN_NUMBER = re.compile(r"(?=.*\d)\S{6,100}")


def database_id(url: str, *numbers: str) -> str:
    """Give Scopus's id, or the first number that is more than a position in one list, or ""."""
    if found := _SCOPUS_ID.search(url):
        return found[1]
    return next(filter(_OWN_NUMBER.fullmatch, numbers), "")
