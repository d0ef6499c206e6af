from tests.store.support import JAZZ, SUN
from tests.web.serving import TOKEN, ok, problem, serving


def test_queue_bulk_change_and_sheet(own_library):
    for id, text in (("a", JAZZ), ("b", f"{JAZZ} Again."), ("c", SUN)):
        own_library.add_text(text, id=id)
    with serving(own_library) as client:
        body = {"accept": ["article:Jazz"], "reviewed": True}
        assert ok(client.post("/api/corrections/a", json=body))["reviewed_at"]
        queue = ok(client.get("/api/review?q=saxophone&scheme=tag&order=newest&lang=en"))
        assert (queue["total"], queue["reviewed"], queue["records"][0]["id"]) == (2, 1, "b")
        assert {label["scheme"] for label in queue["records"][0]["labels"]} == {"tag"}
        problem(client.get("/api/review?colour=red"), 400)

        change = ok(client.post("/api/review/changes", json={"q": "saxophone", "add": ["pick"]}))
        assert change["documents"] == 2 == own_library.search(tag="pick").total
        assert [it["id"] for it in ok(client.get("/api/review/changes"))] == [change["id"]]
        ok(client.delete(f"/api/review/changes/{change['id']}"))
        assert own_library.search(tag="pick").total == 0

        sheet = client.get("/api/review/sheet?q=solar&scheme=tag").content

        def load(word):
            file = ("mine.csv", sheet.replace(b',""\r', b',"%s"\r' % word))
            return client.post("/api/review/sheet", files={"file": file})

        assert problem(load(b"no"), 422).startswith("mine.csv: nothing was changed.\nrow 2:")
        assert ok(load(b"accept"))["accepted"] == len(own_library.get("c").meaning.tags)


def test_review_is_closed_to_the_public(example_library):
    with serving(example_library, token=TOKEN, public=True, public_text=True) as client:
        for path in ("review", "review/changes", "review/sheet"):
            problem(client.get(f"/api/{path}"), 401)
        problem(client.post("/api/review/changes", json={"add": ["x"]}), 401)
        problem(client.post("/api/review/sheet", files={"file": b"x"}), 401)
        problem(client.delete("/api/review/changes/x"), 401)
        for path in ("/review", "/review/bulk"):
            for answer in (client.get(path), client.post(path, data={"change": "add"})):
                assert answer.headers["location"].startswith("/sign-in")
