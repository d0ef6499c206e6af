"""Whether a request is answered at all, and with which access."""

from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import Request

from indexer.api.views import column_name
from indexer.web.access import LOCAL, SIGNED_IN, Access, DeniedError
from indexer.web.credentials import Credentials
from indexer.web.hosts import address_of, host_name, is_loopback
from indexer.web.settings import ServerSettings

Headers = Mapping[str, str]  # by lower-case name
_SET_BY_PROXIES = frozenset(
    ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
)


class Admission:
    def __init__(self, settings: ServerSettings, credentials: Credentials) -> None:
        self._has_token, self._credentials = settings.token is not None, credentials
        self._names = {"localhost", *map(host_name, settings.allowed_hosts)}
        columns = frozenset(map(column_name, settings.public_columns))
        self._public = Access(labels=settings.public, text=settings.public_text, columns=columns)

    def admit(self, request: Request, headers: Headers) -> Access:
        if _is_from_another_site(request.method, headers):
            raise HTTPException(403, "This server takes no requests from other sites' pages.")
        if not (host := host_name(headers.get("host", ""))):
            raise HTTPException(400, "The Host header is missing or malformed.")
        if not self._has_token:
            return _local_access(request, headers, host)
        authorization = headers.get("authorization", "")
        if self._credentials.accepts_header(authorization):
            return SIGNED_IN
        # Another site can point its own name at this address, and then read as "the same origin".
        if host not in self._names and not address_of(host):
            raise HTTPException(
                403, f"This server is not known as {host}. Start it with --allow-host {host}."
            )
        # A Basic header that is not ours may be meant for a proxy in front.
        if authorization[:6].lower() == "bearer":
            raise DeniedError("The token is wrong.")
        return SIGNED_IN if self._credentials.session_of(request) else self._public


def _local_access(request: Request, headers: Headers, host: str) -> Access:
    """A proxy on this machine connects over loopback too, but speaks for anybody."""
    peer = request.client and address_of(request.client.host)
    is_remote = (peer and not peer.is_loopback) or not _SET_BY_PROXIES.isdisjoint(headers)
    if is_remote or not is_loopback(host):
        raise HTTPException(
            403,
            "With no token, this server answers only its own machine, as localhost and not "
            "through a proxy. To serve others, start it with INDEXER_TOKEN set.",
        )
    return LOCAL


def _is_from_another_site(method: str, headers: Headers) -> bool:
    """Another port of this host is another site too. It may link here, and do nothing else."""
    if site := headers.get("sec-fetch-site"):
        follows_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
        return site not in ("same-origin", "none") and not follows_link
    # Browsers send the headers above only over HTTPS and to loopback.
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2] != headers.get("host", "").lower()
