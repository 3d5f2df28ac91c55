import secrets
import shutil
import sys

import psutil
import pytest
from runs.cluster import free_port, ray_cluster
from runs.driving import (
    TABLES,
    finish,
    has_ended,
    kill_tree,
    rows,
    said,
    troubles_fixture,  # noqa: F401
    wait_until,
    write,
)


def test_two_nodes_of_which_one_is_lost(cli, troubles, examples, monkeypatch):
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
    shutil.copytree(examples, "docs")
    held = "wait for the other node.\n\nThe sender MUST check the signature.\n" * 400
    write("docs", first=held, second=held + "So it ends.", small="The unit is small.")
    troubles.set("light", False)
    with ray_cluster() as cluster:
        _, second = cluster.add_node(), cluster.add_node()
        run = troubles.start("docs", "-o", "ray.parquet", "--ray", cluster.address)
        workers = {troubles.begun(name)["pid"] for name in ("first.txt", "second.txt")}
        assert len(workers & {child.pid for child in second.children(recursive=True)}) == 1
        processes = [run, *(each for node in cluster.nodes for each in node.children(True))]
        assert addresses(processes) <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
        kill_tree(second)
        wait_until(lambda: "marked dead" in run.stderr.readline())
        troubles.set("calm")
        status, output, errors = finish(run)
        assert (status, output) == (0, "")
        assert errors[-1] == "ray.parquet: 5 analysed, 0 up to date, 0 failed"
        assert len(troubles.notes("first.txt") + troubles.notes("second.txt")) == 3
        assert len(troubles.notes("load")) == 2
        wait_until(lambda: all(map(has_ended, workers)))

        troubles.set("calm", False)
        troubles.set("light")
        write("bad", a="crash", b="hang", c="Fine.")
        run = troubles.start("bad", "--format", "jsonl", "--ray", cluster.address, "--timeout", 4)
        status, output, errors = finish(run)
        assert (status, output.count("\n"), output.count("Fine.")) == (1, 1, 1)
        assert [line for line in errors if line.startswith("spacy-proto")] == [
            "spacy-proto: bad/a.txt: crashed its worker twice: SIGSEGV",
            "spacy-proto: bad/b.txt: stopped after 4 s (--timeout)",
        ]
        assert has_ended(troubles.begun("b.txt")["child"])

        monkeypatch.setenv("RAY_AUTH_TOKEN", "00000000")
        status, _, errors = finish(troubles.start("bad", "--ray", cluster.address))
        assert status == 1
        assert "the cluster's token is missing or wrong" in errors[-1]

    troubles.set("calm")
    troubles.set("light", False)
    assert cli("analyze", "docs", "-o", "local.parquet").exit_code == 0
    for table in TABLES:
        assert rows("ray.parquet", table) == rows("local.parquet", table) != []


def addresses(processes):
    found = set()
    for process in processes:
        try:
            sockets = process.net_connections()
        except psutil.NoSuchProcess:
            continue
        found |= {end.ip for each in sockets for end in (each.laddr, each.raddr) if end}
    assert found
    return found


@pytest.mark.parametrize("address", ["local", "", "ray://127.0.0.1:1", "127.0.0.1:port"])
def test_only_a_host_and_port_are_taken(cli, examples, address):
    result = cli("analyze", examples, "--ray", address)
    assert result.exit_code == 2
    assert "HOST:PORT" in result.stderr


def test_an_address_that_does_not_answer(cli, examples):
    address = f"127.0.0.1:{free_port()}"
    result = cli("analyze", examples, "--ray", address)
    assert result.exit_code == 1
    assert said(result.stderr) == [
        f"spacy-proto: --ray {address}: no cluster answers there: connection refused"
    ]


def test_the_missing_extra_is_named(cli, examples, server, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    monkeypatch.setattr("os.environ", {})
    result = cli("analyze", examples, "--ray", server.url.removeprefix("http://"))
    assert result.exit_code == 2
    assert "spacy-proto[ray]" in result.stderr
