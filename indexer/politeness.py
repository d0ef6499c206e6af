"""What servers ask of a program that fetches from them: to say who it is, and to wait when told."""

import os
import time
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import PackageNotFoundError, version
from urllib.parse import quote

import httpx

BUSY = {408, 429, 500, 502, 503, 504}  # the statuses after which to try again
LONGEST_WAIT = 900


def user_agent(purpose: str) -> str:
    """Give the product's name, with a way to reach whoever runs it or else its purpose."""
    contact = quote(os.environ.get("INDEXER_CONTACT", "").strip(), safe="@:/+ ")
    try:
        release = version("topic-indexer")
    except PackageNotFoundError:
        release = "source"
    return f"topic-indexer/{release} ({contact or purpose}) httpx/{httpx.__version__}"


def seconds_to_wait(response: httpx.Response) -> float:
    """Read Retry-After, which is a number or a date. Without it, give 0."""
    if (stated := response.headers.get("Retry-After", "")).isdecimal():
        return float(stated)
    moment = parsedate_tz(stated)
    return mktime_tz(moment) - time.time() if moment else 0
