"""Tags: phrases from a document's text, or any words that a person gives it."""

from functools import lru_cache

from indexer.labels.label import Label, keyword
from indexer.labels.scheme import MarcHeading, Scheme, Wording
from indexer.language.tokens import base_form

TAG = "tag"


@lru_cache(50_000)
def tag_id(text: str) -> str:
    """Merge "Mobile phones" with "mobile phone". One word is left alone: AIDS is not aid."""
    front, space, last = keyword(text.lower()).rpartition(" ")
    return front + space + (base_form(last, "en") if front and last.isalpha() else last)


class TagScheme(Scheme):
    is_controlled = False
    cut, least_shown = 0.1, 5

    def __init__(self) -> None:
        super().__init__(TAG, languages=())
        self.list_name, self.wording = "tags", Wording("Tag", "Tags", "Add a tag")

    def find(self, name: str, lang: str) -> Label:
        return Label(TAG, tag_id(name), name)

    def plain_id(self, name: str) -> str:
        return tag_id(name)

    def marc_heading(self, label: Label, lang: str) -> MarcHeading:
        return MarcHeading("653", "  ", [("a", label.name)])
