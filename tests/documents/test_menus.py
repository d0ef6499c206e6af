import pytest

from indexer.documents.body import body_blocks
from indexer.documents.plain import parse_text

PROSE = "Glaciers are retreating in the Alps, because the summers there have become warmer. " * 10
MENU = ["Home", "Cheap flights to Rome", "Sign in", "Privacy policy", "Summer sale"]


def body_text(text):
    document = parse_text(text)
    return [document.text_of(block).strip() for block in body_blocks(document)]


@pytest.mark.parametrize("between", ["\n\n", "\n", " | "])
def test_a_menu_goes_and_a_title_in_it_stays(between):
    menu = between.join([*MENU, "Retreating Glaciers", *MENU])
    assert body_text(f"{menu}\n\n{PROSE}") == ["Retreating Glaciers", PROSE.strip()]


def test_a_text_of_short_lines_is_kept():
    assert body_text("\n\n".join([*MENU * 20, PROSE])).count("Sign in") == 20
