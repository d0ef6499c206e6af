"""Run every measurement of docs/figures.md, which takes several hours.

    python scripts/opensearch.py run --heap 4g -- python -m benchmarks [NAME...]

NAME, such as `tagging`, runs only that module's parts. Without INDEXER_TEST_URL, which that script
sets, the server's runs are left out. A part that fails, as when its peer is not installed, is named
at the end, and the others still run.
"""

import os
import subprocess
import sys

EMBEDDED = [
    *("tagging", "word_classes", "aboutness", "categories", "categories fit", "relatedness"),
    *("subjects", "documents", "lexicons", "encoder", "shelves quality", "shelves records"),
    *("exports", "wiki_build speed", "wiki_build scale"),
]
ON_EACH_ENGINE = ["search", "http_search", "interfaces", "indexing", "scale catalogue", "review"]
ON_A_SERVER = ["scale million"]


def main(names: list[str]) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "INDEXER_URL"}
    environment["OPENBLAS_NUM_THREADS"] = "1"
    runs = [("embedded", it, {}) for it in (*EMBEDDED, *ON_EACH_ENGINE, "shelves scale")]
    if url := os.environ.get("INDEXER_TEST_URL"):
        runs += [("server", it, {"INDEXER_URL": url}) for it in (*ON_EACH_ENGINE, *ON_A_SERVER)]
        runs.append(("both engines", "engines", {}))
    if unknown := set(names).difference(run[1].split()[0] for run in runs):
        sys.exit(f"No such benchmark here: {', '.join(sorted(unknown))}")
    failed = []
    for engine, benchmark, extra in runs:
        if names and benchmark.split()[0] not in names:
            continue
        print(f"\n== {benchmark} ({engine})", flush=True)
        command = [sys.executable, "-m", *f"benchmarks.{benchmark}".split()]
        if subprocess.run(command, env=environment | extra).returncode:
            failed.append(f"{benchmark} ({engine})")
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
