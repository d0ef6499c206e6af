"""Run every measurement but the ones at scale, on both engines.

    python scripts/opensearch.py run -- python -m benchmarks

Without INDEXER_TEST_URL, which that script sets, the server's part is left out.
"""

import os
import subprocess
import sys

ONCE = ["documents", "wiki_build speed", "tagging", "relatedness", "categories", "lexicons"]
ONCE += ["aboutness", "subjects", "encoder", "shelves quality", "shelves records", "exports"]
ON_EACH_ENGINE = ["interfaces", "search quality speed", "http_search", "indexing"]


def main() -> None:
    environment = {name: value for name, value in os.environ.items() if name != "INDEXER_URL"}
    environment["OPENBLAS_NUM_THREADS"] = "1"
    runs = [("embedded", it, {}) for it in (*ONCE, *ON_EACH_ENGINE)]
    if url := os.environ.get("INDEXER_TEST_URL"):
        runs += [("server", it, {"INDEXER_URL": url}) for it in ON_EACH_ENGINE]
        runs.append(("both engines", "engines", {}))
    failed = []
    for engine, benchmark, extra in runs:
        print(f"\n== {benchmark} ({engine})", flush=True)
        command = [sys.executable, "-m", *f"benchmarks.{benchmark}".split()]
        if subprocess.run(command, env=environment | extra).returncode:
            failed.append(benchmark)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
