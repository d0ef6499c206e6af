"""Talking to a dump server as Wikimedia asks: by name, on one connection, waiting when told to."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import httpx

from indexer.errors import IndexerError, UsageError
from indexer.politeness import BUSY, LONGEST_WAIT, seconds_to_wait, user_agent

T = TypeVar("T")

ATTEMPTS = 7


class _TransientError(Exception):
    """A failure that may pass."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Mirror:
    """Paths are relative to the mirror's address. Close it after use."""

    def __init__(self, address: str, notify: Callable[[str], None]) -> None:
        url = _parse_address(address)
        self.address = str(url.copy_with(userinfo=b"")).rstrip("/")
        self._notify = notify
        self._has_answered = False
        self._client = httpx.Client(
            base_url=self.address,
            auth=(url.username, url.password) if url.userinfo else None,
            # Sizes, ranges and checksums are those of the file as it is stored.
            headers={
                "User-Agent": user_agent("builds a search index from a dump"),
                "Accept-Encoding": "identity",
            },
            follow_redirects=True,
            timeout=httpx.Timeout(60, connect=15),
        )

    def close(self) -> None:
        self._client.close()

    def text(self, path: str) -> str:
        """Read a listing or a file of checksums; one that is not there is empty."""
        response = self._with_retries(path, lambda: self._checked(self._client.get(path)))
        return response.text if response.is_success else ""

    def size(self, path: str) -> int | None:
        """None if the file is not there."""
        response = self._with_retries(path, lambda: self._checked(self._client.head(path)))
        if not response.is_success:
            return None
        length = response.headers.get("Content-Length", "")
        if not length.isdecimal():
            raise IndexerError(f"{self.address}/{path} has no stated size. Try another --mirror.")
        return int(length)

    def download(self, path: str, size: int, target: Path, advance: Callable[[int], None]) -> None:
        """Bring `target` up to `size` bytes, keeping what it holds. `advance` is told its size."""
        target.touch()
        self._with_retries(
            path,
            lambda: self._download_rest(path, size, target, advance),
            progress=lambda: target.stat().st_size,
        )

    def _download_rest(
        self, path: str, size: int, target: Path, advance: Callable[[int], None]
    ) -> None:
        held = target.stat().st_size
        if held >= size:
            return
        headers = {"Range": f"bytes={held}-"} if held else {}
        with self._client.stream("GET", path, headers=headers) as response:
            if not self._checked(response).is_success:
                raise IndexerError(f"{self.address}/{path} is gone. Run the command again.")
            # A server that knows no ranges sends the whole file.
            with target.open("ab" if response.status_code == 206 else "wb") as file:
                for chunk in response.iter_raw():
                    file.write(chunk)
                    advance(file.tell())
                    if file.tell() > size:
                        return
        if target.stat().st_size < size:
            raise _TransientError("the download ended early")

    def _checked(self, response: httpx.Response) -> httpx.Response:
        """Let a success or a "not found" through."""
        self._has_answered = True
        if response.is_success or response.status_code in (404, 410):
            return response
        status = f"{response.status_code} {response.reason_phrase}"
        if response.status_code in BUSY:
            raise _TransientError(status, seconds_to_wait(response))
        advice = "Try another --mirror."
        if response.status_code == 403 and not os.environ.get("INDEXER_CONTACT"):
            advice = "Set INDEXER_CONTACT to your email or web address, or try another --mirror."
        raise IndexerError(f"{self.address} answered {status} for {response.url.path}. {advice}")

    def _with_retries(
        self, path: str, attempt: Callable[[], T], progress: Callable[[], int] = lambda: 0
    ) -> T:
        """Try until it works, or has failed ATTEMPTS times in a row without getting further."""
        failures, furthest = 0, progress()
        while True:
            try:
                return attempt()
            except httpx.RequestError as error:
                failure = _TransientError(str(error) or type(error).__name__)
                if not self._has_answered:
                    raise IndexerError(
                        f"Cannot reach {self.address}: {failure}. "
                        "Check the connection, or try another --mirror."
                    ) from error
            except _TransientError as error:
                failure = error
            failures = 1 if progress() > furthest else failures + 1
            furthest = max(furthest, progress())
            wait = max(failure.retry_after, 2 ** (failures - 1))
            if failures == ATTEMPTS or wait > LONGEST_WAIT:
                raise IndexerError(
                    f"Cannot get {self.address}/{path}: {failure}. "
                    "Run the command again later, or with another --mirror; it will resume."
                )
            self._notify(f"{self.address}/{path}: {failure}. Trying again in {wait:.0f} s.")
            time.sleep(wait)


def _parse_address(address: str) -> httpx.URL:
    wrong = UsageError("--mirror takes an address that starts with https:// or http://.")
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        raise wrong from None
    if url.scheme not in ("http", "https") or not url.host:
        raise wrong
    return url
