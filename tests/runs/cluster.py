"""A Ray cluster that listens on 127.0.0.1 and contacts nothing else. As a program, one node."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

SETTINGS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Without this, Ray swaps 127.0.0.1 for the address on its route to a public DNS server.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_enable_metrics_collection": "0",
    "RAY_enable_open_telemetry": "0",
    # The machine's other work is no reason to kill an actor.
    "RAY_memory_monitor_refresh_ms": "0",
    "RAY_health_check_initial_delay_ms": "1000",
    "RAY_health_check_period_ms": "500",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Cluster:
    def __init__(self, home):
        self.address, self.nodes, self._home = None, [], home

    def add_node(self):
        """Gives the process that all of the node's others descend from."""
        node = psutil.Popen(
            [sys.executable, __file__, *filter(None, [self.address])],
            env=os.environ
            | SETTINGS
            | dict.fromkeys(("HOME", "RAY_TMPDIR", "TMPDIR"), str(self._home)),
            stdout=subprocess.PIPE,
            text=True,
        )
        self.nodes.append(node)
        self.address = node.stdout.readline().strip()
        assert self.address.startswith("127.0.0.1:")
        return node


@contextmanager
def ray_cluster():
    from runs.driving import kill_tree

    # pytest's folders are too deep for the path of a Unix socket.
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        cluster = Cluster(Path(home))
        try:
            yield cluster
        finally:
            for node in cluster.nodes:
                kill_tree(node)


def run_node(head_address=None):
    """As `ray.cluster_utils` adds a node: `ray start` joins none to a head that is on loopback."""
    from ray._private.node import Node
    from ray._private.parameter import RayParams

    class QuietNode(Node):
        def start_api_server(self, **_):
            """Even with the dashboard and the reports off, that process would ask the clouds'
            metadata addresses where it runs, and report that the reports are off."""

    assert hasattr(Node, "start_api_server")
    settings = RayParams(
        gcs_address=head_address,
        node_ip_address="127.0.0.1",
        num_cpus=1,
        # A count keeps Ray from looking for these, and from asking a cloud about what it finds.
        num_gpus=0,
        resources={"TPU": 0},
        object_store_memory=80_000_000,
        min_worker_port=0,
        max_worker_port=0,
        include_dashboard=False,
        include_log_monitor=False,
        no_monitor=True,
    )
    print(QuietNode(settings, head=head_address is None).gcs_address, flush=True)
    signal.pause()


if __name__ == "__main__":
    run_node(*sys.argv[1:])
