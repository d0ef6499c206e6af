from tests.library.conftest import any_library, docs, library, renamed_home, renamed_wiki

__all__ = ["any_library", "docs", "library", "renamed_home", "renamed_wiki"]
