"""compose.yaml, as docker-compose reads it. No container is run."""

import json
import os
import shutil
import subprocess

import pytest
import typer

from indexer.cli.main import app
from tests.needs import ROOT, need

SECRETS = {
    name: f"{name.lower()}0123456789"
    for name in ("ELASTIC_PASSWORD", "KIBANA_PASSWORD", "INDEXER_PASSWORD", "INDEXER_TOKEN")
}


def config(secrets):
    program = shutil.which("docker-compose")
    need(program, "docker-compose is not installed")
    command = [program, "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env=secrets, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    done = config(SECRETS)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def test_every_port_is_on_loopback_and_asks_for_a_secret(services):
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert [port["host_ip"] for port in ports] == ["127.0.0.1"] * 3
    assert ":9." in services["elasticsearch"]["image"]
    assert services["elasticsearch"]["environment"]["xpack.security.enabled"] == "true"
    assert services["indexer"]["environment"]["INDEXER_TOKEN"] == SECRETS["INDEXER_TOKEN"]


def test_the_contact_for_wikimedia_is_passed_on():
    services = json.loads(config(SECRETS | {"INDEXER_CONTACT": "a@example.org"}).stdout)["services"]
    assert services["indexer"]["environment"]["INDEXER_CONTACT"] == "a@example.org"


@pytest.mark.parametrize("name", SECRETS)
def test_no_secret_has_a_default(name):
    done = config(SECRETS | {name: ""})
    assert done.returncode != 0
    assert name in done.stderr


@pytest.mark.parametrize("service", ["indexer", "dashboard"])
def test_the_indexer_understands_its_commands(services, service):
    name, *arguments = services[service]["command"]
    context = typer.main.get_command(app).commands[name].make_context(name, arguments)
    assert context.params.get("host") == "0.0.0.0" or "kibana:5601" in context.params["url"]


def test_the_setup_script_sends_json(services):
    record = 'curl() { printf "%s\\n" "${@: -1}"; }\n'
    script = services["users"]["command"][0].replace("$$", "$")
    output = subprocess.check_output(["bash", "-euc", record + script], env=SECRETS)
    kibana, role, user = map(json.loads, output.splitlines())
    assert kibana == {"password": services["kibana"]["environment"]["ELASTICSEARCH_PASSWORD"]}
    assert role["indices"][0]["names"] == ["topic-indexer-*"]
    assert f"//indexer:{user['password']}@" in services["indexer"]["environment"]["INDEXER_URL"]
