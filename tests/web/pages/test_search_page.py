"""The search page's near misses, orders and facets."""

import pytest

from tests.web.pages.checks import texts, tree

YEARS = "//section[@id='facet-year']//li/a/span[1]"
AUTHORS = "//section[@id='facet-author']//li"
TITLES = "//ol[@class='hits']//h2"


@pytest.fixture
def catalogue(own_library, own_client, tmp_path):
    """Forty ledgers from 1960 to 1999, in no order, each by its own author."""
    rows = (f"r{n},Ledger {n:02},A ledger.,Clerk {n:02},{1960 + n * 7 % 40}\n" for n in range(40))
    (path := tmp_path / "ledgers.csv").write_text("id,title,text,author,year\n" + "".join(rows))
    own_library.index([path])
    return own_client


def follow(client, page, path):
    return tree(client.get(page.xpath(f"{path}/@href")[0].partition("#")[0]))


def test_near_misses_have_their_own_heading(client):
    page = tree(client.get("/search?q=dikes+saxophone"))
    assert texts(page, "//h1")[0].startswith("0 results") and not page.xpath("//aside")
    assert texts(page, "//section[@class='near']//h3") and not texts(page, TITLES)


def test_years_orders_and_whole_facets(catalogue):
    page = tree(catalogue.get("/search?format=record"))
    assert texts(page, YEARS) == [str(year) for year in range(1999, 1959, -1)]
    assert texts(page, TITLES)[0] == "Ledger 17"  # of 1999
    assert texts(follow(catalogue, page, "//a[.='By title']"), TITLES)[:2] == [
        "Ledger 00",
        "Ledger 01",
    ]
    assert all(
        page.xpath(f"//*[@id='{x[1:]}']") for x in page.xpath("//a[contains(@class, 'skip')]/@href")
    )
    assert len(page.xpath("//a[contains(@class, 'skip')]")) == 3

    assert len(page.xpath(AUTHORS)) == 30
    whole = follow(catalogue, page, "//section[@id='facet-author']//a[.='Show all']")
    assert len(whole.xpath(AUTHORS)) == 40

    ranged = catalogue.get("/search?q=ledger&from=1990&to=", follow_redirects=True)
    assert texts(tree(ranged), "//h1")[0].startswith("10 results")
    assert tree(ranged).xpath("//input[@name='from']/@value") == ["1990"]
    assert len(texts(follow(catalogue, tree(ranged), f"{YEARS}/.."), TITLES)) == 1

    one = follow(catalogue, page, f"{AUTHORS}[1]/a")
    two = follow(catalogue, one, f"{AUTHORS}/a[not(@aria-current)]")
    assert [len(texts(it, TITLES)) for it in (one, two)] == [1, 2]
    assert len(texts(follow(catalogue, two, f"{AUTHORS}/a[@aria-current]"), TITLES)) == 1
