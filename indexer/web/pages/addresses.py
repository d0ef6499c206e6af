"""Links. A view's whole state is in its address, and each link changes a part of it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

from starlette.requests import Request

_LOCAL = re.compile(r"/(?![/\\])[^\x00-\x20\x7f]*")
_WEB = re.compile(r"https?://", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Address:
    path: str
    pairs: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, request: Request, names: Iterable[str]) -> "Address":
        """Keep the parameters with these names, each value once."""
        known = set(names)
        pairs = (pair for pair in request.query_params.multi_items() if pair[0] in known)
        return cls(request.scope["path"], tuple(dict.fromkeys(pair for pair in pairs if pair[1])))

    def __str__(self) -> str:
        return f"{self.path}?{urlencode(self.pairs, safe='/:')}" if self.pairs else self.path

    def values(self, name: str) -> list[str]:
        return [value for key, value in self.pairs if key == name]

    def set(self, /, **values: object) -> "Address":
        """Replace parameters. None or "" removes one, and a list gives it several values."""
        kept = [pair for pair in self.pairs if pair[0] not in values]
        for name, value in values.items():
            several = value if isinstance(value, list) else [value]
            kept += [(name, str(it)) for it in several if it not in (None, "")]
        return Address(self.path, tuple(kept))

    def at(self, path: str) -> "Address":
        return Address(path, self.pairs)

    def add(self, name: str, value: str) -> "Address":
        return Address(self.path, (*self.pairs, (name, value)))

    def without(self, name: str, value: str) -> "Address":
        return Address(self.path, tuple(pair for pair in self.pairs if pair != (name, value)))


def link(path: str, /, **values: object) -> Address:
    return Address(path).set(**values)


def document_link(id: str) -> Address:
    """The id is no part of the path, where a browser would resolve one such as "a/../b"."""
    return link("/document", id=id)


def local_or_home(target: str) -> str:
    return target if _LOCAL.fullmatch(target) else "/"


def is_web_address(url: str | None) -> bool:
    return bool(url and _WEB.match(url))
