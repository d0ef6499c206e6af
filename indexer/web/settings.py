"""What the person who starts the server decides."""

from dataclasses import dataclass, field

from indexer.documents.limits import MEGABYTE
from indexer.errors import UsageError
from indexer.web.hosts import host_name

MIN_TOKEN = 16  # long enough that guessing over a network is hopeless
MAX_UPLOAD_MB = 200
MAX_FILES = 10  # in one form
MAX_TEXT_BYTES = 20 * MEGABYTE  # a body that is no file: a book has about 2 MB
MAX_PUBLIC_BYTES = MEGABYTE  # a body from someone who has not shown the token
HOW_TO_SET_TOKEN = (
    "Set INDEXER_TOKEN, for example to what "
    '`python -c "import secrets; print(secrets.token_urlsafe())"` prints.'
)


@dataclass(frozen=True, slots=True)
class ServerSettings:
    """With no token, the server answers this machine alone, and allows it everything."""

    token: str | None = field(default=None, repr=False)
    public: bool = False  # metadata and labels need no token
    public_text: bool = False  # nor do text, snippets and originals
    allowed_hosts: tuple[str, ...] = ()  # names, besides localhost and IP addresses
    max_upload_mb: int = 100
    public_columns: tuple[str, ...] = ()  # of a catalogue, besides the bibliographic ones

    def __post_init__(self) -> None:
        if self.token is not None:
            _check_token(self.token)
        elif self.public or self.public_text or self.allowed_hosts:
            raise UsageError(
                f"A server for other machines needs a token, to guard writing. {HOW_TO_SET_TOKEN}"
            )
        if self.public_text and not self.public:
            raise UsageError("--public-text goes with --public: give both.")
        if self.public_columns and not self.public:
            raise UsageError("--public-column goes with --public: give both.")
        for name in self.allowed_hosts:
            if host_name(name) is None:
                raise UsageError(f'"{name}" is not a host name, such as library.example.org.')
        if not 1 <= self.max_upload_mb <= MAX_UPLOAD_MB:
            raise UsageError(f"The upload limit must lie between 1 and {MAX_UPLOAD_MB} MB.")


def _check_token(token: str) -> None:
    if len(token) < MIN_TOKEN or not (token.isascii() and token.isprintable()) or " " in token:
        raise UsageError(
            f"The token must have at least {MIN_TOKEN} ASCII characters and no space. "
            + HOW_TO_SET_TOKEN
        )
