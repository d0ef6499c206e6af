"""Sending files so that nothing in them can act in this server's name."""

from collections.abc import Iterator
from typing import BinaryIO
from urllib.parse import quote

from starlette.responses import StreamingResponse

from indexer.sources.originals import Original

_PDF = "application/pdf"
_INERT = "default-src 'none'; frame-ancestors 'none'; sandbox"
# Browsers show a PDF in a viewer with an origin of its own, which may not start in a sandbox.
_VIEWER = "default-src 'none'; frame-ancestors 'none'; object-src 'self'; style-src 'unsafe-inline'"
_CHUNK_BYTES = 1 << 18


def send_original(original: Original) -> StreamingResponse:
    """Show a PDF. Any other file is saved, under a type that no browser renders or runs."""
    is_pdf = original.media_type == _PDF
    media_type = _PDF if is_pdf else "application/octet-stream"
    return send_file(original.stream, original.size, original.name, media_type)


def send_file(stream: BinaryIO, size: int, name: str, media_type: str) -> StreamingResponse:
    disposition, policy = ("inline", _VIEWER) if media_type == _PDF else ("attachment", _INERT)
    headers = {
        "content-disposition": f"{disposition}; {_file_name(name)}",
        "content-security-policy": policy,
        "content-length": str(size),
    }
    return StreamingResponse(_chunks(stream, size), headers=headers, media_type=media_type)


def _file_name(name: str) -> str:
    quoted = quote(name, safe="", errors="replace")
    return f'filename="{name}"' if quoted == name else f"filename*=UTF-8''{quoted}"


def _chunks(stream: BinaryIO, size: int) -> Iterator[bytes]:
    """Stop at the announced size, even if the file has grown since."""
    with stream:
        while chunk := stream.read(min(size, _CHUNK_BYTES)):
            size -= len(chunk)
            yield chunk
