"""Which language a text is written in, by its function words or its script."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import cache

from indexer.language.samples import evenly_sampled
from indexer.language.stopwords import LANGUAGES, stop_words

UNKNOWN = "und"
_SAMPLES, _SAMPLE_CHARACTERS = 24, 250
_WORD = re.compile(r"[^\W\d_]++(?!-\d)")  # "IL-6" is not Italian
_GERMAN_SPELLING = re.compile(r"[äöüß]|(?:ung|ungen|keit|heit|schaft|ische[nrs]?|lehre|buch)\b")
_LATIN = re.compile(r"[a-zß-ɏ]")
_ONLY_LANGUAGE = {  # of a script, nearly always
    "ARMENIAN": "hy",
    "GEORGIAN": "ka",
    "GREEK": "el",
    "HANGUL": "ko",
    "HEBREW": "he",
    "TAMIL": "ta",
    "THAI": "th",
}
# Half of the running words of most languages are function words; a text with a few is in another.
_MIN_SHARE, _TOO_SHORT_TO_TELL = 0.06, 30


@cache
def _votes_by_word() -> dict[str, list[tuple[str, float]]]:
    """Let a word that several languages share, or a single letter, count for less."""
    languages: dict[str, list[str]] = {}
    for lang in LANGUAGES:
        for word in stop_words(lang):
            languages.setdefault(word, []).append(lang)
    return {
        word: [(lang, (1.0 if len(word) > 1 else 0.4) / len(langs) ** 0.5) for lang in langs]
        for word, langs in languages.items()
    }


def detect_language(
    text: str, likely: tuple[str, ...] = (), choose: Callable[[str, str], str] | None = None
) -> str:
    """Give an ISO 639-1 code, or "und".

    A title, a table or a list has too few function words to go by. Where it is written in Latin
    letters, it is taken to be in one of the `likely` languages, the first by preference.
    Where a text is in two of those about equally, `choose` is given both, and decides.
    """
    # Pieces from all over, so that an abstract in another language is outvoted.
    sample = evenly_sampled(text, _SAMPLES, _SAMPLE_CHARACTERS).lower()
    words = _WORD.findall(sample)
    votes_by_word = _votes_by_word()
    votes: dict[str, float] = dict.fromkeys((*likely, "en", "de"), 0.0)
    for word, count in Counter(filter(votes_by_word.__contains__, words)).items():
        for lang, vote in votes_by_word[word]:
            votes[lang] = votes.get(lang, 0.0) + vote * count
    latin = len(_LATIN.findall(sample, 0, 2000)) > min(2 * len(words), 500)
    if latin and len(words) < _TOO_SHORT_TO_TELL:
        votes["de"] += 0.8 * len(_GERMAN_SPELLING.findall(sample))
        for lang in likely:
            votes[lang] = 1.5 * votes[lang] + 0.6
    best = max(votes, key=votes.__getitem__)
    if votes[best] > max(0.3, _MIN_SHARE * len(words)):
        rivals = [it for it in likely if it != best and votes[it] > max(2, votes[best] / 2)]
        return choose(best, rivals[0]) if choose and rivals and best in likely else best
    if likely and latin:
        return max(likely, key=votes.__getitem__)
    scripts = Counter(unicodedata.name(word[0], "?").split()[0] for word in words[:200])
    return _ONLY_LANGUAGE.get(max(scripts, key=scripts.__getitem__, default=""), UNKNOWN)
