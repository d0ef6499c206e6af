"""Loading a sentence-transformers model and running it. Only this module imports the extra."""

import logging
import re
import threading
import time
from collections.abc import Sequence
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from indexer.arrays import Floats
from indexer.encoder.version import EncoderVersion
from indexer.errors import NotFoundError, UsageError
from indexer.wiki.vectors import unit

MAX_TOKENS = 256  # of a passage, since attention costs the square of that
_BATCH_CHARACTERS, _MAX_BATCH = 16_000, 128
_UNRELATED = (
    "Medieval church architecture",
    "The central bank raised its interest rate again.",
    "How to bake bread with sourdough",
    "Enzymes catalyse reactions in living cells.",
    "Football",
    "A compiler translates source code for a processor.",
    "Glaciers and volcanoes of Iceland",
    "The court dismissed the tenant's appeal.",
    "Piano sonatas",
    "Children learn to read in their first years at school.",
)
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
_loading = threading.Lock()
_loaded: dict[str, "Encoder"] = {}
_RETRY_SECONDS = 60
_retry_at: dict[EncoderVersion, float] = {}
_log = logging.getLogger("indexer")


class Encoder:
    """Gives vectors of length 1, a row for each text. Threads may share it."""

    def __init__(self, name: str, model: Any) -> None:
        import torch

        self._model, self._lock = model, threading.Lock()
        self._name, self.fingerprint = name, _fingerprint(model)
        model.max_seq_length = min(model.max_seq_length or MAX_TOKENS, MAX_TOKENS)
        cpu = torch.cpu.get_capabilities()
        # Where the processor has it, bfloat16 is over twice as quick. Elsewhere it is far slower.
        is_native = cpu.get("avx512_bf16") or cpu.get("amx_bf16")
        if model.device.type == "cpu":
            model.to(torch.bfloat16 if is_native else torch.float32)

    def version(self) -> EncoderVersion:
        """Give its name, its fingerprint and its usual cosine of unrelated texts (0 to 0.8)."""
        vectors = self.passages(_UNRELATED)
        cosines = (vectors @ vectors.T)[np.triu_indices(len(vectors), 1)]
        return EncoderVersion(
            self._name, self.fingerprint, round(min(float(cosines.mean()), 0.95), 2)
        )

    def passages(self, texts: Sequence[str]) -> Floats:
        return self._encode(texts, "encode_document")

    def queries(self, texts: Sequence[str]) -> Floats:
        """Also for the names of labels. Some models mark such texts with a prompt."""
        return self._encode(texts, "encode_query")

    def _encode(self, texts: Sequence[str], method: str) -> Floats:
        """Texts of like length share a batch, the more the shorter they are."""
        pending = sorted(set(texts), key=lambda text: (-len(text), text))
        found: dict[str, Floats] = {}
        while pending:
            size = min(_MAX_BATCH, _BATCH_CHARACTERS // (len(pending[0]) + 1) + 1)
            batch, pending = pending[:size], pending[size:]
            valid = [text.encode(errors="replace").decode() for text in batch]
            with self._lock:  # the tokenizer is not thread-safe
                rows = getattr(self._model, method)(valid, batch_size=size, show_progress_bar=False)
            found.update(zip(batch, rows, strict=True))
        return unit(np.array([found[text] for text in texts], np.float32, ndmin=2))


def choose_encoder(given: str | PathLike[str], download: bool = True) -> EncoderVersion:
    """Load the model that a user names. No other call downloads one."""
    if given == "":
        raise UsageError("The encoder's name is empty.")
    path = Path(given).expanduser()
    # A mistyped folder is not sent to the hub as a name.
    is_folder = path.is_dir() or not (isinstance(given, str) and _HUB_NAME.fullmatch(given))
    name = str(path.resolve() if is_folder else given)
    with _loading:
        try:
            _loaded[name] = _load(name, download=False)
        except NotFoundError:
            if is_folder or not download:
                raise
            _loaded[name] = _load(name, download=True)
        return _loaded[name].version()


def open_encoder(version: EncoderVersion) -> Encoder:
    """Give a collection's model, loading it once in a process. Raises NotFoundError."""
    with _loading:
        known = _loaded.get(version.name)
        if not known or known.fingerprint != version.fingerprint:
            known = _loaded[version.name] = _load(version.name, download=False)
    if known.fingerprint != version.fingerprint:
        raise NotFoundError(
            f'The encoder "{version.name}" here is another version than the collection\'s. '
            f"`indexer index --encoder {version.name}` changes to it."
        )
    return known


def encoder_for_search(version: EncoderVersion) -> Encoder | None:
    """`open_encoder`, but a missing model is logged, gives None, and is retried each minute."""
    if time.monotonic() < _retry_at.get(version, 0):
        return None
    try:
        return open_encoder(version)
    except NotFoundError as error:
        _log.warning("%s The search goes on by words.", error)
        _retry_at[version] = time.monotonic() + _RETRY_SECONDS
        return None


def _load(name: str, download: bool) -> Encoder:
    if not find_spec("sentence_transformers"):
        raise NotFoundError(
            f'The encoder "{name}" needs the extra `encoder`: run `pip install ".[encoder]"` '
            "in the project's folder."
        )
    if Path(name).is_absolute() and not Path(name).is_dir():
        raise NotFoundError(f"The encoder's folder {name} does not exist.")
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar, enable_progress_bar

    if not download:
        disable_progress_bar()
    try:
        model = SentenceTransformer(name, local_files_only=not download, trust_remote_code=False)
    except Exception as error:  # each library below it has errors of its own
        if isinstance(error, OSError) and not (download or Path(name).is_dir()):
            raise NotFoundError(
                f'The encoder "{name}" is not on this machine. '
                f"`indexer index --encoder {name}` downloads it."
            ) from None
        cause = str(error).strip().partition("\n")[0]
        raise NotFoundError(f'The encoder "{name}" cannot be loaded: {cause}') from None
    finally:
        enable_progress_bar()
    return Encoder(name, model)


def _fingerprint(model: Any) -> str:
    """Sum up the weights, pooling and prompts, so that a copy of a model is the same model."""
    import torch

    digest = xxhash.xxh3_64()
    for weights in model.state_dict().values():
        digest.update(weights.cpu().flatten().view(torch.uint8).numpy())
    pooling = [getattr(module, "pooling_mode", None) for module in model]
    prompts = sorted(item for item in model.prompts.items() if item[1])
    digest.update(repr((pooling, prompts)).encode())
    return str(digest.hexdigest()[:12])
