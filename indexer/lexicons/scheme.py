"""The lexicons' themes as a scheme. `themes.py` gives them to documents."""

from indexer.engine.protocol import Store
from indexer.labels.label import Label
from indexer.labels.scheme import MarcHeading, Scheme, Wording
from indexer.store.entry import THEME


class ThemeScheme(Scheme):
    is_controlled = False

    def __init__(self, store: Store) -> None:
        super().__init__(THEME, languages=())
        self.list_name, self.wording = "themes", Wording("Theme", "Themes", "Add a theme")
        self._store = store

    def find(self, name: str, lang: str) -> Label | None:
        same = (theme for theme in self._themes() if theme.lower() == name.lower())
        return next((Label(THEME, theme, theme) for theme in same), None)

    def covers(self, lang: str) -> bool:
        return bool(self._themes())

    def marc_heading(self, label: Label, lang: str) -> MarcHeading:
        return MarcHeading("650", " 7", [("a", label.name), ("2", "local")])

    def _themes(self) -> list[str]:
        from indexer.lexicons.storage import LexiconStorage

        return LexiconStorage(self._store).load().themes()
