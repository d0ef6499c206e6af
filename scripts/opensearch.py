"""Install OpenSearch from conda-forge, and run it on loopback for development and tests.

    python scripts/opensearch.py run -- pytest     with INDEXER_TEST_URL set; stops it afterwards
    python scripts/opensearch.py serve             until Ctrl-C

It has no security plugin and keeps its data in a temporary folder: never use it for real work.
Installing needs micromamba. INDEXER_TEST_OPENSEARCH names the folder to install it in.
"""

import argparse
import json
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

PACKAGE = "opensearch=3.5"
# Others slow the start, and ingest-geoip would go to the network.
MODULES = ("analysis-common", "lang-painless", "transport-netty4")
START_SECONDS = 400
AS_ROOT = os.geteuid() == 0


def installation() -> Path:
    # OpenSearch refuses to run as root, and other users cannot read root's home.
    cache = Path("/var/cache") if AS_ROOT else Path.home() / ".cache"
    return Path(os.environ.get("INDEXER_TEST_OPENSEARCH") or cache / "topic-indexer/opensearch")


def is_installed() -> bool:
    return (installation() / "libexec/opensearch").is_dir()


def install() -> None:
    if is_installed():
        return
    if not shutil.which("micromamba"):
        sys.exit("Installing OpenSearch needs micromamba on the PATH.")
    command = ["micromamba", "create", "-qy", "--always-copy", "-p", str(installation())]
    subprocess.run([*command, "-c", "conda-forge", PACKAGE], check=True)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Node:
    """One server process, with a home of its own that outlives a restart."""

    def __init__(self, home: Path, port: int, settings: dict[str, Any], heap: str) -> None:
        self.url = f"http://127.0.0.1:{port}"
        self.name = home.name
        self._home, self._heap = home, heap
        self._process: subprocess.Popen[bytes] | None = None
        self._fill_home(settings | {"http.port": port, "node.name": self.name})

    def _fill_home(self, settings: dict[str, Any]) -> None:
        source = installation() / "libexec/opensearch"
        for folder in ("modules", "plugins", "logs", "tmp"):
            (self._home / folder).mkdir(parents=True)
        for folder in ("bin", "config", "lib", "agent", *(f"modules/{name}" for name in MODULES)):
            if (source / folder).is_dir():
                shutil.copytree(source / folder, self._home / folder)
        (self._home / "config/opensearch.yml").write_text(json.dumps(settings))
        if AS_ROOT:
            for path in (self._home, *self._home.rglob("*")):
                shutil.chown(path, "nobody")

    def start(self) -> None:
        environment = {
            "PATH": os.defpath,
            "OPENSEARCH_JAVA_HOME": str(installation() / "lib/jvm"),
            "OPENSEARCH_TMPDIR": str(self._home / "tmp"),
            "OPENSEARCH_JAVA_OPTS": f"-Xms{self._heap} -Xmx{self._heap} "
            + os.environ.get("OPENSEARCH_JAVA_OPTS", ""),
        }
        nobody = pwd.getpwnam("nobody") if AS_ROOT else None
        with (self._home / "output.log").open("ab") as log:
            self._process = subprocess.Popen(
                [self._home / "bin/opensearch"],
                cwd=self._home,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                user=nobody.pw_uid if nobody else None,
                group=nobody.pw_gid if nobody else None,
                extra_groups=[] if nobody else None,
            )

    def wait_until_ready(self, nodes: int = 1) -> None:
        health = f"{self.url}/_cluster/health?wait_for_status=yellow&wait_for_nodes={nodes}"
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + START_SECONDS
        while self._process and self._process.poll() is None and time.monotonic() < deadline:
            try:
                direct.open(health, timeout=40).close()
                return
            except OSError:
                time.sleep(0.5)
        log = (self._home / "output.log").read_text(errors="replace")
        raise RuntimeError(f"OpenSearch did not start:\n{log[-3000:]}")

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


@contextmanager
def cluster(size: int = 1, port: int | None = None, heap: str = "512m") -> Iterator[list[Node]]:
    """Run a cluster whose nodes listen from `port` upwards, or on free ports."""
    names = [f"node-{number}" for number in range(size)]
    transports = [free_port() for _ in names]
    settings = {
        "network.host": "127.0.0.1",
        "discovery.seed_hosts": [f"127.0.0.1:{transport}" for transport in transports],
        "cluster.initial_cluster_manager_nodes": names,
        "cluster.routing.allocation.disk.threshold_enabled": False,
    }
    with tempfile.TemporaryDirectory(prefix="opensearch-") as folder:
        Path(folder).chmod(0o711)
        nodes = [
            Node(
                Path(folder, name),
                port + number if port else free_port(),
                settings | {"transport.port": transports[number]},
                heap,
            )
            for number, name in enumerate(names)
        ]
        try:
            for node in nodes:
                node.start()
            for node in nodes:
                node.wait_until_ready(size)
            yield nodes
        finally:
            for node in nodes:
                node.kill()


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--port", type=int, help="default: 9200 for serve, a free one for run")
    parser.add_argument("--nodes", type=int, default=1)
    parser.add_argument("--heap", default="1g")
    parser.add_argument("action", choices=["install", "serve", "run"])
    parser.add_argument("command", nargs="*")
    arguments = parser.parse_args()
    if (arguments.action == "run") != bool(arguments.command):
        parser.error("run takes a command, and the other actions take none")
    install()
    if arguments.action == "install":
        return 0
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    port = arguments.port or (None if arguments.command else 9200)
    with cluster(arguments.nodes, port, arguments.heap) as nodes:
        print(f"OpenSearch is at {nodes[0].url}", file=sys.stderr)
        if not arguments.command:
            signal.pause()
        environment = os.environ | {"INDEXER_TEST_URL": nodes[0].url}
        return subprocess.call(arguments.command, env=environment)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
