"""Who may do what. The API and the pages both go by this."""

from dataclasses import dataclass
from typing import Literal

from indexer.errors import IndexerError

Right = Literal["labels", "text", "manage"]
_WHAT = {"labels": "This collection", "text": "The documents' text", "manage": "This"}


class DeniedError(IndexerError):
    """The request needs the token, and did not come with it."""


@dataclass(frozen=True, slots=True)
class Access:
    labels: bool = False  # metadata and labels, and searching and browsing by them
    text: bool = False  # the text, the originals, and all that shows or matches their words
    manage: bool = False  # writing, tagging, lexicons, failed files and the server's paths
    columns: frozenset[str] = frozenset()  # of a catalogue, opened beside the bibliographic ones
    has_sign_in: bool = True  # False on a server with no token

    def require(self, right: Right) -> None:
        if not getattr(self, right):
            raise DeniedError(
                f"{_WHAT[right]} needs the server's token. "
                "Send it as `Authorization: Bearer TOKEN`, or sign in."
            )


NO_ACCESS = Access()
LOCAL = Access(labels=True, text=True, manage=True, has_sign_in=False)
SIGNED_IN = Access(labels=True, text=True, manage=True)
